# The script gets the path of the command, and then any further arguments.
function(add_script_test name script)
    add_test(NAME ${name}
             COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/${script}" $<TARGET_FILE:impel_command> ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${impel_features}")
endfunction()

# The folders of cases for `impel run`.
file(GLOB case_folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" cases/*)
list(FILTER case_folders EXCLUDE REGEX "/(run|replay|common\\.sh)$")
if(NOT IMPEL_WITH_DUKTAPE)
    list(REMOVE_ITEM case_folders cases/ecmascript)
endif()
if(IMPEL_WITH_EXPAT)
    file(GLOB chart_folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
         scxml scxml/as-saved scxml/errors)
    list(APPEND case_folders ${chart_folders})
endif()

if(TARGET impel_command)
    foreach(folder IN LISTS case_folders)
        add_script_test(${folder} cases/run run "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
        add_script_test(${folder}/restoring cases/run run "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
        set_property(TEST ${folder}/restoring APPEND PROPERTY ENVIRONMENT RESTORE=1)
    endforeach()
    add_script_test(diagnostics cases/run check "${CMAKE_CURRENT_SOURCE_DIR}/diagnostics")
    add_subdirectory(cli)
    add_subdirectory(scenarios)
    add_subdirectory(examples)
    if(IMPEL_WITH_CJSON)
        add_subdirectory(traces)
        add_subdirectory(view)
    endif()
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        add_subdirectory(fuzz)
    endif()
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(CMOCKA QUIET IMPORTED_TARGET cmocka)
endif()
if(NOT CMOCKA_FOUND)
    message(STATUS "Skipping the C tests: pkg-config did not find cmocka "
                   "(Debian, Ubuntu: libcmocka-dev pkg-config)")
    return()
endif()
find_package(Threads REQUIRED)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(impel_test_support OBJECT ${support_sources})
impel_target_defaults(impel_test_support)
target_include_directories(impel_test_support PUBLIC . support)
target_compile_definitions(impel_test_support PUBLIC
    ${impel_features} IMPEL_SOURCE_DIR="${Impel_SOURCE_DIR}")
target_link_libraries(impel_test_support PUBLIC
    Impel::impel PkgConfig::CMOCKA Threads::Threads $<$<BOOL:${UNIX}>:m>)

# FOLDER/test_NAME.c becomes the target FOLDER_test_NAME and the test FOLDER/NAME.
function(add_cmocka_tests folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c)
    foreach(source IN LISTS sources)
        get_filename_component(stem "${source}" NAME_WE)
        string(REGEX REPLACE "^test_" "${folder}/" test "${stem}")
        set(target ${folder}_${stem})
        add_executable(${target} "${source}")
        impel_target_defaults(${target})
        set_target_properties(${target} PROPERTIES
            OUTPUT_NAME ${stem}
            RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${folder}")
        target_link_libraries(${target} PRIVATE impel_test_support)
        add_test(NAME ${test} COMMAND ${target})
        set_tests_properties(${test} PROPERTIES TIMEOUT 300 LABELS "${ARGN}")
    endforeach()
endfunction()

add_cmocka_tests(api loop)
add_cmocka_tests(parts)
if(IMPEL_WITH_CJSON)
    target_sources(impel_test_support PRIVATE traces/tracing.c)
    add_cmocka_tests(traces loop)
endif()
