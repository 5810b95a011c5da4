#!/bin/sh
# usage: header.sh IMPEL GAME CC [CXX], where GAME is header/game.c as the build compiled it.
. "$(dirname "$0")/expect.sh"

game=$2
cc=$3
cxx=${4:-}
cp "$here"/header/* .

expect 0 "$game" game.abl
is out "$(cat game.out)"

# compiles STATUS FILE FLAG...: as C and as C++. Warnings count only if the flags say so.
compiles() {
    verdict=$1
    shift
    expect "$verdict" "$cc" -std=gnu11 -fsyntax-only -I"$here/../../include" "$@"
    [ -z "$cxx" ] ||
        expect "$verdict" "$cxx" -x c++ -std=gnu++11 -fsyntax-only -I"$here/../../include" "$@"
}

strict="-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror"

expect 0 "$impel" header game.abl -o game.h
is out ""
compiles 0 game.c $strict
expect 0 "$impel" header "$here/header/game.abl"
is out "$(cat game.h)"

# Any names compile, and two programs' headers can be used together.
expect 0 "$impel" header names.abl --output=names.h
expect 0 "$impel" header game.abl --prefix other -o other.h
printf '#include <%s.h>\n' errno stdio >all.c
printf '#include "%s.h"\n' names names other >>all.c
echo 'other_Point origin;' >>all.c
compiles 0 all.c $strict

# drifted EDIT: changes game.abl behind the game's back.
drifted() {
    sed "$1" game.abl >drifted.abl
    expect 0 "$impel" header drifted.abl -o game.h
}

drifted 's/reload()/reload(int rounds)/; s/^ *act reload.*/act reload(6);/'
compiles 1 game.c
has err abl_reload
drifted 's/aim(Point at, Enemy target)/aim(Enemy target, Point at)/; s/aim(enemy.at, enemy)/aim(enemy, enemy.at)/'
compiles 1 game.c
has err abl_aim
drifted 's/event Ping {}/event Ping { int n; }/'
compiles 1 game.c
has err abl_Ping_send
drifted ''
compiles 1 game.c -fpack-struct
has err "natural layout"

# A game that was not rebuilt finds out when it spawns the agent, or else the act fails.
drifted 's/aim(Point at, Enemy target)/aim(Point at, WME target)/'
expect 1 "$game" drifted.abl
has err "Point, Enemy"
drifted 's/fire(int rounds) with/fire(long rounds) with/'
expect 0 "$game" drifted.abl
is out "$(head -n 1 game.out)"

# Nothing is overwritten by mistake.
echo 'wme {' >broken.abl
echo kept >kept.h
expect 1 "$impel" header broken.abl -o kept.h
is kept.h kept
expect 2 "$impel" header -o game.abl names.abl
is game.abl "$(cat "$here/header/game.abl")"
expect 1 "$impel" header game.abl -o missing/game.h
has err "cannot write 'missing/game.h'"
for prefix in 1st a-b _x impel; do
    expect 2 "$impel" header game.abl --prefix $prefix
done
