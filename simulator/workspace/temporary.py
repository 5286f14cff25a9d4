"""The temporary folder of one workspace. It is locked while in use, so a later run can sweep up after a killed one."""

import fcntl
import os
import re
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from simulator.common.errors import InputError
from simulator.workspace.disk import listing, remove

_DISPOSABLE = re.compile(r"hooksim-run-[0-9a-f]{8}")


class TemporaryFolder:
    def __init__(self, keep: bool) -> None:
        # Not mkdtemp, whose names can spell the start of a token, such as sk_, and so get a path masked by chance.
        parent = _parent()
        _sweep(parent)
        name = os.urandom(4).hex()
        self.path = parent / f"hooksim-{name}"
        self.path.mkdir(mode=0o700)
        self._lock: int | None = os.open(self.path, os.O_RDONLY)
        with suppress(OSError):  # where folders cannot be locked, none is ever swept
            fcntl.flock(self._lock, fcntl.LOCK_EX)
        if not keep:  # only once it is locked may it bear a name that is swept
            self.path = self.path.rename(parent / f"hooksim-run-{name}")

    def release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
            self._lock = None


def _parent() -> Path:
    """Hooks' scripts could not start from a disk that is mounted `noexec`."""
    usual = tempfile.gettempdir()
    for folder in (usual, "/tmp", "/var/tmp"):
        if os.access(folder, os.W_OK) and not os.statvfs(folder).f_flag & getattr(os, "ST_NOEXEC", 0):
            return Path(folder).resolve()
    raise InputError("programs may not be started from this folder. Set TMPDIR to one that is not `noexec`", usual)


@cache  # once for each process
def _sweep(parent: Path) -> None:
    for entry in listing(str(parent)):
        with suppress(OSError):
            if _DISPOSABLE.fullmatch(entry.name) and entry.stat(follow_symlinks=False).st_uid == os.geteuid():
                folder = os.open(entry.path, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
                try:
                    fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    remove(entry.path)
                finally:
                    os.close(folder)
