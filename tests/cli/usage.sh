#!/bin/sh
# Commands, options, help and exit statuses.
. "$(dirname "$0")/expect.sh"

agent 'with (persistent) mental_act { System.out.println(System.currentTimeMillis()); }' >clock.abl
agent 'mental_act { System.out.println(Math.random()); }' >dice.abl
agent 'subgoal undeclared();' >wrong.abl

refused() {
    complaint=$1
    shift
    expect 2 "$impel" "$@"
    is out ""
    has err "$complaint"
}

expect 0 "$impel" --version
is out "impel $2"
expect 0 "$impel" --help
is err ""
mv out overview
for command in check run header; do
    has overview "  $command "
    expect 0 "$impel" $command missing.abl --help
    has out "usage: impel $command"
    refused "no file was given" $command
    refused "unknown option '--colour'" $command --colour=red clock.abl
done

refused "usage: impel COMMAND"
refused "unknown command 'walk'" walk clock.abl
refused "expected a command before '--seed'" --seed 1 run clock.abl
refused "unknown option '--ticks'" check --ticks 1 clock.abl
refused "'--syntax-only' takes no value" check --syntax-only=yes clock.abl
refused "'--ticks' needs a value" run clock.abl --ticks
refused "'--ticks' needs a value" run clock.abl --ticks=
refused "'-o' needs a value" header clock.abl -o
for number in ten -1 +1 ' 1' 1.5 0x10 18446744073709551616; do
    refused "not '$number'" run clock.abl --seed "$number"
done

# Options go anywhere, in either form, and the last of a kind wins.
expect 0 "$impel" run --ticks 9 clock.abl --ticks=2
is out "0
16"
is err ""
expect 0 "$impel" run clock.abl --ticks 0
is out ""
cp clock.abl ./--help
expect 0 "$impel" run --ticks 1 -- --help
is out 0

expect 0 "$impel" run dice.abl --seed 18446744073709551615
mv out drawn
expect 0 "$impel" run dice.abl --seed 18446744073709551615
is out "$(cat drawn)"
expect 0 "$impel" run dice.abl --seed 7
! cmp -s out drawn || fail "another seed gave the same number"

expect 0 "$impel" check --syntax-only wrong.abl
is err ""
for command in check run header; do
    expect 1 "$impel" $command wrong.abl
    is out ""
    has err "wrong.abl:1:48: error:"
done

echo 'wme Lonely { int n; }' >types.abl
expect 0 "$impel" check types.abl
expect 1 "$impel" run types.abl
has err "no behaving_entity"

if [ -w /dev/full ]; then
    for arguments in --help "run clock.abl --ticks 1000000000" "header types.abl"; do
        expect 1 sh -c "\"\$0\" $arguments >/dev/full" "$impel"
        has err "cannot write to standard output"
    done
fi
