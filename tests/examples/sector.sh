# Each callback of the table gets its event's data, and an event with no row shows only in the trace.
. "$(dirname "$0")/../cli/expect.sh"

sector=$2

expect 0 "$sector"
is out "The bridge is free
The bridge falls to player 1
The bridge is free
The bridge falls to player 2"
is err ""

if [ "$IMPEL_WITH_CJSON" = 1 ]; then
    expect 0 "$sector" sector.trace
    expect 0 "$impel" replay sector.trace
    expect 0 "$impel" why sector.trace --tick 1
    has out "ignores event entered(2) in Occupied"

    expect 1 "$sector" missing/sector.trace
    has err missing/sector.trace
fi
