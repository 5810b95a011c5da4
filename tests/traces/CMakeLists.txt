add_script_test(traces/command command.sh)
foreach(folder core memory impel)
    add_script_test(traces/cases/${folder} cases.sh ${folder})
endforeach()
