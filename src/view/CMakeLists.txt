# Each after those that it imports.
set(scripts dom.js search.js trace.js lanes.js series.js state.js chart.js timeline.js plot.js
            fields.js tree.js memory.js explanation.js source.js controls.js layout.js main.js)
string(REPLACE ";" "," scripts "${scripts}")

file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT page.c
    COMMAND "${CMAKE_COMMAND}" -DOUTPUT=page.c -DSCRIPTS=${scripts}
            -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake"
    DEPENDS embed.cmake ${page_files}
    VERBATIM)

# A target of this folder, as only such a one can see the rule above.
add_library(impel_view_page OBJECT "${CMAKE_CURRENT_BINARY_DIR}/page.c")
impel_target_defaults(impel_view_page)
target_include_directories(impel_view_page PRIVATE ..)

file(GLOB sources CONFIGURE_DEPENDS *.c)
target_sources(impel_command PRIVATE ${sources} $<TARGET_OBJECTS:impel_view_page>)
