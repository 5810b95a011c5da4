# What nests, recurs or grows without end makes `impel run` exit 1 with a file and a line, in 2 GB of
# address space and on a small stack. What stays just within the same limit runs.
. "$(dirname "$0")/../cli/expect.sh"

ulimit -v 2097152 && ulimit -s 256 || exit 2

# stops FILE WORDS
stops() {
    expect 1 "$impel" run "$1"
    grep -Eq "^[a-z.]+:[0-9]+:[0-9]+: error: .*$2" err || fail "no located error says: $2"
}

# program MEMBERS STEPS
program() {
    printf 'behaving_entity A { %s initial_tree { %s } }\n' "$1" "$2" >a.abl
}

# chart MODEL CONTENTS
chart() {
    printf '<scxml name="C" datamodel="%s">%s</scxml>\n' "$1" "$2" >c.scxml
}

# runs_away MEMBERS STEPS WORDS
runs_away() {
    program "$1" "$2"
    stops a.abl "$3"
}

# brackets MEMBERS STEPS FEW MANY WORDS, where MEMBERS has N for the number.
brackets() {
    program "const int N = $3; $1" "$2"
    expect 0 "$impel" run a.abl
    runs_away "const int N = $4; $1" "$2" "$5"
}

many() {
    yes "$1" | head -n 100000 | tr -d '\n'
}

# Blocks and parentheses are in cli/sources.sh.
runs_away 'int x;' "mental_act { x = $(many 'x + ') 1; }" 'too many instructions'
runs_away 'int x;' "mental_act { $(many 'if (x > 0) x--; else ') x++; }" 'too many instructions'
runs_away 'int x;' "$(many 'if { (x > 0) } wait; else ') wait;" "too many 'else if'"
runs_away "fsm behavior M() { $(seq -f 'state S%g {' 100000) $(many '}') }" 'subgoal M();' 'nested too deeply'
chart null "$(many '<state>')$(many '</state>')"
stops c.scxml 'nested too deeply'

program '' ''
head -c $((64 * 1024 * 1024 - $(wc -c <a.abl))) /dev/zero | tr '\0' ' ' >>a.abl
expect 0 "$impel" run a.abl
echo >>a.abl
expect 1 "$impel" run a.abl
has err 'a.abl'
has err 'the limit is 67108864 bytes'

wide='struct S0 { int a, b, c, d, e, f, g, h; } struct S1 { S0 a, b, c, d, e, f, g, h; }
      struct S2 { S1 a, b, c, d, e, f, g, h; }'
runs_away 'sequential behavior g() { subgoal g(); }' 'with (persistent) subgoal g();' 'nested'
runs_away 'collection behavior g() { subgoal g(); subgoal g(); }' 'subgoal g();' 'nested'
runs_away 'fsm behavior g() { state S { subgoal g(); } }' 'subgoal g();' 'nested'
runs_away 'sequential behavior g() { spawngoal g(); }' 'subgoal g();' 'still looping'
runs_away 'register act a(); sequential behavior g() { act a(); subgoal g(); }' 'subgoal g();' 'still nested'
runs_away 'sequential behavior g() { wait 50ms; subgoal g(); }' 'subgoal g();' 'still nested'
runs_away 'int f() { return f() + f(); }' 'mental_act { f(); }' 'calls are nested'
brackets 'int n; sequential behavior g() { if { (++n < N) } spawngoal g(); wait; }' \
    'subgoal g();' 490000 510000 '1000000 steps'
brackets "$wide int n; sequential behavior g() { S2 s; if { (++n < N) } spawngoal g(); wait; }" \
    'subgoal g();' 65000 66000 '256 MB of variables'
brackets 'event e; fsm behavior g() { state S { on_entry { for (int i = 0; i < N; i++) raise(new e()); }
          -> Done on e; } final Done; }' 'subgoal g();' 1000000 1000001 'events wait in its queues'

chart null '<state><invoke src="c.scxml"/><invoke src="c.scxml"/></state>'
stops c.scxml 'the chart has 1000 invocations'
chart ecmascript '<datamodel><data id="x" expr="1"/></datamodel><state/>'
runs_away 'fsm behavior c() { from "c.scxml"; }
           sequential behavior g() { spawngoal g(); subgoal c(); }' 'subgoal g();' 'scripts'

# scripted FEW MANY WORDS, which are scripts.
scripted() {
    chart ecmascript "<script>$1</script><state/>"
    expect 0 "$impel" run c.scxml
    chart ecmascript "<script>$2</script><state/>"
    stops c.scxml "$3"
}

scripted 'for (var i = 0; i != 1e6; i++);' 'for (;;);' 'ran for too long'
scripted 'var s = "x".repeat(1e7)' 'var s = "x"; for (;;) s += s' 'too much memory'
scripted '(function f(n) { return n ? f(n - 1) + 1 : 0 })(9000)' '(function f() { return f() + 1 })()' 'callstack limit'

# levels SCRIPT MOST WORDS, where SCRIPT has n for the number.
levels() {
    scripted "var n = $2; $1" "var n = $2 + 1; $1" "$3"
}

levels '(function f(left) { return left ? [left - 1].map(f) : 0 })(n)' 23 'C stack depth limit'
levels 'eval("(".repeat(n) + 1 + ")".repeat(n))' 125 'compiler recursion limit'
levels 'JSON.parse("[".repeat(n) + "]".repeat(n))' 128 'decode recursion limit'
levels 'new RegExp("(".repeat(n) + ")".repeat(n))' 63 'regexp compiler recursion limit'
levels '/^(?:a|b)*$/.test("a".repeat(n))' 448 'regexp executor recursion limit'

things='wme W {} wme Link { Link next; } event E {} String s = "x"; Link chain; int[] a = {0}; int n;'
runs_away "$things" 'with (persistent) mental_act { for (;;) n++; }' 'instructions'
runs_away "$things" 'with (persistent) mental_act { for (;;) this.addWME(new W()); }' '128 MB'
runs_away "$things" 'with (persistent) mental_act { s += s; }' 'String would be longer'
runs_away "$things" 'with (persistent) mental_act { a = new int[a.length * 2]; }' 'array would have'
runs_away "$things" 'with (persistent) mental_act { chain = new Link(chain); }' 'holds more than'
runs_away "$things" 'with (persistent) mental_act { for (;;) this.send(new E()); }' 'events are waiting'
runs_away "$things" 'with (persistent) { wait 1ms; mental_act {
    for (int i = 0; i < 1000; i++) WorkingMemory.addWME("Board", new W()); } }' '1000000 WMEs'
