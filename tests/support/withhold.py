"""Runs a command on a kernel that withholds features, as Docker does: withhold.py namespaces,landlock COMMAND…"""

import ctypes
import errno
import os
import struct
import sys

CALLS = {
    "x86_64": {"namespaces": 272, "landlock": 444, "seccomp": 317},
    "aarch64": {"namespaces": 97, "landlock": 444, "seccomp": 277},
}[os.uname().machine]

steps = [(0x20, 0, 0, 0)]
for feature in sys.argv[1].split(","):
    steps += [(0x15, 0, 1, CALLS[feature]), (0x06, 0, 0, 0x50000 | errno.EPERM)]
steps.append((0x06, 0, 0, 0x7FFF0000))
code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == 0
assert libc.prctl(22, 2, struct.pack("HP", len(steps), ctypes.addressof(code)), 0, 0) == 0
os.execvp(sys.argv[2], sys.argv[2:])
