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

file(RELATIVE_PATH bin_to_agents
     "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_DATADIR}/impel/agents")

# What any demo needs: a window, drawing, text, the panel, the command line and the main loop.
add_library(demo_kit OBJECT
    kit/canvas.c kit/font.c kit/glyphs.c kit/options.c kit/panel.c kit/screen.c kit/shell.c
    kit/window.c)
impel_target_defaults(demo_kit)
target_include_directories(demo_kit PUBLIC .)
target_link_libraries(demo_kit PUBLIC Impel::impel PkgConfig::SDL2 $<$<BOOL:${UNIX}>:m>)
target_compile_definitions(demo_kit
    PUBLIC IMPEL_WITH_LIBUV=$<BOOL:${IMPEL_WITH_LIBUV}>
           SDL_DISABLE_IMMINTRIN_H # unused, and most of the time that compiling would take
    PRIVATE INSTALLED_AGENTS="${bin_to_agents}" SOURCE_AGENTS="${Impel_SOURCE_DIR}/agents")

# The demo NAME is the sources in the folder NAME, and runs agents/NAME.abl.
function(add_demo name)
    list(TRANSFORM ARGN PREPEND ${name}/ OUTPUT_VARIABLE sources)
    add_executable(${name} ${sources})
    impel_target_defaults(${name})
    target_link_libraries(${name} PRIVATE demo_kit)
    if(IMPEL_INSTALL)
        install(TARGETS ${name})
    endif()
endfunction()

add_demo(chaser draw.c game.c history.c main.c minds.c news.c playback.c recording.c script.c)
add_demo(hill army.c battle.c draw.c main.c story.c)
add_demo(crate crew.c draw.c main.c yard.c)

if(NOT IMPEL_BUILD_TESTS)
    return()
endif()

# Each case is a function in tests/NAME.cmake.
function(add_demo_tests name)
    foreach(case IN LISTS ARGN)
        add_test(NAME demo/${name}/${case} COMMAND "${CMAKE_COMMAND}"
            "-DSUITE=${CMAKE_CURRENT_SOURCE_DIR}/tests/${name}.cmake"
            -DCASE=${case}
            "-DDEMO=$<TARGET_FILE:${name}>"
            "-DIMPEL=${command}"
            "-DAGENT=${Impel_SOURCE_DIR}/agents/${name}.abl"
            "-DBIN_TO_AGENTS=${bin_to_agents}"
            -DWITH_LIBUV=${IMPEL_WITH_LIBUV}
            "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch/${name}/${case}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/tests/run_case.cmake")
    endforeach()
endfunction()

set(command "")
add_demo_tests(chaser repeatable rhythm edited_agent screenshot no_display installed mistakes
               rewinds saves)
add_demo_tests(hill story sizes screenshot mistakes)
add_demo_tests(crate story screenshot)
if(IMPEL_WITH_CJSON AND TARGET impel_command)
    set(command $<TARGET_FILE:impel_command>)
    add_demo_tests(chaser replays replays_jumps slower_gun trace_mistakes)
    add_demo_tests(hill replays)
    add_demo_tests(crate replays)
endif()
