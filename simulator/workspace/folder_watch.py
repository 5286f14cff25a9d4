"""Which paths in a large folder have changed, without looking at the rest."""

import os
from pathlib import Path

from watchfiles._rust_notify import RustNotify  # the public `watch` starts to listen only when it is first asked

PATIENCE_MS = 2000


class FolderWatch:
    """Raises OSError where the system cannot watch so many folders."""

    def __init__(self, folder: Path, scratch: Path) -> None:
        self._marks = scratch / "watch-marks"
        self._marks.mkdir(exist_ok=True)
        self._notify = RustNotify([str(folder), str(self._marks)], False, False, 0, True, True)

    def changed(self) -> set[str]:
        """All since the last call. Changes are reported in order, so once a new mark has been heard, all have."""
        mark, paths = f"{self._marks}/{os.urandom(4).hex()}", set[str]()
        os.close(os.open(mark, os.O_CREAT | os.O_WRONLY))
        while mark not in paths:
            heard = self._notify.watch(0, 0, PATIENCE_MS, None)  # its shortest pause would double a quick hook's time
            if isinstance(heard, str):
                raise TimeoutError("the watch has fallen silent")
            paths.update(path for _, path in heard)
        os.unlink(mark)
        return paths

    def close(self) -> None:
        self._notify.close()
