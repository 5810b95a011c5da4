if(IMPEL_BUILD_TESTS)
    include(tests/docs.cmake)
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(SDL2 QUIET IMPORTED_TARGET sdl2)
endif()
if(NOT SDL2_FOUND)
    message(STATUS "Skipping the demo: pkg-config did not find SDL2 "
                   "(Debian, Ubuntu: libsdl2-dev pkg-config)")
    return()
endif()

set(agents_dir impel/agents)
file(RELATIVE_PATH bin_to_agents
     "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/${agents_dir}")

# What any demo needs: a window, drawing, text, the panel, the command line and the main loop.
add_library(demo_kit OBJECT
    kit/canvas.c kit/font.c kit/glyphs.c kit/options.c kit/panel.c kit/screen.c kit/shell.c
    kit/window.c)
impel_target_defaults(demo_kit)
target_include_directories(demo_kit PUBLIC .)
target_link_libraries(demo_kit PUBLIC Impel::impel PkgConfig::SDL2 $<$<BOOL:${UNIX}>:m>)
target_compile_definitions(demo_kit
    PUBLIC IMPEL_WITH_LIBUV=$<BOOL:${IMPEL_WITH_LIBUV}>
    PRIVATE INSTALLED_AGENTS="${bin_to_agents}" SOURCE_AGENTS="${Impel_SOURCE_DIR}/agents")

add_executable(chaser chaser/draw.c chaser/game.c chaser/main.c chaser/minds.c chaser/playback.c
                      chaser/recording.c chaser/script.c)
impel_target_defaults(chaser)
target_link_libraries(chaser PRIVATE demo_kit)

if(IMPEL_INSTALL)
    install(TARGETS chaser)
    install(FILES ../agents/chaser.abl DESTINATION "${CMAKE_INSTALL_DATADIR}/${agents_dir}")
endif()

if(IMPEL_BUILD_TESTS)
    set(cases repeatable rhythm edited_agent screenshot no_display installed mistakes)
    set(command "")
    if(IMPEL_WITH_CJSON AND TARGET impel_command)
        list(APPEND cases replays slower_gun trace_mistakes)
        set(command $<TARGET_FILE:impel_command>)
    endif()
    foreach(case IN LISTS cases)
        add_test(NAME demo/${case} COMMAND "${CMAKE_COMMAND}"
            -DCASE=${case}
            "-DCHASER=$<TARGET_FILE:chaser>"
            "-DIMPEL=${command}"
            "-DAGENT=${Impel_SOURCE_DIR}/agents/chaser.abl"
            "-DBIN_TO_AGENTS=${bin_to_agents}"
            -DWITH_LIBUV=${IMPEL_WITH_LIBUV}
            "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch/${case}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/tests/chaser.cmake")
    endforeach()
endif()
