# Sourced by the scripts that set a machine up, which have set `root` to the repository.

build=${IMPEL_BUILD_DIR:-$root/build}
jobs=$(getconf _NPROCESSORS_ONLN)

as_root() {
    if [ "$(id -u)" = 0 ]; then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo. As root, run: $*" >&2
        exit 1
    fi
}

# Installs those of the Debian packages that are missing.
need() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu. Going on as if these were installed: $*" >&2
        return
    fi
    missing=
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q ' installed$' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing$missing" >&2
    # One broken source fails the update, but need not keep these packages away.
    as_root apt-get update -qq >&2 || true
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends $missing >&2
}

need_to_build() {
    need build-essential cmake pkg-config libuv1-dev libcjson-dev libexpat1-dev duktape-dev \
        libsdl2-dev "$@"
}

# build_impel [TARGET]. It talks on standard error, to leave the output to what is run next.
build_impel() {
    cmake -S "$root" -B "$build" >&2
    cmake --build "$build" --parallel "$jobs" ${1:+--target "$1"} >&2
}
