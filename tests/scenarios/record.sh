# `impel test --record`.
. "$(dirname "$0")/../cli/expect.sh"

cat >lamp.abl <<'END'
event press;
behaving_entity Lamp {
    fsm behavior Shine() { Off -> On on press; state On; }
    initial_tree { subgoal Shine(); }
}
END
cat >lamp.scenario <<'END'
load "lamp.abl"
setup
    spawn
test "Burns out!"
    patch Shine { Off -> Dead on press; state Dead; }
    send press
    expect state Dead within 1 tick
test "../burns/out"
    send press
    expect state Off within 2 ticks
END

if [ "${IMPEL_WITH_CJSON:-1}" = 0 ]; then
    expect 1 "$impel" test lamp.scenario --record traces
    has err "impel: error: "
    has out "1 passed, 1 failed"
    exit 0
fi

# A test that fails is recorded too, and names that differ little do not share a file.
expect 1 "$impel" test lamp.scenario --record traces
has out "Recorded in traces/lamp-burns-out.trace"
has out "Recorded in traces/lamp-burns-out.2.trace"
expect 0 "$impel" why traces/lamp-burns-out.trace --tick 0
has out "Off -> Dead on press"
expect 0 "$impel" replay traces/lamp-burns-out.2.trace
has out "in 2 ticks"

# No input is overwritten, and a trace that is missing fails the command but not its test.
head -n 7 lamp.scenario >passing
mv passing lamp.scenario
mkdir linked
ln lamp.abl linked/lamp-burns-out.trace
expect 0 "$impel" test lamp.scenario --record linked/
has out "Recorded in linked/lamp-burns-out.2.trace"
has lamp.abl "event press;"
expect 1 "$impel" test --record lamp.abl lamp.scenario
has err "cannot record in 'lamp.abl'"
mkdir -p blocked/lamp-burns-out.trace
expect 1 "$impel" test lamp.scenario --record blocked
has err "blocked/lamp-burns-out.trace"
has out "1 passed, 0 failed"
if [ -w /dev/full ]; then
    mkdir full
    ln -s /dev/full full/lamp-burns-out.trace
    expect 1 "$impel" test lamp.scenario --record full
    has err "full/lamp-burns-out.trace"
    has out "1 passed, 0 failed"
fi
