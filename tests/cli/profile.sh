# `impel profile`: what it finds and advises, which ticks it counts, and what it says to bad input.
. "$(dirname "$0")/expect.sh"

cat >busy.abl <<'END'
wme Enemy { int hp; }
behaving_entity Guard {
    register act step();
    sequential behavior fight() { precondition { (Enemy) } act step(); }
    sequential behavior doze() { with (success_test { (System.currentTimeMillis() > 99999) }) wait; }
    initial_tree {
        with (persistent) subgoal fight();
        subgoal doze();
    }
}
END
expect 0 "$impel" run busy.abl --ticks 200 --record busy.trace

expect 0 "$impel" profile busy.trace
has out 'busy.trace: ticks 0 to 199, up to 1 agent'
grep -Eq ' 200 +199 +199 +100.0%  success_test .* busy.abl:5$' out || fail "the wakes are wrong"
has out 'busy.abl:5 reads the clock'
has out 'busy.abl:7 finds no behavior for fight()'

expect 0 "$impel" profile busy.trace --from 10 --to 19 --top 1
has out 'ticks 10 to 19'
grep -Eq ' 10 +10 +- +-  polling for fight\(\) +busy.abl:7$' out || fail "other ticks are counted"
[ "$(grep -c 'busy.abl:' out)" = 3 ] || fail "a table has more than one row"

mkdir mended other
sed 's/with (success_test.*) wait;/wait 100s;/' busy.abl >mended/busy.abl
expect 0 "$impel" profile busy.trace --with mended/busy.abl
! grep -q clock out || fail "the edit is not profiled"
sed 's/with (success_test.*) wait;/wait 160ms; act step();/' busy.abl >other/busy.abl
expect 1 "$impel" profile busy.trace --with other/busy.abl
has err 'The profile ends with that tick'
has out 'ticks 0 to 10,'

cat >search.abl <<'END'
wme Cell { int n; }
behaving_entity Seeker {
    int seen;
    int sum() { int s = 0; for (int i = 0; i < 99; i++) { s += i; } return s; }
    initial_tree {
        mental_act { for (int i = 0; i < 50; i++) { this.addWME(new Cell(i)); } }
        with (persistent) sequential { wait 1ms; mental_act { seen = sum(); } }
        with (persistent) sequential { wait 1ms; if { (Cell n > 45) (Cell n > 47) } { wait 1ms; } }
    }
}
END
expect 0 "$impel" run search.abl --ticks 100 --record search.trace
expect 0 "$impel" profile search.trace --from 1
grep -Eq 'search.abl:7 takes [0-9]+ instructions' out || fail "no advice on the long run"
grep -Eq 'search.abl:8 tries [0-9]+ WMEs' out || fail "no advice on the search"

cat >noisy.abl <<'END'
wme Place { int x; }
behaving_entity Walker {
    Place here = new Place(0);
    initial_tree {
        mental_act { this.addWME(here); }
        with (persistent) sequential { wait 1ms; mental_act { here.x++; } }
        with (success_test { (Place x > 999) }) wait;
    }
}
END
expect 0 "$impel" run noisy.abl --ticks 200 --record noisy.trace
expect 0 "$impel" profile noisy.trace
has out 'noisy.abl:7 is woken in vain by changes to Place(x)'

expect 1 "$impel" profile busy.trace --from 500
has err 'the trace ends with tick 199'
expect 1 "$impel" profile missing.trace
has err missing.trace
expect 1 "$impel" profile busy.abl
expect 2 "$impel" profile busy.trace busy.abl
expect 2 "$impel" profile busy.trace --from 5 --to 4
expect 2 "$impel" profile busy.trace --top 0
expect 2 "$impel" profile busy.trace --top many
