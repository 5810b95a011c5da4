# Patch files beside a program, in `impel check` and `impel graph`.
. "$(dirname "$0")/expect.sh"

cat >door.abl <<'END'
event push, key;
behaving_entity Wall { initial_tree { } }
behaving_entity Door {
    register act creak();
    register act click();
    fsm behavior Swing() { Shut -> Open on push do { act creak(); } state Open; }
    initial_tree { subgoal Swing(); }
}
END
printf '// Known by its content.\npatch Swing { Shut -> Locked on key; state Locked; }\n' >lock.txt
echo 'patch Swing { remove Shut -> Open; remove state Open; Locked -> Shut on key do { act click(); } }' \
    >jam.patch

expect 0 "$impel" check lock.txt door.abl jam.patch
is err ""
expect 0 sh -c 'cat lock.txt | "$0" check door.abl /dev/stdin jam.patch' "$impel"
expect 1 "$impel" check door.abl jam.patch lock.txt
has err "jam.patch:1:55: error: unknown state 'Locked'"

# What is drawn is the last form alone.
for choice in "" --chart=Swing; do
    expect 0 "$impel" graph door.abl lock.txt jam.patch $choice
    [ "$(grep -c Locked out)" = 1 ] || fail "Locked is not drawn once"
    ! grep -q Open out || fail "a state that was removed is drawn"
done
expect 0 "$impel" graph door.abl lock.txt jam.patch --entity Door
has out "act click()"
! grep -q creak out || fail "the act of a row that was removed is drawn"
expect 2 "$impel" graph door.abl lock.txt -o ./lock.txt
expect 2 "$impel" graph -o jam.patch door.abl

expect 1 "$impel" check lock.txt
is err "lock.txt: error: this is a patch; name the program that it changes too"
expect 0 "$impel" check --syntax-only lock.txt
echo 'patch Swing { Shut -> ; }' >broken.patch
expect 1 "$impel" check --syntax-only broken.patch
has err "broken.patch:1:23: error: "
expect 1 "$impel" check door.abl broken.patch
echo 'patch Swign { }' >stray.patch
expect 1 "$impel" check door.abl stray.patch
is err "stray.patch: error: the program has no chart named 'Swign'; did you mean 'Swing'?"

# The word is not reserved.
echo 'patch none() { return null; } wme patch { }' >function.abl
expect 0 "$impel" check door.abl function.abl
