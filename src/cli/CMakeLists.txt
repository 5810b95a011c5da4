file(GLOB sources CONFIGURE_DEPENDS *.c)

add_executable(impel_command ${sources})
add_executable(Impel::command ALIAS impel_command)
impel_target_defaults(impel_command)
set_target_properties(impel_command PROPERTIES OUTPUT_NAME impel EXPORT_NAME command)
target_link_libraries(impel_command PRIVATE impel_objects)
set_property(SOURCE run_data.c PROPERTY COMPILE_DEFINITIONS ${impel_features})

# Microsoft's linker would otherwise write these over the library's files of the same name.
set_target_properties(impel_command PROPERTIES
    ARCHIVE_OUTPUT_NAME impel_command
    PDB_NAME impel_command)
