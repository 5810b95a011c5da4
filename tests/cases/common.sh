# Sourced by `run` and `replay`. A case is NAME.abl, or else NAME.scxml, or the files in NAME/ if
# there is a NAME.out beside it.
#
#   // run with: ARGS          a line of the case that gives further arguments
#   <?run with: ARGS?>         likewise, in XML
#   NAME.events                is given with --events, and the configurations are printed
#
# CTest says in IMPEL_WITH_EXPAT and the like what the build lacks. Cases that need it are left out.
set -u
export LC_ALL=C

scratch=$(mktemp -d) || exit 2
trap 'rm -rf "$scratch"' EXIT

absolute() {
    echo "$(cd "$(dirname "$1")" && pwd)/$(basename "$1")"
}

files_of() {
    if [ -d "$1" ]; then
        ls "$1"/*.abl
    elif [ -f "$1.scxml" ] && [ ! -f "$1.abl" ]; then
        echo "$1.scxml"
    else
        echo "$1.abl"
    fi
}

# The list is meant to be split into words.
arguments_of() {
    files_of "$1"
    sed -n -e 's|^// run with: ||p' -e 's|^<?run with: \(.*\)?>|\1|p' $(files_of "$1")
    [ ! -f "$1.events" ] || echo "--events $1.events --configurations"
}

is_beyond_the_build() {
    { [ "${IMPEL_WITH_EXPAT:-1}" = 0 ] && grep -q scxml $(files_of "$1"); } ||
        { [ "${IMPEL_WITH_DUKTAPE:-1}" = 0 ] && grep -qi ecmascript $(files_of "$1"); } ||
        { [ "${IMPEL_WITH_CJSON:-1}" = 0 ] && grep -qs '^[^#]* ' "$1.events"; }
}

all_cases() {
    for name in $(ls | sed -En 's/\.(abl|scxml|out|err)$//p' | sort -u); do
        is_beyond_the_build "$name" || echo "$name"
    done
}

# judge CHECK NAME...: calls CHECK with each name, and fails if one does or there are none.
judge() {
    check=$1
    shift
    failed=0
    for name; do
        "$check" "$name" || { echo "FAIL $name"; failed=$((failed + 1)); }
    done
    echo "$(($# - failed)) passed, $failed failed"
    [ $# -gt 0 ] && [ $failed = 0 ]
}
