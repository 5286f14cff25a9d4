"""Linux's calls for namespaces, mounts and capabilities, which Python 3.11 does not have."""

import ctypes
import os
import struct
import sys

NEW_MOUNTS, NEW_IPC, NEW_USERS, NEW_PROCESSES, NEW_NETWORK = 0x20000, 0x8000000, 0x10000000, 0x20000000, 0x40000000
SET_DUMPABLE, DROP_FROM_BOUNDING_SET, SET_CHILD_SUBREAPER, SET_NO_NEW_PRIVILEGES = 4, 24, 36, 38

_HERE = -100  # AT_FDCWD
_OPEN_TREE, _MOVE_MOUNT, _MOUNT_SETATTR = 428, 429, 442  # the same on every processor
_AT_RECURSIVE, _MS_RECURSIVE, _MS_SLAVE, _MNT_DETACH = 0x8000, 0x4000, 0x80000, 2
_CAPABILITY_HEADER = struct.pack("Ii", 0x20080522, 0)
_C_LIBRARY = ctypes.CDLL(None, use_errno=True) if sys.platform == "linux" else None


def call(function: str, *arguments: object) -> int:
    """Call a function of the C library. Raises OSError."""
    converted = [
        ctypes.c_long(a) if isinstance(a, int) else os.fsencode(a) if isinstance(a, str) else a for a in arguments
    ]
    result: int = getattr(_C_LIBRARY, function)(*converted)
    if result == -1:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number))
    return result


def set_process_option(option: int, value: int) -> None:
    call("prctl", option, value, 0, 0, 0)


def enter_namespaces(kinds: int) -> None:
    """Whoever may not make them does so inside a user namespace, keeping their own ids. It needs a single thread."""
    user, group = os.geteuid(), os.getegid()
    try:
        call("unshare", kinds)
    except PermissionError:
        call("unshare", kinds | NEW_USERS)
        for name, text in (("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1")):
            with open(f"/proc/self/{name}", "wb", buffering=0) as file:
                file.write(text.encode())
    call("mount", None, "/", None, _MS_RECURSIVE | _MS_SLAVE, None)  # so that no mount made here shows outside


def mount(kind: str, path: str, options: str = "") -> None:
    call("mount", kind, path, kind, 0, options)


def unmount(path: str) -> None:
    call("umount2", path, _MNT_DETACH)


def mount_overlay(original: str, layer: str, path: str) -> None:
    """Show `original` at `path`. What is changed there goes to `layer`/changes, and the original stays as it is."""
    for name in ("changes", "work"):
        os.makedirs(f"{layer}/{name}", exist_ok=True)
    os.chmod(f"{layer}/changes", os.stat(original).st_mode & 0o777 | 0o700)
    # Descriptors stand for the folders, whose names may hold the commas and colons that divide options.
    folders = [os.open(folder, os.O_PATH) for folder in (original, f"{layer}/changes", f"{layer}/work")]
    lower, upper, work = (f"/proc/thread-self/fd/{folder}" for folder in folders)
    try:
        mount("overlay", path, f"lowerdir={lower},upperdir={upper},workdir={work},userxattr,volatile")
    finally:
        for folder in folders:
            os.close(folder)


def take_view(path: str) -> int:
    """A descriptor for what shows at `path` now, with the mounts below it, to be placed elsewhere."""
    return call("syscall", _OPEN_TREE, _HERE, path, 1 | os.O_CLOEXEC | _AT_RECURSIVE)


def place_view(view: int, path: str) -> None:
    try:
        call("syscall", _MOVE_MOUNT, view, "", _HERE, path, 4)
    finally:
        os.close(view)


def make_read_only(path: str) -> None:
    """With all the mounts below it."""
    call("syscall", _MOUNT_SETATTR, _HERE, path, _AT_RECURSIVE, struct.pack("4Q", 1, 0, 0, 0), 32)


def mount_points() -> set[str]:
    with open("/proc/thread-self/mountinfo", "rb") as table:
        escaped = {line.split()[4] for line in table}
    return {os.fsdecode(path.decode("unicode_escape").encode("latin-1") if b"\\" in path else path) for path in escaped}


def capabilities() -> tuple[int, int]:
    """This thread's, as bits: those in effect, and those that it may put into effect."""
    sets = ctypes.create_string_buffer(24)
    call("capget", _CAPABILITY_HEADER, sets)
    effective, permitted, _, effective_high, permitted_high, _ = struct.unpack("6I", sets.raw)
    return effective | effective_high << 32, permitted | permitted_high << 32


def set_capabilities(effective: int, permitted: int) -> None:
    low = 0xFFFFFFFF
    sets = struct.pack("6I", effective & low, permitted & low, 0, effective >> 32, permitted >> 32, 0)
    call("capset", _CAPABILITY_HEADER, sets)
