# Each NAME.scenario here prints NAME.out, errors included, and exits with 1 if that has a FAIL.
# Explanations are left out: command.sh and docs.sh look at those. With ACCEPT=1, each NAME.out is
# first rewritten with what was printed. Review the difference.
. "$(dirname "$0")/../cli/expect.sh"

for path in "$here"/*.scenario; do
    name=$(basename "$path" .scenario)
    (cd "$here" && "$impel" test "$name.scenario") >all 2>&1
    status=$?
    grep -v '^     |' all >out
    [ -z "${ACCEPT:-}" ] || cp out "$here/$name.out"
    diff -u "$here/$name.out" out || exit 1
    if grep -q '^FAIL' out; then wanted=1; else wanted=0; fi
    [ $status = $wanted ] || { echo "$name: exit status $status, not $wanted"; exit 1; }
done
