# The hill's tests. Each is a function, which run_case.cmake calls.

function(expect_victory)
    set(guards "([0-9]+ Guarding, )?[0-9]+ (Guarding|fallen)\n")
    expect_match("${out}" "the hill is taken[^\n]*\n  Alpha: ${guards}  Bravo: ${guards}")
    expect_match("${out}" "\n  Charlie: ${guards}")
endfunction()

function(story)
    string(JOIN ".*" battle
        "Alpha enters Covering on Cover"
        "Bravo enters Diverting on Divert"
        "Charlie enters Assaulting on Assault"
        "Bravo enters FallingBack on attacked"
        "Bravo says \"Down to 4 of 8. We need backup!\""
        "Alpha enters Relieving on Relieve"
        "tick ([0-9]+): Captain enters Holding"
        "Alpha enters Guarding on ceaseFire"
        "and [1-9][0-9]* of 16 defenders live"
        "new target [1-9][0-9]* times, and last fired in tick ([0-9]+)")
    foreach(mode IN LISTS modes)
        demo(0 --headless --mode ${mode})
        expect_equal("${err}" "")
        expect_victory()
        expect_match("${out}" "${battle}")
        string(REGEX MATCH "${battle}" whole "${out}")
        if(CMAKE_MATCH_2 GREATER CMAKE_MATCH_1)
            message(FATAL_ERROR "A soldier fired after the cease-fire:\n${out}")
        endif()
    endforeach()
endfunction()

function(sizes)
    demo(0 --headless --soldiers 3 --ticks 10)
    expect_match("${out}" "Alpha: 1 Advancing\n  Bravo: 1 Advancing\n  Charlie: 1 Waiting\n")
    demo(0 --headless --soldiers 200 --mode inline)
    expect_match("${out}" "Bravo says \"Down to 3[0-3] of 67\\.")
    expect_victory()
endfunction()

function(replays)
    expect_replays(3000)
    write_agent(hasty.abl "after 12s" "after 8s")
    impel(1 replay inline --with hasty.abl)
    expect_match("${out}" "tick 500, [^\n]*Captain#1 diverges")
endfunction()

# Only soldiers that retreat are violet.
function(screenshot)
    expect_color(700 ffa0b9 FALSE)
    expect_color(1080 ffa0b9 TRUE)
endfunction()

function(mistakes)
    foreach(count 2 100001 many)
        demo(2 --soldiers ${count})
        expect_match("${err}" "^hill: --soldiers needs a number from 3 to 100000, not '${count}'")
    endforeach()
    demo(2 --replay battle)
    expect_match("${err}" "^hill: unknown option '--replay'")
    write_agent(lost.abl "\"ruins\"" "\"moon\"")
    demo(0 --headless --ticks 700 --agent lost.abl)
    expect_match("${out}" "Bravo: 8 Advancing\n")
endfunction()
