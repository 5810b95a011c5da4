# docs/examples.md shows the examples as they are. A block that opens with ```mermaid FILE is what
# `impel graph` draws, and any other that names a file is a run of its lines, indentation aside.
. "$(dirname "$0")/../cli/expect.sh"

awk '/^```/ { into = NF == 2 ? ++count "." substr($1, 4) "." $2 : ""; next }
     into { print >into }' "$here/../../docs/examples.md"

on_one_line() {
    sed 's/^ *//' "$1" | tr '\n' '~'
}

for block in [0-9]*; do
    file=$here/../../agents/${block#*.*.}
    case $block in
    *.mermaid.*)
        expect 0 "$impel" graph "$file" --format mermaid
        diff -u "$block" out || fail "the page shows another picture"
        ;;
    *)
        expect 0 on_one_line "$file"
        has out "$(on_one_line "$block")"
        ;;
    esac
done
