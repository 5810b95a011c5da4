# The manual page has each command and option that the help has, and no others.
. "$(dirname "$0")/expect.sh"

sed 's/\\-/-/g' "$here/../../docs/impel.1" >page

expect 0 "$impel" --help
cp out help
sed -n 's/^  \([a-z][a-z]*\)  .*/\1/p' help >commands
has commands run
sed -n 's/^\.SS impel \([a-z]*\).*/\1/p' page | diff -u commands - || fail "the commands differ"

for command in $(cat commands); do
    "$impel" "$command" --help >>help
done
options_in() {
    grep -o -- '--[a-z][a-z-]*' "$1" | sort -u
}
options_in help >options
options_in page | diff -u options - || fail "the options differ"
