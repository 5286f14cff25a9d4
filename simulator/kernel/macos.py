"""What macOS offers, and Python has no name for. On other systems, these find nothing and do nothing."""

import os
import sys
from contextlib import suppress
from pathlib import Path

_USER_TEMP_DIR, _USER_CACHE_DIR = 65537, 65538  # for confstr
_CLONE_NOFOLLOW = 1


def user_folders() -> list[Path]:
    """The temporary and cache folders that Apple's tools use whatever TMPDIR says, such as `mktemp` and `git`."""
    folders = []
    for name in (_USER_TEMP_DIR, _USER_CACHE_DIR) if sys.platform == "darwin" else ():
        with suppress(OSError, ValueError):
            if folder := os.confstr(name):
                folders.append(Path(folder))
    return folders


def clone(folder: str, new: str) -> bool:
    """Copy a whole folder in one call, sharing its blocks. Says whether it did: both must lie on one APFS disk."""
    if sys.platform == "darwin":
        import ctypes

        return bool(ctypes.CDLL(None).clonefile(os.fsencode(folder), os.fsencode(new), _CLONE_NOFOLLOW) == 0)
    return False
