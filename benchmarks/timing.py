"""What the benchmarks share: a project with trivial hooks, and the timing of whole processes."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle, islice, permutations
from pathlib import Path
from typing import NamedTuple

HOOKSIM = str(Path(sys.executable).with_name("hooksim"))
HOOK = "cat >/dev/null"


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Meanwhile, none of this machine's own settings load."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("CLAUDE_CONFIG_DIR", None)
        for name in ("HOME", "HOOKSIM_MANAGED_DIR"):
            os.environ[name] = tempfile.mkdtemp(dir=scratch)
        yield Path(scratch)


def make_project(folder: Path) -> Path:
    """A hook runs before and after each Bash call."""
    groups = [{"matcher": "Bash", "hooks": [{"type": "command", "command": HOOK}]}]
    (folder / ".claude").mkdir(parents=True)
    (folder / ".claude/settings.json").write_text(json.dumps({"hooks": {"PreToolUse": groups, "PostToolUse": groups}}))
    return folder


def cost_of(command: Sequence[str | Path], cwd: Path, env: Mapping[str, str] | None = None) -> Cost:
    """From the start of the process to its end, with its peak memory."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=cwd, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)


def floor(calls: int, cwd: Path, env: Mapping[str, str] | None = None) -> Cost:
    """Only spawning the hooks of this many calls, one after another. A locale alone makes a hook a tenth slower."""
    start = time.perf_counter()
    for _ in range(2 * calls):
        subprocess.run(["/bin/sh", "-c", HOOK], input=b"x" * 600, capture_output=True, check=True, cwd=cwd, env=env)
    return Cost(time.perf_counter() - start)


def in_turn(rounds: int, *jobs: Callable[[], Cost]) -> list[Cost]:
    """The median time and the greatest memory of each.

    They alternate, in every order, so that a busy moment, or what one leaves behind it, hits all alike.
    """
    for job in jobs:  # warms the caches
        job()
    results: list[list[Cost]] = [[] for _ in jobs]
    for order in islice(cycle(permutations(range(len(jobs)))), rounds):
        for index in order:
            results[index].append(jobs[index]())
    return [
        Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for costs in results
    ]
