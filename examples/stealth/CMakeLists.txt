cmake_minimum_required(VERSION 3.21)
project(Stealth C)

set(IMPEL_GIT_URL "" CACHE STRING "Build Impel from this repository, instead of finding it")
set(IMPEL_GIT_TAG HEAD CACHE STRING "The tag or commit to build")

if(IMPEL_GIT_URL)
    include(FetchContent)
    set(IMPEL_BUILD_COMMAND ON)
    FetchContent_Declare(Impel GIT_REPOSITORY "${IMPEL_GIT_URL}" GIT_TAG "${IMPEL_GIT_TAG}")
    FetchContent_MakeAvailable(Impel)
else()
    find_package(Impel 1.0 REQUIRED)
endif()

# The agent's types and acts as C, so that the compiler notices when the two drift apart.
add_custom_command(OUTPUT guard.h DEPENDS guard.abl
    COMMAND Impel::command header "${CMAKE_CURRENT_SOURCE_DIR}/guard.abl" -o guard.h)

add_executable(stealth main.c game.c guard.h)
target_compile_features(stealth PRIVATE c_std_11)
target_include_directories(stealth PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(stealth PRIVATE Impel::impel)

enable_testing()
foreach(name patrol noise search cover help save level reload)
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -DGAME=$<TARGET_FILE:stealth> -DNAME=${name}
                                  -P "${CMAKE_CURRENT_SOURCE_DIR}/tests/play.cmake")
endforeach()
