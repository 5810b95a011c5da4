add_custom_command(OUTPUT game.h
    COMMAND impel_command header "${CMAKE_CURRENT_SOURCE_DIR}/header/game.abl" -o game.h
    DEPENDS impel_command header/game.abl)
add_executable(header_game header/game.c game.h)
impel_target_defaults(header_game)
set_target_properties(header_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_include_directories(header_game PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(header_game PRIVATE Impel::impel)

include(CheckLanguage)
check_language(CXX)
set(compilers "${CMAKE_C_COMPILER}")
if(CMAKE_CXX_COMPILER)
    list(APPEND compilers "${CMAKE_CXX_COMPILER}")
else()
    message(STATUS "Generated headers will be tested as C only: there is no C++ compiler")
endif()

add_script_test(cli/usage usage.sh ${Impel_VERSION})
add_script_test(cli/sources sources.sh)
add_script_test(cli/header header.sh $<TARGET_FILE:header_game> ${compilers})
