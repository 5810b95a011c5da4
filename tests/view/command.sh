#!/bin/sh
# What `impel view` says, and what it does to files. page.mjs tests the page itself.
. "$(dirname "$0")/../cli/expect.sh"

expect_no_page() {
    [ ! -e page.html ] || fail "there is a page"
    [ -z "$(find . -name '*.draft')" ] || fail "a draft is left"
}

# refused STATUS COMPLAINT ARGUMENT...
refused() {
    wanted=$1
    complaint=$2
    shift 2
    expect "$wanted" "$impel" view "$@"
    has err "$complaint"
    expect_no_page
}

# page STATUS TICKS AGENTS ARGUMENT...: checks that a whole page has that many of each.
page() {
    wanted=$1
    counts="$2 $3 </html>"
    shift 3
    expect "$wanted" "$impel" view "$@" -o shown.html
    echo "$(grep -c '\["t",' shown.html) $(grep -c '"is":"agent"' shown.html)" \
        "$(tail -n 1 shown.html)" >counts
    is counts "$counts"
}

told() {
    has err "$1"
    grep '^\["end",' shown.html >summary
    has summary "$1"
}

expect 1 "$impel" run "$here/yard.abl" --ticks 100 --record yard.trace
cp yard.trace original

# Wrong usage, and nothing to show.
refused 2 "say where to write the page" yard.trace
refused 2 "give one trace" yard.trace original -o page.html
refused 2 "'--from 5' is after '--to 4'" yard.trace -o page.html --from 5 --to 4
refused 2 "takes a whole number" yard.trace -o page.html --to -1
refused 2 "'--agent' needs a name" yard.trace -o page.html --agent ,
refused 1 "past the last tick, 99" yard.trace -o page.html --from 100
for name in Cat Gua Guard#2 Guard#0 Guard#01 Guard#; do
    refused 1 "no agent is named '$name'; there are Guard#1, Dog#1" \
        yard.trace -o page.html --agent "Dog,$name"
done
refused 1 "cannot read" missing.trace -o page.html
refused 1 "not an Impel trace" "$here/yard.abl" -o page.html
head -n 1 yard.trace >header.trace
refused 1 "no tick to show" header.trace -o page.html
refused 1 "cannot write 'nowhere/page.html'" yard.trace -o nowhere/page.html
refused 1 "cannot write '.'" yard.trace -o .

# The trace is never overwritten.
ln yard.trace hard.html
ln -s yard.trace soft.html
for name in yard.trace "$scratch/./yard.trace" hard.html soft.html; do
    refused 2 "which is the trace" yard.trace -o "$name"
done
cmp -s yard.trace original || fail "the trace has changed"

# A page is replaced whole or not at all, and through a link.
echo old >old.html
refused 1 "past the last tick" yard.trace -o old.html --from 100
expect 1 sh -c 'trap "" XFSZ; ulimit -f 20; "$0" view yard.trace -o old.html' "$impel"
has err "cannot write 'old.html'"
expect_no_page
is old.html old
ln -s old.html link.html
expect 0 "$impel" view yard.trace -o link.html
[ -L link.html ] || fail "the link is gone"
has old.html "</html>"

# Choosing ticks and agents.
page 0 100 2 yard.trace
is out ""
is err ""
page 0 11 1 yard.trace --from 30 --to 40 --agent Guard#1
is err ""
page 0 10 2 yard.trace --from 90 --to 1000 --agent "Dog, Guard"

agent 'with (persistent) mental_act { }' >long.abl
expect 0 "$impel" run long.abl --ticks 10010 --record long.trace
page 0 10000 1 long.trace
told "ticks 10000 to 10009 are left out; --from 10000 shows the next of them, and --to 10009 all"
page 0 10010 1 long.trace --to 10009
is err ""

for name in A B C D E F G H I J K L M N; do
    agent 'wait;' | sed "s/Agent/$name/"
done >crowd.abl
expect 0 "$impel" run crowd.abl --record crowd.trace
page 0 1 12 crowd.trace
told "2 of 14 agents are left out; --agent M#1 shows that one, and --agent M all of its entity"
page 0 1 13 crowd.trace --agent B,C,D,E,F,G,H,I,J,K,L,M,N

# A trace that goes wrong gives a page up to there.
head -n 21 yard.trace >cut.trace
printf '{"tick":20,"ti' >>cut.trace
page 0 20 2 cut.trace
told "cut short; its last whole tick is 19"

sed '12s/.*/{"tick": oops/' yard.trace >damaged.trace
page 1 10 2 damaged.trace
told "damaged.trace:12: error"
told "the page ends with tick 9"

sed '2,$s/Who goes there/Who is it/' yard.trace >diverging.trace
page 1 27 2 diverging.trace
told "Who is it"
told "the page ends with tick 26"

# Nothing in the records can end their element, and all of the page is UTF-8.
name=$(printf '<!--<script>\377.trace')
cp yard.trace "$name"
page 0 100 2 "$name"
has shown.html "$(printf '"\\u003c!--\\u003cscript>\303\277.trace"')"

# A page explains every agent in every tick. If that left a mark, the replay would diverge.
for source in "$here"/../cases/charts/*.abl "$here"/../cases/team/*.abl "$here"/../cases/meta/*.abl; do
    rm -f case.trace
    "$impel" run "$source" --ticks 20 --record case.trace >/dev/null 2>&1
    [ ! -f case.trace ] || expect 0 "$impel" view case.trace -o case.html
done
