"""Times a session of 50 calls through each interface, in an empty project and in large ones.

python -m benchmarks.repository
"""

import json
import os
import pty
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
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

        def rows(rounds: int, jobs: dict[str, Callable[[Path], Cost]]) -> None:
            """Those that are compared with each other are timed in turn."""
            costs = in_turn(rounds, *(partial(job, project) for job in jobs.values() for project in (empty, large)))
            for title, in_empty, in_large in zip(jobs, costs[::2], costs[1::2], strict=True):
                print(f"| {title} | {in_empty.seconds:.2f} s | {in_large.seconds:.2f} s |", flush=True)

        def run(*words: str | Path, wrapper: Sequence[str] = ()) -> Callable[[Path], Cost]:
            return partial(cost_of, [*wrapper, HOOKSIM, "run", *words])

        print("| Work | No files | 60,000 files |\n| --- | --- | --- |")
        interfaces: dict[str, Callable[[Path], Cost]] = {
            "`run --json`": run(session, "--json"),
            "The story": run(session),
            "`run --save`": run(session, "--save", scratch / "trace.json"),
            "The app": partial(in_the_app, scenario=session),
        }
        rows(10, interfaces)
        copies = {
            "The story, without namespaces": run(session, wrapper=WITHOUT_NAMESPACES),
            "No calls, without namespaces": run(idle, "--json", wrapper=WITHOUT_NAMESPACES),
        }
        rows(5, copies)
        fill(large, 60_000, 160_000)
        rows(6, {"No calls, and 160,000 files": run(idle, "--json")})


if __name__ == "__main__":
    main()
