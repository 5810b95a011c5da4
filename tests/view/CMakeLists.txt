add_script_test(view/command command.sh)

find_program(IMPEL_CHROMIUM NAMES chromium chromium-browser google-chrome)
find_program(IMPEL_NODE NAMES node nodejs)
if(IMPEL_CHROMIUM AND IMPEL_NODE)
    add_test(NAME view/page
             COMMAND "${IMPEL_NODE}" "${CMAKE_CURRENT_SOURCE_DIR}/page.mjs"
                     $<TARGET_FILE:impel_command> "${IMPEL_CHROMIUM}")
    set_tests_properties(view/page PROPERTIES TIMEOUT 300)
else()
    message(STATUS "Skipping the test of the trace viewer's page: it needs chromium and node "
                   "(Debian: chromium nodejs)")
endif()
