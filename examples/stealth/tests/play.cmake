# Plays NAME.txt in a folder of its own. Its lines are commands after `>`, comments after `#`, and
# what the GAME must print. After `> quit` the game is started again.
get_filename_component(folder "plays/${NAME}" ABSOLUTE)
file(REMOVE_RECURSE "${folder}")

file(READ "${CMAKE_CURRENT_LIST_DIR}/../guard.abl" agent)
string(REPLACE "Not here." "Gone!" edited "${agent}")
string(REPLACE "act walk(spot)" "act run(spot)" broken "${agent}")
file(WRITE "${folder}/guard.abl" "${agent}")
file(WRITE "${folder}/edited.abl" "${edited}")
file(WRITE "${folder}/broken.abl" "${broken}")

file(READ "${CMAKE_CURRENT_LIST_DIR}/${NAME}.txt" transcript)
string(REGEX REPLACE "\n[>#][^\n]*" "" expected "\n${transcript}")
string(REGEX MATCHALL "\n> [^\n]*" commands "\n${transcript}\n> quit")

set(printed "\n")
foreach(command IN LISTS commands)
    string(SUBSTRING "${command}" 3 -1 command)
    file(APPEND "${folder}/input" "${command}\n")
    if(command STREQUAL "quit")
        execute_process(COMMAND "${GAME}" guard.abl WORKING_DIRECTORY "${folder}"
                        INPUT_FILE "${folder}/input" OUTPUT_VARIABLE output
                        COMMAND_ERROR_IS_FATAL ANY)
        string(APPEND printed "${output}")
        file(REMOVE "${folder}/input")
    endif()
endforeach()

if(NOT printed STREQUAL expected)
    message(NOTICE "${printed}")
    message(FATAL_ERROR "The game printed that, which is not what ${NAME}.txt shows")
endif()
