"""Lets hooksim's own process mount overlays, in a namespace that ends with it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from simulator.kernel import linux

_first_users: int | None = None  # the user namespace that the process began in, once it has entered its own


def enter() -> None:
    """Call it before any thread starts. Where the kernel refuses, nothing changes."""
    global _first_users
    with suppress(OSError):
        if sys.platform == "linux" and not is_available() and len(os.listdir("/proc/self/task")) == 1 and _works():
            (effective, _), users = linux.capabilities(), os.stat("/proc/self/ns/user").st_ino
            linux.enter_namespaces(linux.NEW_MOUNTS)
            # A user namespace gives every capability, and hooksim would then read files that its user cannot.
            linux.set_capabilities(effective, linux.capabilities()[1])
            _first_users = users


def is_available() -> bool:
    return _first_users is not None


def entrance() -> list[str]:
    """The command that runs another in this namespace."""
    has_own_users = os.stat("/proc/self/ns/user").st_ino != _first_users
    as_its_user = ["--user", "--preserve-credentials"] if has_own_users else []
    return ["nsenter", f"--target={os.getpid()}", "--mount", *as_its_user]


@contextmanager
def permission() -> Iterator[None]:
    effective, permitted = linux.capabilities()
    linux.set_capabilities(permitted, permitted)
    try:
        yield
    finally:
        linux.set_capabilities(effective, permitted)


def _works() -> bool:
    """Tried in a child first: Ubuntu's AppArmor lets a process into a namespace, and then leaves it no rights there."""
    if (child := os.fork()) == 0:
        try:
            linux.enter_namespaces(linux.NEW_MOUNTS)
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0
