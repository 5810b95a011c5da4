# The examples of a page do what it says. A block that is labelled with a name, as in
# ```abl guard.abl, is that file; a ```console block is commands and all that they print. A file
# in examples/ must be as it is in the repository.
. "$(dirname "$0")/expect.sh"

page=$2
PATH=$(dirname "$impel"):$PATH
mkdir build examples
ln -s "$(dirname "$impel")" build/bin

awk '/^```/ { into = !into && $1 == "```console" ? "shown" : !into && NF == 2 ? $2 : ""; next }
     into { print >into }' "$page"

sed -n 's/^\$ //p' shown | while IFS= read -r line; do
    printf '$ %s\n' "$line"
    sh -c "$line" 2>&1 </dev/null
done >printed

last="the examples of $page"
touch out err
has shown 'impel '
for file in $(find examples -type f); do
    diff -u "$here/../../$file" "$file" || fail "the page has another $file"
done
diff -u shown printed || fail "the page shows something else"
