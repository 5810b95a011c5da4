# `impel inspect`, and what `impel run --restore-every-tick` does beyond the cases.
. "$(dirname "$0")/expect.sh"

kept=$here/../saves/camp-1.save

expect 0 "$impel" inspect "$kept"
has out '"name": "Camp"'
has out '"time": 640000,'
has out '"long big": "9007199254740993", "double odd": "NaN"'
has out '"String motto": "snø \"og\" is", "handle prey": "0x66"'

# Texts and a key that are not UTF-8, a NUL, and the least integer.
expect 0 "$impel" inspect "$here/../saves/odd-values.save"
is out '{
  "text": "a\u0000\u0009\n\\\u007f",
  "latin": {"bytes": "e6f8"},
  "ff": ["-9223372036854775808", 9007199254740992, "-Infinity", -0.0, 1.0E300, null, false, {}]
}'

head -c 100 "$kept" >short.save
expect 1 "$impel" inspect short.save
has err 'short.save: the save is cut short'
is out ''
: >empty.save
expect 1 "$impel" inspect empty.save
has err 'the save is empty'
expect 1 "$impel" inspect "$here/../saves/camp.abl"
has err 'this is not an Impel save'
expect 1 "$impel" inspect missing.save
has err "cannot read 'missing.save'"
expect 2 "$impel" inspect short.save empty.save

last='a program from a pipe'
agent 'sequential { wait 1s; mental_act { System.out.println("awake"); } }' |
    "$impel" run /dev/stdin --restore-every-tick >out 2>err || fail "exit status $?"
is out awake

agent '' >idle.abl
expect 2 "$impel" run idle.abl --restore-every-tick --record idle.trace
