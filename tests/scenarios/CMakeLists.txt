foreach(script outputs command docs)
    add_script_test(scenarios/${script} ${script}.sh)
endforeach()

# An agent that has no scenario fails, as the file cannot be read.
file(GLOB agents CONFIGURE_DEPENDS "${Impel_SOURCE_DIR}/agents/*.abl")
foreach(agent IN LISTS agents)
    get_filename_component(name "${agent}" NAME_WLE)
    add_test(NAME agents/${name}
             COMMAND impel_command test "${Impel_SOURCE_DIR}/agents/${name}.scenario")
endforeach()
