#!/usr/bin/env python3
"""Drives an agent through ctypes. usage: guard.py PATH_OF_THE_SHARED_LIBRARY"""
import sys
from ctypes import (CDLL, CFUNCTYPE, POINTER, Structure, Union, byref, c_bool, c_char_p, c_double,
                    c_int, c_int32, c_int64, c_size_t, c_uint32, c_void_p, sizeof)

GUARD = b"""
event Noise { int x; }

behaving_entity Guard {
    register act walk(int x);

    initial_tree {
        with (persistent) sequential {
            int there;
            with (success_test { (Noise x::there) }) wait;
            act walk(there);
            wait 2s;
            act walk(0);
        }
    }
}
"""

OK = SUCCESS = 0
INT = 2
SECOND = 1_000_000


def struct(tag, base=Structure, **fields):
    return type(tag, (base,), {"_fields_": list(fields.items())})


# As in the headers.
Id = struct("Id", slot=c_uint32, generation=c_uint32)
ActId = struct("ActId", slot=c_uint32, generation=c_uint32, epoch=c_uint32)
Value = struct("Value", type=c_int, value=struct("Payload", Union, i=c_int32, d=c_double))
Source = struct("Source", path=c_char_p, text=c_char_p, length=c_size_t)
Act = struct("Act", world=c_void_p, id=ActId, agent=Id, agent_user=c_void_p, name=c_char_p,
             args=POINTER(Value))  # and more, which is not read here
Start = CFUNCTYPE(c_int, POINTER(Act), c_void_p)
Actuator = struct("Actuator", size=c_size_t, name=c_char_p, start=Start, abort=c_void_p,
                  user=c_void_p, instant=c_bool, signature=c_char_p, release=c_void_p)

impel = CDLL(sys.argv[1])
impel.impel_status_text.restype = impel.impel_last_error.restype = c_char_p
impel.impel_now.restype = c_int64
world, guard = c_void_p(), Id()


def check(status):
    if status != OK:
        why = impel.impel_last_error(world) if world else impel.impel_status_text(status)
        sys.exit(why.decode())


@Start
def walk(act, _user):
    print(f"{impel.impel_now(world) // SECOND} s: walk to {act[0].args[0].value.i}")
    return SUCCESS


check(impel.impel_world_create(None, byref(world)))
check(impel.impel_bind_actuator(world, byref(Actuator(sizeof(Actuator), b"walk", walk))))
check(impel.impel_load(world, byref(Source(b"guard.abl", GUARD)), c_size_t(1), None))
check(impel.impel_spawn(world, None, byref(guard)))
for second in range(1, 8):
    if second == 2:
        check(impel.impel_send(world, guard, b"Noise", byref(Value(INT, (12,))), c_size_t(1)))
    check(impel.impel_tick(world, c_int64(SECOND)))
    check(impel.impel_sync(world))
check(impel.impel_world_destroy(world))
