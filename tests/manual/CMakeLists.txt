file(GLOB pages CONFIGURE_DEPENDS
     "${Impel_SOURCE_DIR}/*.md" "${Impel_SOURCE_DIR}/docs/*.md" "${Impel_SOURCE_DIR}/examples/*/*.md")
add_script_test(manual/references references.sh ${pages})

if(NOT IMPEL_WITH_CJSON)
    list(FILTER pages EXCLUDE REGEX "/(debugging|performance)\\.md$")
endif()
if(NOT IMPEL_WITH_EXPAT)
    list(FILTER pages EXCLUDE REGEX "/(examples|scxml)\\.md$")
endif()
if(NOT IMPEL_WITH_DUKTAPE)
    list(FILTER pages EXCLUDE REGEX "/scxml\\.md$")
endif()
foreach(page IN LISTS pages)
    file(RELATIVE_PATH name "${Impel_SOURCE_DIR}" "${page}")
    add_script_test(manual/${name} page.sh "${page}")
endforeach()

set(scenarios charts.scenario)
if(IMPEL_WITH_EXPAT)
    list(APPEND scenarios scxml.scenario)
endif()
add_test(NAME manual/fragments COMMAND impel_command test ${scenarios}
         WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(game header.c)
impel_target_defaults(game)
set_target_properties(game PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(game PRIVATE Impel::impel)
add_custom_command(OUTPUT guard.h DEPENDS guard.abl
    COMMAND Impel::command header ${CMAKE_CURRENT_SOURCE_DIR}/guard.abl -o guard.h)
target_sources(game PRIVATE guard.h)
target_include_directories(game PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME manual/header COMMAND game WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
