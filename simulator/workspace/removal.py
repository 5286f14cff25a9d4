"""Deletes what hooks leave behind, whatever its permissions, and never through a symlink."""

import os
import stat
from contextlib import suppress


def remove(path: str) -> None:
    try:
        status = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return
    if not stat.S_ISDIR(status.st_mode):
        os.unlink(path)
        return
    folders = [path]
    for folder in folders:
        with suppress(FileNotFoundError):
            os.chmod(folder, 0o700)
            with os.scandir(folder) as entries:
                children = list(entries)
            for child in children:
                if child.is_dir(follow_symlinks=False):
                    folders.append(child.path)
                else:
                    os.unlink(child.path)
    for folder in reversed(folders):
        with suppress(FileNotFoundError):
            os.rmdir(folder)


def discard(path: str) -> None:
    """Remove a temporary folder on the way out, when a second Ctrl-C or a dying hook may still get in the way."""
    try:
        remove(path)
    except OSError:
        remove(path)
    except BaseException:
        remove(path)
        raise
