# Sourced by the tests of the ways in which a game gets Impel. They run in an empty folder.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
built=${1:+$(cd "$1" && pwd)}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "FAIL: $1" >&2
    exit 1
}

# Shows the output only of a command that fails.
quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" && fail "$*"; }
}

# build_game SOURCE OPTION...: into the folder `game`.
build_game() {
    rm -rf game
    quietly cmake -B game -S "$@"
    quietly cmake --build game --parallel "$(getconf _NPROCESSORS_ONLN)"
}

# play_stealth SOURCE OPTION...
play_stealth() {
    build_game "$@"
    (cd game && quietly ctest --output-on-failure --no-tests=error)
}
