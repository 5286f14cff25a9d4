"""Times a session of 50 calls through each interface, in an empty project and in large ones.

python -m benchmarks.repository
"""

import json
import os
import pty
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from benchmarks.timing import HOOKSIM, Cost, cost_of, in_turn, make_project, scratch_folder

CALLS, FILES_IN_A_FOLDER = 50, 50
WITHOUT_NAMESPACES = [sys.executable, str(Path(__file__).parents[1] / "tests/support/withhold.py"), "namespaces"]
LAST_WORDS = "The-last-reply"


def fill(project: Path, start: int, end: int) -> None:
    for folder in (project / f"src/{n // 40}/{n}" for n in range(start // FILES_IN_A_FOLDER, end // FILES_IN_A_FOLDER)):
        folder.mkdir(parents=True)
        for number in range(FILES_IN_A_FOLDER):
            (folder / f"{number}.js").write_text(f"// {folder.name} {number}\n" * 20)


def in_the_app(project: Path, scenario: Path) -> Cost:
    """From the start of the process until the last reply is on its screen."""
    ours, theirs = pty.openpty()
    env = os.environ | {"TERM": "xterm-256color", "COLUMNS": "160", "LINES": "45"}
    command, start = [HOOKSIM, str(scenario), "--trust", "--at", f"steps.{CALLS + 2}"], time.perf_counter()
    with subprocess.Popen(command, cwd=project, env=env, stdin=theirs, stdout=theirs, stderr=theirs) as app:
        os.close(theirs)
        screen = b""
        while LAST_WORDS.upper().encode() not in screen:
            screen = screen[-100:] + os.read(ours, 1 << 16)
        seconds = time.perf_counter() - start
        app.terminate()
        with suppress(OSError):
            while os.read(ours, 1 << 16):
                pass
    os.close(ours)
    return Cost(seconds)


def main() -> None:
    with scratch_folder() as scratch:
        empty, large = make_project(scratch / "empty"), make_project(scratch / "large")
        session, idle = scratch / "session.json", scratch / "idle.json"
        calls = [{"tools": [{"Bash": f"echo {number}"}]} for number in range(CALLS)]
        # The last hook's message is in no script, so it shows only once it has been played.
        said = {"hooks": [{"type": "command", "command": f"echo {LAST_WORDS} | tr a-z A-Z >&2; exit 1"}]}
        files = {".claude/settings.local.json": {"hooks": {"Stop": [said]}}}
        steps = [{"user": "go"}, *calls, {"claude": "Done."}, {"wait": 0}]
        session.write_text(json.dumps({"session": {"permission_mode": "default"}, "files": files, "steps": steps}))
        idle.write_text(json.dumps({"steps": []}))
        fill(large, 0, 60_000)

        def row(title: str, rounds: int, *words: str | Path) -> None:
            costs = in_turn(rounds, *(partial(cost_of, words, project) for project in (empty, large)))
            print(f"| {title} |", " | ".join(f"{cost.seconds:.2f} s" for cost in costs), "|", flush=True)

        print("| Work | No files | 60,000 files |\n| --- | --- | --- |")
        row("`run --json`", 6, HOOKSIM, "run", session, "--json")
        row("The story", 6, HOOKSIM, "run", session)
        row("`run --save`", 6, HOOKSIM, "run", session, "--save", scratch / "trace.json")
        costs = in_turn(4, *(partial(in_the_app, project, session) for project in (empty, large)))
        print("| The app |", " | ".join(f"{cost.seconds:.2f} s" for cost in costs), "|", flush=True)
        row("The story, without namespaces", 1, *WITHOUT_NAMESPACES, HOOKSIM, "run", session)
        row("No calls, without namespaces", 1, *WITHOUT_NAMESPACES, HOOKSIM, "run", idle, "--json")
        fill(large, 60_000, 160_000)
        row("No calls, and 160,000 files", 6, HOOKSIM, "run", idle, "--json")


if __name__ == "__main__":
    main()
