# What an ability that is under way does to the rest of its chart, and the chart to it.
. "$(dirname "$0")/../cli/expect.sh"

cat >ship.abl <<'END'
event hoist, load;
behaving_entity Ship {
    register act drift();
    register act steer();
    register act haul();
    conflict drift steer;
    register goal sail;

    fsm behavior sail() {
        parallel state Afloat {
            state Helm { ability steer; act drift(); }
            state Mast { Furled -> Set on hoist takes 5s during { ability haul; } state Set; }
            state Gun { Empty -> Loaded on load takes 5s; state Loaded; }
        }
    }
    initial_tree { }
}
END
cat >ship.scenario <<'END'
load "ship.abl"
setup
    spawn

test "an order wins a conflict with a state's steps"
    start sail priority 7
    tick
    invoke steer
    tick
    expect abort drift
    expect act steer
    finish steer
    expect act drift within 1 tick

test "a transformation cancels all but the abilities of another"
    start sail
    tick
    invoke steer
    tick
    send hoist
    expect ability steer cancelled within 1 tick
    invoke haul
    tick
    send load
    tick
    expect state "Empty->Loaded"
    expect ability haul running
END
expect 0 "$impel" test ship.scenario
