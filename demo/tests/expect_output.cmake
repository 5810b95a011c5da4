# Runs COMMAND, with the file INPUT if there is one. It must succeed, and print on its two streams
# exactly the file EXPECTED, or nothing if there is none.
cmake_minimum_required(VERSION 3.16...3.25)

if(INPUT)
    set(input INPUT_FILE "${INPUT}")
endif()
set(expected "")
if(EXPECTED)
    file(READ "${EXPECTED}" expected)
endif()
execute_process(COMMAND ${COMMAND} ${input}
                RESULT_VARIABLE status OUTPUT_VARIABLE actual ERROR_VARIABLE actual)
if(NOT status STREQUAL 0 OR NOT actual STREQUAL expected)
    message("Expected:\n${expected}\nGot:\n${actual}")
    message(FATAL_ERROR "${COMMAND} (status ${status}) did not print what was expected")
endif()
