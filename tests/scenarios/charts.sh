# How charts, teams and reflection are explained, and scenarios of SCXML. Every test in explained/
# fails, and prints NAME.out. With ACCEPT=1, those are first rewritten. Review the difference.
. "$(dirname "$0")/../cli/expect.sh"

for name in charts teams; do
    (cd "$here/explained" && "$impel" test $name.scenario) 2>&1 | sed '/^$/,$d' >out
    [ -z "${ACCEPT:-}" ] || cp out "$here/explained/$name.out"
    diff -u "$here/explained/$name.out" out || exit 1
done

[ "${IMPEL_WITH_DUKTAPE:-1}" = 1 ] || exit 0

cat >door.scxml <<'END'
<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" name="Door" datamodel="ecmascript">
  <datamodel><data id="code" src="code.json"/><data id="tries" expr="0"/></datamodel>
  <state id="door.shut">
    <transition event="key" cond="++tries &amp;&amp; _event.data.code == code.value" target="open"/>
  </state>
  <state id="open"><onentry><log expr="'try ' + tries"/></onentry></state>
</scxml>
END
echo '{"value": 7}' >code.json
cat >door.scenario <<'END'
load "door.scxml"
test "opens to the right key"
    spawn
    send key.turned {"code": 6}
    expect ignored key.turned within 1 tick
    expect state door.shut
    send key text "{\"code\": 7}"
    expect enter open within 1 tick
    expect log "try 2"
END
expect 0 "$impel" test door.scenario
has out "Every state was entered."
has out "Every transition was taken."

# Explaining runs no script a second time.
echo '    expect state door.shut' >>door.scenario
expect 1 "$impel" test door.scenario
has out "|   chart Door took door.shut -> open"
has out 'for event key with "{\"code\": 7}"'
