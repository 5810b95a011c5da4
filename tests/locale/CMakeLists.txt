# The locales take seconds to compile, and no other build would show more.
if(CMAKE_BUILD_TYPE STREQUAL Debug)
    message(STATUS "Skipping tests/locale in a Debug build")
    return()
endif()

add_executable(locale_numbers numbers.c)
impel_target_defaults(locale_numbers)
set_target_properties(locale_numbers PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(locale_numbers PRIVATE impel_test_support)
add_test(NAME locale COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/run" $<TARGET_FILE:locale_numbers>
                             "${CMAKE_CURRENT_BINARY_DIR}/locales")
set_tests_properties(locale PROPERTIES TIMEOUT 300 SKIP_RETURN_CODE 77)
