"""How commands are given a real session: by its transcript's path or by its id, and perhaps with a debug log."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from simulator.common.errors import InputError
from simulator.session.options import Options
from simulator.trace.trace import Trace

_ID = re.compile(r"[0-9a-f]{8}[0-9a-f-]{0,28}")


def transcript_named(name: str, debug_log: Path | None = None) -> Path | None:
    """None if the name is neither a transcript's nor a session's id. Raises InputError."""
    found = Path(name) if name.endswith(".jsonl") else None
    if found and not os.path.isfile(found):
        raise InputError("there is no such transcript. `hooksim sessions` lists this project's", name)
    if _ID.fullmatch(name) and not os.path.exists(name):
        from simulator.sessions.recent import find_session  # a scenario does without

        if not (found := find_session(name)) and "-" in name:
            raise InputError("Claude Code has kept no session with this id. `hooksim sessions` lists them", name)
    if debug_log and not found:
        raise InputError("--debug-log goes with a real session's transcript or id")
    return found


def open_record(transcript: Path, debug_log: Path | None, options: Options) -> Trace:
    from screens import collector
    from simulator.sessions.record.reader import read_record, todays_configuration

    with collector.loading():
        return read_record(transcript, debug_log, todays_configuration(transcript, options))


def files_of_record(trace: Trace) -> Iterator[tuple[Path, str]]:
    """Those that no output may replace."""
    from simulator.sessions.subagents import files_beside

    if record := trace.record:
        yield Path(record.transcript), "the transcript itself"
        yield from ((file, "a subagent's transcript") for file in files_beside(Path(record.transcript)))
        yield from [(Path(record.debug_log), "the debug log")] if record.debug_log else ()


def names_real_sessions(names: list[str], has_a_ref: bool) -> bool:
    """Whether `compare` is to backtest them. Transcripts that are named one by one beside a REF count as scenarios."""

    def is_a_folder_of_them(name: str) -> bool:
        if not (folder := Path(name)).is_dir():
            return False
        has_scenarios = any(next(folder.rglob(pattern), None) for pattern in ("*.yml", "*.yaml"))
        return next(folder.rglob("*.jsonl"), None) is not None and not (has_a_ref and has_scenarios)

    return bool(names) and all(
        is_a_folder_of_them(name) or (name.endswith(".jsonl") and not has_a_ref) for name in names
    )
