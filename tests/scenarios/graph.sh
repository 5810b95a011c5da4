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

# Times that are constant are shown, and so are the acts that actions issue.
cat >gun.abl <<'END'
event fire, vent;
behaving_entity Gun {
    register act aim();
    register act shoot(int count, int angle);
    register act hiss();
    int heat;
    fsm behavior live() {
        state Ready { on_exit { act aim(); } wait heat; }
        state Hot { wait 1.5s; on vent cooldown heat; }
        Ready -> Hot on fire when (heat + 1000 <= 2000000) cooldown 4s do { act shoot(2, 0); }
    }
    initial_tree { subgoal live(); }
}
END
expect 0 "$impel" graph gun.abl --format mermaid
has out 'do#58; wait")'
has out 'do#58; wait 1500ms<br/>on vent; cooldown")'
has out '"fire when<br/>(heat + 1000 #60;= 2000000);<br/>cooldown 4s"'
expect 0 "$impel" graph gun.abl --entity Gun
has out "leaving Ready"
has out "act shoot(int, int)"
! grep -q hiss out || fail "an act that nothing issues is drawn"

if [ "${IMPEL_WITH_DUKTAPE:-1}" = 1 ]; then
    cat >gun.scxml <<'END'
<scxml xmlns="http://www.w3.org/2005/07/scxml" xmlns:impel="urn:impel" datamodel="ecmascript">
  <impel:declare>register act shoot(); register act hiss();</impel:declare>
  <state id="hot">
    <onentry><if cond="true"><script>act.shoot(); react.hiss();</script></if></onentry>
  </state>
</scxml>
END
    expect 0 "$impel" graph gun.scxml --entity gun
    has out "entering hot"
    ! grep -q hiss out || fail "an act that nothing issues is drawn"
fi

# No source is overwritten, whatever it is called, and no earlier picture by a failure.
cp types.abl included.txt
echo 'include "included.txt";' >including.abl
expect 2 "$impel" graph including.abl plain.abl -o included.txt
is included.txt "$(cat types.abl)"
expect 2 "$impel" graph -o chart.scxml all.abl
expect 1 "$impel" graph all.abl --chart none -o work.dot
is work.dot "$(cat "$here/graphs/work.dot")"
