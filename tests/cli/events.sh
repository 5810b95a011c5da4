#!/bin/sh
# usage: events.sh IMPEL
#
# `impel run` with --events and --configurations.
. "$(dirname "$0")/expect.sh"

cat >door.abl <<'END'
struct Point { int x; int y; }
event Hit { float force; Point at; String by; }
behaving_entity Door {
    register act creak();
    event open, close, smash;
    fsm behavior Swing() {
        Closed -> Opening on open;
        state Opening { act creak(); -> Open on success; }
        Open -> Closed on close;
        Open -> Closed after 100ms;
        * -> Broken on smash;
        on Hit h do { System.out.println(h.by + " " + h.force + " " + h.at.y); }
        final Broken;
    }
    initial_tree { subgoal Swing(); }
}
END

# plays EVENTS STATES: the configurations that those lines give.
plays() {
    printf "$1" >events
    expect 0 "$impel" run door.abl --events events --configurations
    [ "$(sed -n 's/^configuration: //p' out | xargs)" = "$2" ] || fail "the states are not: $2"
    is err ""
}

refuses() {
    printf "$1" >events
    expect 1 "$impel" run door.abl --events events
    has err "$2"
}

plays '' 'Closed'
plays 'open\nclose\nopen\nsmash\nopen\n' 'Closed Open Closed Open Broken Broken'
[ "$(tail -n 1 out)" = "final: Broken" ] || fail "the final state is not last"
plays '\357\273\277open \r\n\r\n# a remark\r\tclose' 'Closed Open Closed'

# Time passes exactly, and only on a line of its own.
plays 'open\n+99.5\nopen\n+0.5\nclose\n' 'Closed Open Open Closed'
plays 'open\n+100\nopen\n+99\nopen\n' 'Closed Open Open Open'

# Neither the step budget nor the limit of ticks ends a long file, and it takes no time either.
{ echo open && echo +99.999 && yes open | head -n 30000; } >events
expect 0 "$impel" run door.abl --events events --configurations
is err ""
[ "$(grep -c ': Open$' out)" = 30001 ] || fail "not every event found the door open"

expect 0 "$impel" run door.abl --events events --configurations --ticks 1
is out "configuration: Closed"

refuses 'open\n+soon\n' "events:2:2: error: expected only a number of milliseconds"
is out ""
refuses '+-5\n' "events:1:2: error:"
refuses '+99999999999999999999\n' "events:1:2: error:"
refuses 'open\nopne\n' "events:2:1: error:"
refuses 'open\302\2401\n' "events:1:5: error: the event's name has a no-break space"
refuses 'o\0p\0' "is not text in UTF-8"
expect 1 "$impel" run door.abl --events missing
has err "cannot read 'missing'"

[ "${IMPEL_WITH_CJSON:-1}" = 1 ] || exit 0

plays 'Hit {"by": "Ann", "force": 1.5, "at": {"x": 1, "y": 2}}\nHit [3, 4, 5, null]\n' \
    'Closed Closed Closed'
has out "Ann 1.5 2"
has out "null 3.0 5"
refuses 'Hit {"force": 1}\n' "events:1:5: error: the event Hit needs a value of type int for 'at.x'"
refuses 'Hit [1, 2.5, 3, ""]\n' "of type int for 'at.x'"
refuses 'Hit [1, 2, 3, "", 5]\n' "has fewer fields"
refuses 'open {oops\n' "events:1:6: error: cannot read the data: it is not valid JSON"

{ yes 'open' | head -n 40 && echo +200 && echo smash; } >events
expect 0 "$impel" run door.abl --events events --record trace
expect 0 "$impel" replay trace
expect 2 "$impel" run door.abl --events events --record events
has events smash
