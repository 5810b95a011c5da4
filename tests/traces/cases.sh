#!/bin/sh
# usage: cases.sh IMPEL FOLDER [REPLAYING_IMPEL]
#
# Each case in ../cases/FOLDER must replay from its own trace, with that other build if one is given.
. "$(dirname "$0")/../cli/expect.sh"

replayer=${3:-$impel}
folder=$here/../cases/$2
count=0
for name in $(ls "$folder" | sed -En 's/\.(abl|out|err)$//p' | sort -u); do
    rm -f trace
    last="impel run $name"
    (
        cd "$folder" || exit
        if [ -d "$name" ]; then set -- "$name"/*.abl; else set -- "$name.abl"; fi
        # The arguments are meant to be split into words.
        "$impel" run "$@" $(sed -n 's|^// run with: ||p' "$@") --record "$scratch/trace"
    ) >out 2>err
    if [ -f trace ]; then
        expect 0 "$replayer" replay trace
        ! grep -q 'cut short' err || fail "the trace of $name is not whole"
        count=$((count + 1))
    else
        has "$folder/$name.err" "error:"
    fi
done
echo "$count cases replay"
[ $count -gt 0 ]
