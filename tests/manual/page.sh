# Each example on a page does what the page says. How a block is tested depends on its label, and
# one that nothing tests is a failure.
#
#   console             Commands, and all that they print.
#   LANGUAGE NAME       A file for those commands, or for demo/tests/docs.cmake.
#   LANGUAGE DIR/NAME   A quotation from that file of the repository.
#   mermaid DIR/NAME    What `impel graph` draws of it.
#   LANGUAGE            A quotation from a file in this folder, which the other tests here run; or
#                       else, in abl or xml, a program that runs without a warning.
#   ebnf, sh            Not run: grammars, and commands that install, build or need other programs.
. "$(dirname "$0")/../cli/expect.sh"

page=$2
root=$here/../..
PATH=$(dirname "$impel"):$PATH
mkdir blocks build
ln -s "$(dirname "$impel")" build/bin
ln -s "$root/examples" examples
touch out err shown

# quotes BLOCK FILE...: the block is in the files, spacing aside. They may have more where it has an
# empty line or "...".
quotes() {
    awk 'FILENAME == ARGV[1] && (!NF || /\.\.\./) { count++; next }
         { gsub(/ /, "") }
         FILENAME == ARGV[1] { parts[count] = parts[count] $0; next }
         { source = source $0 }
         END { for (i in parts) if (!index(source, parts[i])) exit 1 }' "$@"
}

runs() {
    [ "$language" = xml ] || grep -q behaving_entity "$1" || agent "" >>"$1"
    expect 0 "$impel" run "$1" --ticks 20
    is err ""
}

is_used() {
    grep -Fq "docs/${page##*/}" "$root/demo/tests/docs.cmake" || grep -Fq "$1" shown blocks/*
}

awk '/^ *```/ { into = into ? "" : "blocks/" NR; sub(/ *```/, ""); if (into) print NR, $0 >"labels"
                if ($0 == "console") into = "shown"; next }
     into { print >into }
     END { printf "" >"labels" }' "$page"

while read -r line language name; do
    block=blocks/$line
    last="the example at $page:$line"
    case $language:$name in
    console: | ebnf: | sh:) ;;
    mermaid:*/*)
        expect 0 "$impel" graph "$root/$name" --format mermaid
        diff -u "$block" out || fail "the page shows another picture"
        ;;
    *:*/*) quotes "$block" "$root/$name" || fail "$name has something else" ;;
    *:?*)
        is_used "$name" || fail "no command uses $name"
        cat "$block" >>"$name"
        ;;
    abl: | xml:) quotes "$block" "$here"/* || runs "$block" ;;
    *) quotes "$block" "$here"/* || fail "it is in no file of tests/manual" ;;
    esac
done <labels

sed -n 's/^\$ //p' shown | while IFS= read -r line; do
    printf '$ %s\n' "$line"
    sh -c "$line" 2>&1 </dev/null
done >printed
last="the commands of $page"
diff -u shown printed || fail "the page shows something else"
