# What the pages refer to exists: the file and the heading of each link, and each name of the API.
. "$(dirname "$0")/../cli/expect.sh"
shift

root=$here/../..

anchors_of() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

cat "$root"/include/impel/*.h "$root/CMakeLists.txt" | grep -oiE 'impel_\w+' >names

for page; do
    for link in $(grep -oE '\]\([^):]+\)' "$page" | tr -d '])(' | sort -u); do
        path=${link%#*}
        file=${page%/*}/${path:-${page##*/}}
        case $link in
        *'#'*) anchors_of "$file" | grep -qxF "${link#*#}" ;;
        *) [ -e "$file" ] ;;
        esac || echo "$page: $link"
    done
    grep -oE '`(impel_[a-z_]*[a-z]|IMPEL_[A-Z_]+)\b' "$page" | tr -d '`' | grep -vxF -f names |
        grep -vx impel_trace | sed "s|^|$page: |"
done >out 2>err

last="the references of the manual"
is out ""
