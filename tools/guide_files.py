"""The files that a guide tells its reader to save. Its picture and its test both start from them."""

import re
from pathlib import Path

_SAVED = re.compile(r"Save this as `(\S+)`:\n\n```\w+\n(.*?)```", re.DOTALL)


def save_files_of(guide: Path, project: Path) -> None:
    for name, text in _SAVED.findall(guide.read_text()):
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        (project / name).write_text(text)
