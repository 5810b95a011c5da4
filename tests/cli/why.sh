# `impel why`: which agents and ticks it explains, and what it says to wrong questions.
. "$(dirname "$0")/expect.sh"

cat >crowd.abl <<'END'
behaving_entity Cook { register act stir(); initial_tree { sequential { wait 1s; act stir(); } } }
behaving_entity Waiter { sequential behavior rest() { wait 5s; } initial_tree { subgoal rest(); } }
END
expect 0 "$impel" run crowd.abl --record play.trace

expect 0 "$impel" why play.trace --tick 1
has out 'Cook#1. Tick 1, at 1008 ms.'
has out 'the time of wait (crowd.abl:1) is up'
has out 'Waiter#1. Tick 1'
has out 'ends in 3992 ms'

expect 0 "$impel" why play.trace --tick 1 --goal rest
! grep -q Cook out || fail "an agent without that goal is shown"

expect 1 "$impel" why play.trace --tick 1 --agent Cook#2
has err "no agent 'Cook#2' is alive in tick 1"
expect 1 "$impel" why play.trace --tick 1 --goal reest
has err "did you mean 'rest'?"
expect 1 "$impel" why play.trace --tick 99
has err 'the trace ends with tick 3'
expect 1 "$impel" why missing.trace --tick 0
has err missing.trace
expect 2 "$impel" why play.trace
expect 2 "$impel" why play.trace --tick -1
expect 2 "$impel" why play.trace crowd.abl --tick 0

mkdir edited
sed 's/wait 1s/wait 2s/' crowd.abl >edited/crowd.abl
expect 1 "$impel" why play.trace --tick 1 --agent Cook --with edited/crowd.abl
has err diverges
has out 'ends in 992 ms'
