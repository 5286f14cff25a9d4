"""Has the kernel ask hooksim before any process connects to an address. It needs no privilege."""

import ctypes
import errno
import fcntl
import os
import struct

from simulator.kernel import linux

# By processor: its number in a filter, and the numbers of the calls seccomp, connect and sendto.
_PROCESSORS = {"x86_64": (0xC000003E, 317, 42, 44), "aarch64": (0xC00000B7, 277, 203, 206)}
_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_ALLOW, _ASK = 0x7FFF0000, 0x7FC00000
_RECEIVE, _SEND = 0xC0502100, 0xC0182101
_LONGEST_ADDRESS = 128


def ask_before_connecting() -> int:
    """Gives the descriptor on which the questions arrive. Raises OSError where the kernel cannot ask."""
    if os.uname().machine not in _PROCESSORS:
        raise OSError(errno.ENOSYS, "this processor is not known")
    processor, seccomp, connect, sendto = _PROCESSORS[os.uname().machine]
    # A jump gives how many steps to skip if equal, and if not.
    steps = [
        (_LOAD, 0, 0, 4),  # the processor
        (_JUMP_IF_EQUAL, 0, 6, processor),
        (_LOAD, 0, 0, 0),  # the call
        (_JUMP_IF_EQUAL, 3, 0, connect),
        (_JUMP_IF_EQUAL, 0, 3, sendto),
        (_LOAD, 0, 0, 56),  # the length of sendto's address
        (_JUMP_IF_EQUAL, 1, 0, 0),
        (_RETURN, 0, 0, _ASK),
        (_RETURN, 0, 0, _ALLOW),
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
    program = struct.pack("HP", len(steps), ctypes.addressof(code))
    # The flags ask for the descriptor, and leave the processor's speculation as it was.
    return linux.call("syscall", seccomp, 1, 8 | 4, program)


class ConnectRequest:
    """A process waits to connect. Raises OSError if it has gone meanwhile."""

    def __init__(self, questions: int) -> None:
        self._questions, received = questions, bytearray(80)
        fcntl.ioctl(questions, _RECEIVE, received)
        self._id, self.pid, _, number, _, _, *arguments = struct.unpack("QIIiIQ6Q", received)
        is_connect = number == _PROCESSORS[os.uname().machine][2]
        self._pointer, self._length = arguments[1:3] if is_connect else arguments[4:6]

    def address(self) -> bytes:
        """As a `struct sockaddr`. Raises OSError."""
        with open(f"/proc/{self.pid}/mem", "rb", buffering=0) as memory:
            return os.pread(memory.fileno(), min(self._length, _LONGEST_ADDRESS), self._pointer & (1 << 56) - 1)

    def answer(self, may_connect: bool) -> None:
        error, flags = (0, 1) if may_connect else (-errno.ECONNREFUSED, 0)
        fcntl.ioctl(self._questions, _SEND, struct.pack("QqiI", self._id, 0, error, flags))
