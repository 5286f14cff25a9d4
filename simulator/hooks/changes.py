"""Which files in the workspace changed while hooks ran."""

import os
from contextlib import suppress
from pathlib import Path

Snapshot = dict[str, tuple[int, int]]
_CLOCK_SLACK = 0.012  # a file's time is that of the kernel's last tick


def snapshot(root: Path) -> Snapshot:
    found: Snapshot = {}
    folders = [str(root)]
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if not entry.is_dir(follow_symlinks=False):
                    status = entry.stat(follow_symlinks=False)
                    found[entry.path] = status.st_ctime_ns, status.st_size
                elif entry.name not in (".git", "node_modules", ".venv", "__pycache__"):
                    folders.append(entry.path)
    return found


def changed_between(before: Snapshot, after: Snapshot, root: Path, start: float, end: float) -> tuple[str, ...]:
    """Hooks run at once, so a change is put down to each that was running then. A deletion has no time."""
    changed = [path for path, stamp in after.items() if before.get(path) != stamp]
    during = [path for path in changed if start - _CLOCK_SLACK <= after[path][0] / 1e9 <= end]
    names = (os.path.relpath(path, root) for path in (*during, *before.keys() - after.keys()))
    return tuple(sorted(name.encode(errors="replace").decode() for name in names)[:200])
