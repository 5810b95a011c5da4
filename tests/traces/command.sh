#!/bin/sh
# impel run --record, and impel replay.
. "$(dirname "$0")/../cli/expect.sh"

mkdir game fix
cat >game/guard.abl <<'END'
include "rules.abl";
behaving_entity Guard {
    register act fire(int);
    initial_tree { sequential { wait DELAY; act fire(new Random().nextInt(1000)); } }
}
END
echo 'const int DELAY = 500;' >game/rules.abl
expect 0 "$impel" run game/guard.abl --seed 7
mv out unrecorded
expect 0 "$impel" run game/guard.abl --seed 7 --record trace
is out "$(cat unrecorded)"
shot=$(sed 's/^act //' out)
cp trace original

# A trace needs nothing else.
cp game/guard.abl fix/renamed.abl
rm -r game
expect 0 "$impel" replay trace
is out "trace: the same as recorded: 1 decision in 3 ticks (0.528 s)"
is err ""
expect 0 "$impel" replay trace --with fix/renamed.abl
cat trace | "$impel" replay /dev/stdin >out || fail "a trace cannot be piped"

echo 'const int DELAY = 800;' >fix/rules.abl
expect 1 "$impel" replay trace --with fix/renamed.abl fix/rules.abl
is out "trace:3: tick 1, at 0.512 s: Guard#1 diverges
  recorded: act $shot
    game/guard.abl:4: initial_tree { sequential { wait DELAY; act fire(new Random().nextInt(1000)); } }
  replayed: nothing"

# A new include is read from beside the file that names it.
echo 'const int MORE = 0;' >fix/more.abl
sed 's/^include/include "more.abl"; include/; s/DELAY/DELAY + MORE/' fix/renamed.abl >fix/guard.abl
expect 0 "$impel" replay trace --with fix/guard.abl

expect 1 "$impel" replay trace --with fix/more.abl
has err "fix/more.abl: error: this replaces nothing"
expect 1 "$impel" replay trace --with fix/missing.abl
is err "fix/missing.abl: error: cannot read this file: No such file or directory"

head -n 3 trace >cut
printf '{"tick":2,"ti' >>cut
expect 0 "$impel" replay cut
is err "cut:4: warning: the trace is cut short; its last whole tick is 1"
echo >>cut
expect 0 "$impel" replay cut
has err "cut:4: warning: the trace is cut short"
echo '{"end":true}' >>cut
expect 1 "$impel" replay cut
is err "cut:4: error: this line is damaged: it is not valid JSON"

expect 0 "$impel" replay "$here/version1.jsonl"
# These agents spend every budget, partly on tests, so they show any change to what a test costs or
# to when it wakes in vain.
for kept in "$here"/budgets/*.jsonl; do
    expect 0 "$impel" replay "$kept"
done
expect 1 "$impel" replay missing
has err "missing: error: cannot read this file"
expect 1 "$impel" replay fix
expect 1 "$impel" replay fix/guard.abl
has err "fix/guard.abl:1: error: this is not an Impel trace"
expect 2 "$impel" replay
expect 2 "$impel" replay trace --with
expect 2 "$impel" replay trace fix/guard.abl
expect 2 "$impel" replay --with fix/guard.abl trace

# Neither a source nor an earlier trace is lost to a slip.
ln -s fix/guard.abl link
expect 2 "$impel" run fix/guard.abl --record link
expect 2 "$impel" run fix/guard.abl --record fix/rules.abl
expect 1 "$impel" run missing.abl --record trace
expect 1 "$impel" run trace --record other
cmp -s trace original || fail "the trace has changed"

expect 1 "$impel" run fix/guard.abl --record no/such/trace
has err "cannot create the trace 'no/such/trace'"
if [ -w /dev/full ]; then
    expect 1 "$impel" run fix/guard.abl --record /dev/full
    has out "act fire("
    has err "the trace '/dev/full' is not whole"
fi

echo 'const int N = 1;' >numbers.inc
echo 'include "numbers.inc"; behaving_entity A { register act a(int); initial_tree { act a(N); } }' >a.abl
expect 2 "$impel" run a.abl --record numbers.inc
expect 2 "$impel" run a.abl --record a.scenario
expect 0 "$impel" run a.abl --record a.trace
expect 2 "$impel" view a.trace -o a.abl

# An edit that the replay would not use, or that blinds the agent, does not pass in silence.
echo 'const int N = 2;' >numbers.inc
expect 0 "$impel" replay a.trace --with a.abl
has err "numbers.inc: warning: this file has changed"
expect 1 "$impel" replay a.trace --with numbers.inc

# A trace that begins in the middle of a game, and goes through a rollback, a restore and a reload.
cp "$here/leaps.jsonl" leaps
expect 0 "$impel" replay leaps
is out "leaps: the same as recorded: 12 decisions in 6 ticks (2 to 7, ending at 0.096 s)"
expect 1 "$impel" why leaps --tick 1
has err "the trace begins with tick 2"
expect 0 "$impel" why leaps --tick 2 --agent Agent#1
has out "the game reported that act c (agent.abl:9) succeeded"
is err ""
expect 0 "$impel" why leaps --tick 3
has out "Agent#1. Tick 3, at 48 ms."
has out "chart Machine took Idle -> Busy"
is err "impel: note: the game rolled back just before this tick"
expect 0 "$impel" why leaps --tick 6
has out "chose act b (agent.abl:8)"
is err "impel: note: the game reloaded a program just before this tick"
sed 's/^{"tick":/{"tick":9000/' leaps >late
expect 0 "$impel" why late --tick 90002
has out "Decided in this tick:"
expect 1 "$impel" view leaps -o page.html --agent Agent#3
has err "there are Agent#1 to #2"
