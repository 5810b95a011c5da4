# The example in docs/scenarios.md prints what the page says.
. "$(dirname "$0")/../cli/expect.sh"

block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$here/../../docs/scenarios.md" | sed '1d;$d'
}

block abl >guard.abl
block scenario >guard.scenario
expect 1 "$impel" test guard.scenario
block output | diff -u - out || fail "the page shows something else"
is err ""
