# `impel test` as a command: its files, explanations, coverage and JUnit XML.
. "$(dirname "$0")/../cli/expect.sh"

mkdir agents tests
cat >agents/types.abl <<'END'
wme Light { int level; }
END
cat >agents/moth.abl <<'END'
include "types.abl";
behaving_entity Moth {
    register act fly();
    register goal live, rest, babble;
    sequential behavior live() { precondition { (Light level > 100) } act fly(); }
    sequential behavior rest() { wait 1s; }
    sequential behavior babble() {
        with (persistent) mental_act { for (int i = 0; i < 1000; i++) { System.out.println(""); } }
    }
    initial_tree { }
}
END

# scenario FILE LINE...: writes one test of the moth, which is spawned first.
scenario() {
    file=$1
    shift
    printf '%s\n' 'load "../agents/moth.abl"' 'test "moth"' spawn "$@" >"$file"
}

scenario tests/flies.scenario 'set Light level=101' 'start live' 'expect act fly within 1 tick'
scenario tests/rests.scenario 'start rest' 'expect goal rest succeeded within 1s'

expect 2 "$impel" test
expect 2 "$impel" test tests/flies.scenario --junit
expect 0 "$impel" test --help
has out "--junit FILE"

# Sources are relative to the scenario, and a behavior has run if any file ran it, by any path.
expect 0 "$impel" test tests/flies.scenario
has out "agents/moth.abl:6: rest of Moth"
expect 0 "$impel" test tests/flies.scenario "$PWD/tests/rests.scenario"
is out "pass tests/flies.scenario:2: moth
pass $PWD/tests/rests.scenario:2: moth

Behaviors that never ran, 1 of 3:
  agents/moth.abl:7: babble of Moth
2 passed, 0 failed"

# A file that cannot run is a failure, and does not stop the others.
printf '\377\376l\0o\0a\0d\0' >wide.scenario
printf 'load\0\1\2' >binary.scenario
: >empty.scenario
expect 1 "$impel" test absent.scenario tests wide.scenario binary.scenario empty.scenario \
    tests/flies.scenario
has err "absent.scenario: error: cannot read this file: No such file or directory"
has err "tests: error: cannot read this file: Is a directory"
has err "wide.scenario: error: this file is in UTF-16"
has err "binary.scenario: error: this is a binary file"
has err "empty.scenario: error: this is no scenario"
has out "1 passed, 5 failed"

# A byte order mark, CRLF, tabs and a last line with no end change nothing.
printf '\357\273\277version\t1\r\n\r\nload "agents/moth.abl"\r\ntest "a"\r\n\tspawn \r\n' >dos.scenario
printf '\tstart\trest // now\r\n\texpect goal rest running within 1 tick' >>dos.scenario
expect 0 "$impel" test dos.scenario

# A failure is explained by the values that a clause saw, in the tick at fault and not a later one.
scenario tests/dark.scenario 'set Light level=37' 'start live' 'expect act fly within 1s'
expect 1 "$impel" test tests/dark.scenario
grep '^     |.*moth.abl:5' out >why
grep -q 'level > 100.*37' why || fail "the clause and its value are not explained"
scenario tests/early.scenario 'set Light level=101' 'start live' 'start rest' 'advance 2s' \
    'forbid act fly'
expect 1 "$impel" test tests/early.scenario
has out "| Tick 0, at 0 ms"

# What a test cannot record, it cannot forbid.
scenario tests/noisy.scenario 'start babble' 'tick 1001' 'forbid act fly'
expect 1 "$impel" test tests/noisy.scenario
has out "more than 1000000 things"

# The XML is well formed whatever the names and messages hold.
odd=$(printf 'a<&"\001\377.scenario')
printf '%s\n' 'load "agents/moth.abl"' 'test "]]> & \u001b\uFFFF\t\"é\""' spawn \
    'expect print "<\u0001>" within 1 tick' >"$odd"
expect 1 "$impel" test --junit results.xml tests/flies.scenario "$odd" empty.scenario
! grep -q "$(printf '[\001\033]')" out results.xml || fail "a control character got out"
has results.xml '<testsuites tests="3" failures="1" errors="1">'
has results.xml '<testcase name="moth" classname="tests/flies.scenario"'
has results.xml '<testsuite name="a&#60;&#38;&#34;�ÿ.scenario" tests="1" failures="1" errors="0">'
has results.xml '<testcase name="]]&#62; &#38; ��&#9;&#34;é&#34;"'
has results.xml '<error message="empty.scenario: error: '
if command -v xmllint >/dev/null; then
    expect 0 xmllint --noout results.xml
fi

# No input is overwritten, whatever it is called, and even if the scenario has errors.
cp tests/flies.scenario tests/plain
ln -s agents/types.abl symbolic.xml
ln agents/moth.abl hard.xml
scenario tests/wrong.scenario nonsense
before=$(cat agents/* tests/* | cksum)
for output in ./tests/../tests/plain symbolic.xml hard.xml tests/rests.scenario; do
    expect 2 "$impel" test tests/plain --junit $output
    has err "will not write results over '$output'"
done
expect 2 "$impel" test tests/wrong.scenario --junit symbolic.xml
[ "$(cat agents/* tests/* | cksum)" = "$before" ] || fail "an input has changed"

expect 1 "$impel" test tests/flies.scenario --junit absent/results.xml
has err "cannot write 'absent/results.xml'"
has out "1 passed, 0 failed"

# A name is not copied anew for each of its parts, which here would take gigabytes.
scenario tests/dotted.scenario "expect state $(awk 'BEGIN { while (n++ < 100000) printf "a." }')a"
expect 1 "$impel" test tests/dotted.scenario
has err "has no state 'a.a.a."
