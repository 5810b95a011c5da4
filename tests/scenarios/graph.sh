# `impel graph`. Each NAME.dot and NAME.mmd in graphs/ is what it draws of all.abl. With ACCEPT=1,
# those are first rewritten: look at their pictures.
. "$(dirname "$0")/../cli/expect.sh"

cp "$here/graphs/all.abl" .

# Graphviz, if it is here, must take the file without a word.
renders() {
    if command -v dot >/dev/null; then
        expect 0 dot -Tsvg "$1"
        is err ""
    fi
}

for choice in chart=work entity=Worker; do
    for name in "${choice#*=}.dot" "${choice#*=}.mmd"; do
        expect 0 "$impel" graph all.abl "--$choice" -o "$name"
        [ -z "${ACCEPT:-}" ] || cp "$name" "$here/graphs"
        diff -u "$here/graphs/$name" "$name" || exit 1
    done
    renders "${choice#*=}.dot"
done

# The default is the only chart, or else the only entity.
expect 0 "$impel" graph all.abl --format mermaid
is out "$(cat work.mmd)"
agent 'wait;' >plain.abl
expect 0 "$impel" graph plain.abl
has out initial_tree
echo 'behaving_entity Other { initial_tree { } }' >other.abl
expect 1 "$impel" graph plain.abl other.abl
has err "--entity Other"
expect 1 "$impel" graph all.abl --chart wrok
has err "there is no chart 'wrok'"
has err "--chart work"
expect 1 "$impel" graph all.abl --entity Nobody
echo 'wme Light {}' >types.abl
expect 1 "$impel" graph types.abl
has err "nothing to draw"
expect 2 "$impel" graph all.abl --format svg
expect 2 "$impel" graph all.abl --chart work --entity Worker

# No name is taken for markup, and charts of one name are drawn side by side.
cat >names.abl <<'END'
behaving_entity Odd {
    fsm behavior live() { "<b>\"&\\N" -> "end" on "a|b"; state "end"; }
    fsm behavior live() { state Second; }
    initial_tree { subgoal live(); }
}
END
expect 0 "$impel" graph names.abl --chart live -o names.dot
has names.dot '&#60;b&#62;&#34;&#38;\\N'
has names.dot Second
renders names.dot
expect 0 "$impel" graph names.abl --chart live --format mermaid
has out '#60;b#62;#34;#38;#92;N'
has out 'a#124;b'

# No source is overwritten, whatever it is called, and no earlier picture by a failure.
cp types.abl included.txt
echo 'include "included.txt";' >including.abl
expect 2 "$impel" graph including.abl plain.abl -o included.txt
is included.txt "$(cat types.abl)"
expect 2 "$impel" graph -o chart.scxml all.abl
expect 1 "$impel" graph all.abl --chart none -o work.dot
is work.dot "$(cat "$here/graphs/work.dot")"
