"""Times hooksim, the real Claude Code and the bare hooks on the same sessions, all inside the sealed sandbox.

python -m benchmarks.sessions
"""

import compileall
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import HOOKSIM, Cost, cost_of, floor, in_turn, make_project
from simulator.common import models, version
from simulator.sandbox.programs import own_python
from simulator.sandbox.seal import sealed
from simulator.verify.program import find_program
from simulator.verify.real.api import ApiServer, Message
from simulator.verify.record import install_release
from simulator.verify.recording import CASE_PATH
from simulator.verify.sides import MODEL_PORT, VARIABLES

ROOT = Path(__file__).resolve().parents[1]


class Sessions:
    """One prompt, and then a Bash call in each reply."""

    def __init__(self, claude: str, folder: Path) -> None:
        self._claude, self._folder, self._project = claude, folder, make_project(folder / "project")
        self._replies: Iterator[Message] = iter(())
        (folder / "home").mkdir()
        self._env = VARIABLES | {"HOME": str(folder / "home"), "PATH": CASE_PATH}
        ApiServer(MODEL_PORT, lambda *_: next(self._replies))

    def simulated(self, calls: int) -> Cost:
        replies = "".join(f"  - tools: [{{Bash: echo {n}, output: '{n}'}}]\n" for n in range(calls))
        file = self._folder / "scenario.yaml"
        session = json.dumps({"mode": "print", "permission_mode": "default"})
        file.write_text(f"session: {session}\nsteps:\n  - user: Count\n{replies}  - claude: Done.\n")
        return cost_of([HOOKSIM, "run", file, "--json"], self._project, self._env)

    def bare(self, calls: int) -> Cost:
        return floor(calls, self._project, self._env)

    def real(self, calls: int) -> Cost:
        uses = (
            {"type": "tool_use", "id": f"toolu_{n}", "name": "Bash", "input": {"command": f"echo {n}"}}
            for n in range(calls)
        )
        self._replies = iter([*(Message([use]) for use in uses), Message([{"type": "text", "text": "Done."}])])
        command = [self._claude, "-p", "Count", f"--model={models.DEFAULT}", "--permission-mode=default"]
        cost = cost_of(command, self._project, self._env)
        if next(self._replies, None):
            raise SystemExit("Claude Code ended before the script did")
        return cost


def measure(claude: str, folder: str) -> None:
    sessions = Sessions(claude, Path(folder))
    print("| Bash calls | Rounds | hooksim | Claude Code | Floor | hooksim's memory |\n" + "| --- " * 6 + "|")
    for calls, rounds in ((1, 24), (300, 12), (3000, 4)):
        jobs = [sessions.simulated, sessions.bare]
        if calls < 1000:
            jobs.append(sessions.real)
        ours, bare, *real = in_turn(rounds, *(partial(job, calls) for job in jobs))
        theirs = f"{real[0].seconds:.3f} s" if real else ""
        cells = (
            f"{calls:,}",
            rounds,
            f"{ours.seconds:.3f} s",
            theirs,
            f"{bare.seconds:.3f} s",
            f"{ours.megabytes:.0f} MB",
        )
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    program = find_program(str(install_release(version.CLAUDE_CODE)), CASE_PATH)
    for package in ("simulator", "screens", "scenarios"):  # as pip does; nothing can be cached from inside
        compileall.compile_dir(ROOT / package, maxlevels=0 if package == "scenarios" else 9, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        start = f"from benchmarks.sessions import measure; measure({os.fspath(program.file)!r}, {folder!r})"
        command = sealed([sys.executable, "-c", start], Path(folder), {*own_python(), *program.needs, ROOT})
        subprocess.run(command, env={}, check=True)


if __name__ == "__main__":
    main()
