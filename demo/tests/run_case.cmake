# Runs the function CASE of the file SUITE, in the empty folder SCRATCH.
cmake_minimum_required(VERSION 3.16...3.25)

set(modes inline)
if(WITH_LIBUV)
    list(APPEND modes lockstep async)
endif()

# Runs the demo, expects that exit status, and sets `out` and `err`.
function(demo expected)
    execute_process(COMMAND "${DEMO}" ${ARGN} WORKING_DIRECTORY "${SCRATCH}"
                    RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err)
    if(NOT status STREQUAL expected)
        message(FATAL_ERROR "${DEMO} ${ARGN}: status ${status}, not ${expected}\n${out}${err}")
    endif()
    set(out "${out}" PARENT_SCOPE)
    set(err "${err}" PARENT_SCOPE)
endfunction()

function(impel expected)
    set(DEMO "${IMPEL}")
    demo(${expected} ${ARGN})
    set(out "${out}" PARENT_SCOPE)
    set(err "${err}" PARENT_SCOPE)
endfunction()

function(expect_equal actual expected)
    if(NOT actual STREQUAL expected)
        message(FATAL_ERROR "Expected:\n${expected}\nbut got:\n${actual}")
    endif()
endfunction()

function(expect_match text pattern)
    if(NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "Expected a match for:\n${pattern}\nbut got:\n${text}")
    endif()
endfunction()

function(write_agent path old new)
    file(READ "${AGENT}" source)
    string(REPLACE "${old}" "${new}" source "${source}")
    file(WRITE "${SCRATCH}/${path}" "${source}")
endfunction()

# In every mode, recording changes nothing, and the trace replays.
function(expect_replays ticks)
    foreach(mode IN LISTS modes)
        demo(0 --headless --mode ${mode} --ticks ${ticks})
        set(unrecorded "${out}")
        demo(0 --headless --mode ${mode} --ticks ${ticks} --record ${mode})
        expect_equal("${out}${err}" "${unrecorded}")
        impel(0 replay ${mode})
        expect_match("${out}${err}" "^${mode}: the same as recorded: .* in ${ticks} ticks [^\n]*\n$")
    endforeach()
endfunction()

# The screenshot of that tick has, or lacks, a patch of a color, given as blue, green and red.
function(expect_color tick blue_green_red is_there)
    demo(0 --headless --mode inline --ticks ${tick} --screenshot shot.bmp)
    file(READ "${SCRATCH}/shot.bmp" pixels HEX)
    string(REPEAT ${blue_green_red} 9 patch)
    string(FIND "${pixels}" ${patch} place)
    if(is_there)
        expect_match(${place} "^[0-9]")
    else()
        expect_equal(${place} -1)
    endif()
endfunction()

include("${SUITE}")
file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${SCRATCH}")
file(WRITE "${SCRATCH}/call.cmake" "${CASE}()")
include("${SCRATCH}/call.cmake")
