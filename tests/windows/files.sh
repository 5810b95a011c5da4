# Names, line endings and the replacing of files, which all differ on Windows.
. "$(dirname "$0")/../cli/expect.sh"

mkdir -p "café 日本/types"
printf 'const String WORD = "naïve";\r\n' >"café 日本/types/mots-é.abl"
printf 'include "types/mots-é.abl";\r\n%s\r\n' \
    "$(agent 'mental_act { System.out.println(WORD); }')" >"café 日本/agent.abl"

# Any spelling of a path will do, and the output has the same bytes as elsewhere.
for path in "café 日本/agent.abl" 'café 日本\agent.abl' "Z:$PWD/café 日本/agent.abl" \
    "$(printf %s "//?/Z:$PWD/café 日本/agent.abl" | tr / '\\')"; do
    expect 0 "$impel" run "$path"
    echo naïve | cmp -s - out || fail "the bytes differ"
done
expect 1 "$impel" run 無い.abl
has err "無い.abl: error: cannot read"

# A file is replaced whole, and none that is a source, by whatever name.
echo old >頭.h
expect 0 "$impel" header "café 日本/agent.abl" -o 頭.h
expect 0 "$impel" header "café 日本/agent.abl"
cmp -s out 頭.h || fail "the file differs from the output"
ln "café 日本/agent.abl" link.h
expect 2 "$impel" header "café 日本/agent.abl" -o link.h
expect 1 "$impel" header "café 日本/agent.abl" -o "café 日本"
expect 1 "$impel" header "café 日本/agent.abl" -o nowhere/agent.h
expect 0 "$impel" header "café 日本/agent.abl" -o NUL
[ -z "$(find . -name '*.draft' -o -name NUL)" ] || fail "a file is left"
