#!/bin/sh
# How the command knows a chart, and what --syntax-only checks in one.
. "$(dirname "$0")/expect.sh"

echo '<scxml><final id="end"/></scxml>' >chart.txt
expect 0 "$impel" run chart.txt
is out "final: end"
agent 'succeed_step;' >agent.scxml
expect 0 "$impel" check agent.scxml

for name in missing-chart.abl impel-code.scxml unknown-data-model.scxml; do
    expect 0 "$impel" check --syntax-only "$here/../scxml/errors/$name"
done
echo '<scxml><script src="absent.js"/><state><invoke src="absent.scxml"/></state></scxml>' >lacks.scxml
expect 0 "$impel" check --syntax-only lacks.scxml
expect 1 "$impel" check lacks.scxml

for name in cut-off structure names duplicate-id entity-declaration; do
    cp "$here/../scxml/errors/$name.scxml" .
    expect 1 "$impel" check --syntax-only "$name.scxml"
    is err "$(cat "$here/../scxml/errors/$name.err")"
done

cat >inline.scxml <<'END'
<scxml><state><invoke><content>
  <scxml><state><transition target="nowhere"/></state></scxml>
</content></invoke></state></scxml>
END
expect 1 "$impel" check --syntax-only inline.scxml
has err "inline.scxml:2:37: error:"
