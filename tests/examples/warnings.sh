# Every agent of agents/ loads without a warning.
. "$(dirname "$0")/../cli/expect.sh"

for agent in "$here"/../../agents/*.abl "$here"/../../agents/*.scxml; do
    case $agent:$IMPEL_WITH_EXPAT in *.scxml:0) continue ;; esac
    expect 0 "$impel" check "$agent"
    is err ""
done
