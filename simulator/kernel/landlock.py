"""Landlock, which needs no privilege: a process gives up, for itself and its children, all but the places listed."""

import os
import stat
import struct

from simulator.kernel import linux

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _MOVE, _TRUNCATE = 1 << 1, 1 << 2, 1 << 13, 1 << 14
_CHANGE_FOLDER = 0b1_1111_1111_0000  # removing entries, and making them of each kind
_SIGNALS_STAY_INSIDE = 2


def restrict(writable: list[str], readable: list[str] | None) -> None:
    """With no `readable`, all can still be read. Raises OSError where the kernel has no Landlock."""
    version = linux.call("syscall", _CREATE_RULESET, None, 0, 1)
    writing = _WRITE_FILE | _CHANGE_FOLDER | (_MOVE if version >= 2 else 0) | (_TRUNCATE if version >= 3 else 0)
    handled = writing if readable is None else writing | _READ_FILE
    attributes = struct.pack("3Q", handled, 0, _SIGNALS_STAY_INSIDE if version >= 6 else 0)
    ruleset = linux.call("syscall", _CREATE_RULESET, attributes, len(attributes), 0)
    for path in writable:
        _allow(ruleset, path, writing)
    for path in readable or ():
        _allow(ruleset, path, _READ_FILE)
    linux.call("syscall", _RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        place = os.open(path, os.O_PATH | os.O_NOFOLLOW)
    except OSError:
        return
    if not stat.S_ISDIR(os.fstat(place).st_mode):
        rights &= _WRITE_FILE | _READ_FILE | _TRUNCATE
    linux.call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", rights, place), 0)
    os.close(place)
