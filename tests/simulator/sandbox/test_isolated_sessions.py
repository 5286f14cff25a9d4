"""`--isolate` from a scenario's point of view."""

import socket
import sys

import pytest

from simulator.trace.entries import CallEnded, Fired
from tests.support import on, played, write_files

pytestmark = [pytest.mark.needs("bwrap")] if sys.platform == "linux" else [pytest.mark.skip("bubblewrap is Linux's")]

SCENARIO = """
steps:
  - user: Ship it
  - tools: [{Bash: git status}, {Bash: git push --force}]
"""


def test_a_guard_decides_the_same_but_reaches_neither_a_server_nor_the_home(home, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connect = f'python3 -c "import socket; print(socket.socket().connect_ex({server.getsockname()!r}) == 0)"'
        hooks = on("PreToolUse", "if grep -q -e --force; then echo No force >&2; exit 2; fi")
        hooks |= on("SessionStart", f"{connect}; touch ~/visited")
        write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}})

        def outcome(isolate):
            trace = played(SCENARIO, project=tmp_path, isolate=isolate)
            start = next(fired for fired in trace.of(Fired) if fired.event == "SessionStart")
            verdicts = [call.verdict for call in trace.of(CallEnded)]
            return verdicts, start.runs[0].stdout.strip(), (home / "visited").exists()

        assert outcome(isolate=True) == (["allowed", "denied"], "False", False)
        assert outcome(isolate=False) == (["allowed", "denied"], "True", True)
