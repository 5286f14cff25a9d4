"""Times the reading of real sessions: the totals of many, the first screen of a long one, and following one.

python -m benchmarks.records [totals | open | follow]
"""

import argparse
import json
import os
import re
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.app import opened
from benchmarks.timing import HOOKSIM

SAMPLE = next((Path(__file__).resolve().parents[1] / "tests/fixtures/transcripts/every-kind-of-hook").glob("*.jsonl"))
RESULT_BYTES = 40_000  # with it, a line is as long as in public transcripts on average: about 3.5 kB
_ID = re.compile(r'("(?:uuid|id|toolUseID|tool_use_id)": ?"[^"]+)"')


def turns(padding: int) -> Iterator[str]:
    """The recorded turn, with its four calls and eight hook runs, over and over with new ids."""
    lines = [json.loads(line) for line in SAMPLE.read_text().splitlines()]
    output = "a line of what the command printed, with a look at its results\n" * (padding // 63)
    for line in lines:
        if isinstance(response := line.get("toolUseResult"), dict):
            line["message"]["content"][0]["content"] += output
            response["stdout"] = output
    parts = _ID.sub('\\1\0"', "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)).split("\0")
    for number in range(10**9):
        yield f"-{number}".join(parts)


def write_session(file: Path, size: int, source: Iterator[str]) -> None:
    with file.open("w") as stream:
        while size > 0:
            size -= stream.write(next(source))


def time_totals(folder: Path, megabytes: int, padding: int) -> None:
    source = turns(padding)
    for number in range(megabytes // 2):
        write_session(folder / f"{number}.jsonl", 2_000_000, source)
    env = {"PATH": os.environ["PATH"], "HOME": str(folder / "home"), "HOOKSIM_MANAGED_DIR": str(folder / "home")}
    start = time.perf_counter()
    done = subprocess.run(
        [HOOKSIM, "sessions", ".", "--format=json"], cwd=folder, env=env, capture_output=True, check=True
    )
    seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    runs = sum(hook["runs"] for hook in json.loads(done.stdout)["hooks"])
    processes, cpu = 1 + min(os.cpu_count() or 1, 4), usage.ru_utime + usage.ru_stime
    print(f"Totals of {megabytes:,} MB with {runs:,} hook runs: {seconds:.1f} s, {cpu:.1f} s of CPU")
    print(f"Memory: {usage.ru_maxrss / 1024:.0f} MB in the largest of {processes} processes")


def time_opening(folder: Path, padding: int) -> None:
    write_session(folder / "long.jsonl", 100_000_000, turns(padding))
    firsts, before = [], os.times()
    for _ in range(5):
        start = time.perf_counter()
        with opened(folder, "long.jsonl") as terminal:
            terminal.wait_for("Save as test")
            firsts.append(time.perf_counter() - start)
    print(f"First screen of 100 MB: median {statistics.median(firsts):.2f} s, slowest {max(firsts):.2f} s")
    cpu = os.times().children_user + os.times().children_system - before.children_user - before.children_system
    print(f"CPU, with closing the app again: {cpu / len(firsts):.2f} s")
    start = time.perf_counter()
    with opened(folder, "long.jsonl") as terminal:
        terminal.wait_for("paused")
        print(f"All of it read: {time.perf_counter() - start:.1f} s")


def time_following(folder: Path) -> None:
    sessions = folder / "home/.claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(folder.resolve()))
    sessions.mkdir(parents=True)
    (folder / ".claude").mkdir()
    write_session(file := sessions / "live.jsonl", 2_000_000, turns(RESULT_BYTES))
    delays = []
    with opened(folder, "--follow") as terminal, file.open("a") as stream:
        terminal.wait_for("live")
        time.sleep(1.5)
        for number in range(40):
            use = {"type": "tool_use", "id": f"live{number}", "name": "Bash", "input": {"command": f"mark{number}x"}}
            start = time.perf_counter()
            print(
                json.dumps({"type": "assistant", "message": {"id": number, "content": [use]}}), file=stream, flush=True
            )
            terminal.wait_for(f"mark{number}x")
            delays.append(time.perf_counter() - start)
            time.sleep(0.13)
    print(f"A line on screen: median {statistics.median(delays) * 1000:.0f} ms, slowest {max(delays) * 1000:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("which", nargs="?", choices=("totals", "open", "follow"), help="default: all three")
    parser.add_argument("--megabytes", type=int, default=1000, help="for the totals")
    parser.add_argument("--result-bytes", type=int, default=RESULT_BYTES, help="0 gives the densest sessions")
    args = parser.parse_args()
    for which in [args.which] if args.which else ("totals", "open", "follow"):
        with tempfile.TemporaryDirectory() as name:
            if which == "totals":
                time_totals(Path(name), args.megabytes, args.result_bytes)
            elif which == "open":
                time_opening(Path(name), args.result_bytes)
            else:
                time_following(Path(name))


if __name__ == "__main__":
    main()
