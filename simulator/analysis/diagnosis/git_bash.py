"""On Windows, Claude Code gives a hook's command to Git Bash, which has programs and folders of its own."""

import os
import shutil
from pathlib import Path


def may_find(program: str, path: str) -> bool:
    """True also where that cannot be known: without Git Bash the shell is PowerShell, with all its commands."""
    folders = _program_folders()
    if not folders or program.startswith("/"):
        return True
    folders += path.split(os.pathsep)
    is_a_script = any(os.path.isfile(os.path.join(folder, program)) for folder in folders)  # Bash needs no suffix
    return is_a_script or bool(shutil.which(program, path=os.pathsep.join(folders)))


def may_find_file(word: str, path: Path) -> bool:
    """Where Windows has no such file. Git Bash adds .exe, and has its own /bin, /usr and /tmp."""
    return word.startswith("/") or os.path.isfile(f"{path}.exe")


def _program_folders() -> list[str]:
    known = Path(os.environ.get("CLAUDE_CODE_GIT_BASH_PATH") or shutil.which("git") or "")
    tops = [folder for folder in known.parents if os.path.isfile(folder / "usr/bin/bash.exe")]
    return [str(top / name) for top in tops[:1] for name in ("usr/bin", "mingw64/bin", "clangarm64/bin")]
