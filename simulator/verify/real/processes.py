"""Claude Code's process, and its children. Under a wrapper script, it is not the one that was started."""

import os
import signal
from contextlib import suppress
from pathlib import Path

from simulator.verify.real.launch import RealLaunch


def session_files(launch: RealLaunch) -> list[Path]:
    """Each is named after a process that is still there."""
    files = (Path(launch.env["HOME"]) / ".claude/sessions").glob("*.json")
    return [file for file in files if os.path.exists(f"/proc/{file.stem}/cwd")]


def is_running_a_program(launch: RealLaunch) -> bool:
    """A hook or a command is a child of Claude Code's that leads a session of its own."""
    parents = {file.stem for file in session_files(launch)}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            _, parent, _, session = stat.read_text().rpartition(")")[2].split()[:4]
            if parent in parents and session == stat.parent.name:
                return True
    return False


def terminate(launch: RealLaunch) -> None:
    for file in session_files(launch):
        os.kill(int(file.stem), signal.SIGTERM)
