# Sourced by the tests of the command, whose first argument is its absolute path. They run in an
# empty folder.
set -u
export LC_ALL=C

impel=$1
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d) && cd "$scratch" || exit 2
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAIL: $last"
    echo "  $1"
    head -n 20 out err | cut -c 1-200
    exit 1
}

# expect STATUS COMMAND...: runs the command, and keeps what it writes in the files `out` and `err`.
expect() {
    expected=$1
    shift
    last=$*
    "$@" >out 2>err </dev/null
    status=$?
    [ $status = "$expected" ] || fail "exit status $status, not $expected"
    ! grep -Eq 'Sanitizer|: runtime error:' err || fail "a sanitizer objects"
}

has() {
    grep -Fq -- "$2" "$1" || fail "$1 lacks: $2"
}

is() {
    [ "$(cat "$1")" = "$2" ] || fail "$1 is not: $2"
}

# agent STEPS: prints a program whose initial tree is STEPS.
agent() {
    printf 'behaving_entity Agent { initial_tree { %s } }\n' "$1"
}
