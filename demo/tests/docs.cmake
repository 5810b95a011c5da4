# Builds and runs the code in the manual's pages, so that they cannot drift from the library.

set(pages_dir "${CMAKE_CURRENT_BINARY_DIR}/pages")

# Writes each block that opens with "```LANGUAGE NAME" to the file NAME. Blocks of one name join.
function(extract_code page)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
    file(READ "${page}" rest)
    while(rest MATCHES "\n```[a-z]+ ([a-z_.]+)\n(.*)")
        set(name "${CMAKE_MATCH_1}")
        set(rest "${CMAKE_MATCH_2}")
        string(FIND "${rest}" "```" length)
        string(SUBSTRING "${rest}" 0 ${length} block)
        string(APPEND code_${name} "${block}")
        list(APPEND names ${name})
    endwhile()
    foreach(name IN LISTS names)
        # configure_file leaves an unchanged file alone, which saves compiling it again.
        file(WRITE "${pages_dir}/${name}.new" "${code_${name}}")
        configure_file("${pages_dir}/${name}.new" "${pages_dir}/${name}" COPYONLY)
    endforeach()
endfunction()

function(add_page_program target source)
    add_executable(${target} "${pages_dir}/${source}")
    impel_target_defaults(${target})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${pages_dir}")
    target_link_libraries(${target} PRIVATE Impel::impel)
endfunction()

function(add_output_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "INPUT;EXPECTED" COMMAND)
    string(REPLACE ";" "$<SEMICOLON>" command "${arg_COMMAND}")
    add_test(NAME ${name} WORKING_DIRECTORY "${pages_dir}" COMMAND "${CMAKE_COMMAND}"
        "-DCOMMAND=${command}" "-DINPUT=${arg_INPUT}" "-DEXPECTED=${arg_EXPECTED}"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/tests/expect_output.cmake")
endfunction()

extract_code("${Impel_SOURCE_DIR}/docs/tutorial.md")
add_page_program(tutorial_chaser chaser.c)
add_output_test(tutorial/chaser COMMAND $<TARGET_FILE:tutorial_chaser>
                INPUT keys.txt EXPECTED chaser.out)

extract_code("${Impel_SOURCE_DIR}/docs/parts.md")
add_page_program(parts_example guard.c)
add_output_test(parts/example COMMAND $<TARGET_FILE:parts_example> EXPECTED guard.out)

if(TARGET impel_command)
    set(impel $<TARGET_FILE:impel_command>)
    add_output_test(tutorial/gunner COMMAND ${impel} run gunner.abl EXPECTED gunner.out)
    add_output_test(tutorial/check COMMAND ${impel} check chaser.abl)

    set(agent "${Impel_SOURCE_DIR}/agents/chaser.abl")
    add_output_test(demo/agent_checks COMMAND ${impel} check "${agent}")
    add_test(NAME demo/agent_runs_alone COMMAND ${impel} run "${agent}" --ticks 200)
endif()
