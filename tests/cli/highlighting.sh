# The grammar for editors knows each word in the manual's grammars.
. "$(dirname "$0")/expect.sh"

last="the words of the grammars"
touch out err
cat "$here"/../../docs/*.md |
    awk '/^#/ { within = $0 == "## Grammar" } /^```/ { fenced = !fenced } within && fenced' |
    grep -o '"[a-z_][a-z_]*"' | tr -d '"' | sort -u >words
has words behaving_entity
for word in $(cat words); do
    grep -q "[(:|b]$word[|)(\\]" "$here/../../editors/abl/abl.tmLanguage.json" ||
        fail "'$word' is not highlighted"
done
