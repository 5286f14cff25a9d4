"""Listing and deleting folders that other programs are changing, and running out of room."""

import errno
import os
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from simulator.common.errors import InputError

_UNREADABLE = (PermissionError, FileNotFoundError, NotADirectoryError)
_MANY_FOLDERS, _DELETERS = 64, 12
T = TypeVar("T")


def listing(folder: str | int) -> list[os.DirEntry[str]]:
    """A folder that cannot be read, or has just gone, counts as empty."""
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except _UNREADABLE:
        return []


@contextmanager
def quick_listing(folder: str) -> Iterator[list[os.DirEntry[str]]]:
    """Entries whose `stat` need not walk the whole path again, which is most of a reset. Their `path` is no use."""
    try:
        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    except _UNREADABLE:
        yield []
        return
    try:
        yield listing(descriptor)
    finally:
        os.close(descriptor)


def remove(path: str) -> None:
    """Delete a file or a folder, whatever its permissions, and never through a symlink."""
    try:
        status = os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return
    if not stat.S_ISDIR(status.st_mode):
        os.unlink(path)
        return
    levels = [[path]]
    while levels[-1]:
        levels.append([folder for inner in _for_each(_delete_files_in, levels[-1]) for folder in inner])
    for level in reversed(levels):
        _for_each(_delete_empty_folder, level)


def _delete_files_in(folder: str) -> list[str]:
    """Gives back the folders in it."""
    inner = []
    with suppress(FileNotFoundError):
        os.chmod(folder, 0o700)
        for child in listing(folder):
            if child.is_dir(follow_symlinks=False):
                inner.append(child.path)
            else:
                os.unlink(child.path)
    return inner


def _delete_empty_folder(folder: str) -> None:
    with suppress(FileNotFoundError):
        os.rmdir(folder)


def _for_each(work: Callable[[str], T], folders: list[str]) -> list[T]:
    """Deleting what has reached the disk is mostly waiting, so many folders go several at once."""
    if len(folders) < _MANY_FOLDERS:
        return [work(folder) for folder in folders]
    from concurrent.futures import ThreadPoolExecutor  # most runs do without it

    with ThreadPoolExecutor(_DELETERS) as threads:
        return list(threads.map(work, folders))


def discard(path: str) -> None:
    """Remove a temporary folder on the way out, when a second Ctrl-C or a dying hook may still get in the way."""
    try:
        remove(path)
    except OSError:
        remove(path)
    except BaseException:
        remove(path)
        raise


@contextmanager
def explaining_full_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # tempfile says ENOENT, with no file name, when it could write in none of its folders.
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG) or "No usable temporary" in str(error):
            raise InputError(
                "no room for the workspace. Free some disk space, or set TMPDIR to another disk"
            ) from error
        raise
