#!/bin/sh
# Source files as editors and accidents leave them.
. "$(dirname "$0")/expect.sh"

greeting='mental_act { System.out.println("hello"); }'

greets() {
    expect 0 "$impel" run "$1"
    is out hello
    is err ""
}

{ printf '\357\273\277'; agent "$greeting"; } >bom.abl
greets bom.abl
printf '// one\r\nbehaving_entity A {\r\n\tinitial_tree {\r\n\t\t%s\r\n\t}\r\n}' "$greeting" >crlf.abl
greets crlf.abl
{ printf '// caf\351\n/* \377\376 \251 */\n'; agent "$greeting"; } >latin1.abl
greets latin1.abl
agent "$greeting" >'a name with spaces'
greets 'a name with spaces'
expect 0 sh -c 'cat bom.abl | "$0" run /dev/stdin' "$impel"
is out hello

# An error is reported alike in a clean file and an untidy one.
mkdir clean untidy
printf 'const int A = B;\nconst int C = D;\n' >clean/wrong.abl
printf '\357\273\277const int A = B;\r\nconst int C = D;\r\n' >untidy/wrong.abl
expect 1 "$impel" check clean/wrong.abl
has err "clean/wrong.abl:1:15: error:"
has err "clean/wrong.abl:2:15: error:"
sed s/^clean/untidy/ err >clean/err
expect 1 "$impel" check untidy/wrong.abl
is err "$(cat clean/err)"

for command in check "check --syntax-only" run header; do
    expect 1 "$impel" $command missing.abl bom.abl gone.abl
    is out ""
    has err missing.abl
    has err gone.abl
    expect 1 "$impel" $command untidy
    has err untidy
done

: >empty.abl
expect 0 "$impel" check empty.abl
printf 'behaving_entity A {\000\001\377' >binary.abl
expect 1 "$impel" check binary.abl
has err "binary.abl:1:1: error:"

repeated() {
    yes "$1" | head -n "$2" | tr -d '\n'
}

# nested COUNT BEFORE OPENING MIDDLE CLOSING AFTER
nested() {
    agent "$2 $(repeated "$3" "$1") $4 $(repeated "$5" "$1") $6" >nested.abl
}

# Fifty levels work, and 100,000 are one error, even on a small stack.
nests() {
    nested 50 "$@"
    greets nested.abl
    nested 100000 "$@"
    expect 1 sh -c 'ulimit -s 1024 && exec "$0" check nested.abl' "$impel"
    has err "nested.abl:1:"
    [ "$(grep -c ': error:' err)" = 1 ] || fail "more than one error"
    [ "$(wc -c <err)" -lt 2000 ] || fail "the message holds the whole line"
}

nests 'mental_act { System.out.println(' '(' '"hello"' ')' '); }'
nests 'mental_act { if (' '!' 'true) System.out.println("hello"); }' '' ''
nests 'mental_act {' '{' 'System.out.println("hello");' '}' '}'
nests '' 'sequential {' "$greeting" '}' ''
nests '' 'if { (1 < 2) } ' "$greeting" '' ''
nests 'if {' '{' '(1 < 2)' '}' "} $greeting"

cat >functions.abl <<'END'
struct Point { int x; int y; }
register function Point nearest(String kind);
behaving_entity Agent { initial_tree { mental_act { System.out.println(nearest("tree").y); } } }
END
expect 0 "$impel" run functions.abl
is out 0
