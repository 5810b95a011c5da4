add_script_test(traces/command command.sh)
foreach(folder IN LISTS case_folders)
    add_script_test(traces/${folder} ../cases/replay "${Impel_SOURCE_DIR}/tests/${folder}")
endforeach()
