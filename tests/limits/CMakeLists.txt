# These do all the work that a limit allows, so they are not also recorded or restored.
if(CMAKE_BUILD_TYPE STREQUAL Debug AND NOT IMPEL_SANITIZE)
    message(STATUS "Skipping tests/limits: it needs an optimised build")
    return()
endif()
add_script_test(limits/cases ../cases/run run "${CMAKE_CURRENT_SOURCE_DIR}")

# Sanitizers need more address space than it allows.
if(IMPEL_WITH_DUKTAPE AND NOT IMPEL_SANITIZE AND NOT BUILD_SHARED_LIBS)
    add_script_test(limits/runaways runaways.sh)
endif()
