"""Times the installed app in a real terminal: launch to first screen, and key press to repaint on a long trace.

python -m benchmarks.app [--entries N]
"""

import argparse
import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from screens.cli.running import play_headless
from screens.library import open_scenario
from simulator.session.options import Options
from simulator.trace.entries import Configured
from simulator.trace.file import dump_trace

HOOKSIM = str(Path(sys.executable).with_name("hooksim"))
COLUMNS, LINES = 160, 45
QUIET_SECONDS = 0.15  # without output, after which a repaint is taken to be over
LAUNCHES, PRESSES = 7, 24
KEYS = {
    "step": [" "],
    "step back": ["\x1b[D"],
    "row down": ["\x1b[B"],
    "page down": ["\x1b[6~"],
    "next denial": ["d"],
    "first and last row": ["G", "g"],
    "run to the end": ["r", "g"],
    "switch the view": ["v"],
    "filter": ["f"],
    "inspector tab": ["\t"],
    "next match": ["n"],
    "open or close the /hooks browser": ["h"],
}


class Terminal:
    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def wait_for(self, text: str) -> None:
        output = b""
        while text.encode() not in output:
            if not select.select([self._descriptor], [], [], 120)[0]:
                raise TimeoutError(text)
            output += os.read(self._descriptor, 1 << 16)

    def press(self, keys: str) -> float:
        """The seconds until the last byte of the repaint."""
        start = last = time.perf_counter()
        os.write(self._descriptor, keys.encode())
        while select.select([self._descriptor], [], [], QUIET_SECONDS if last > start else 2)[0]:
            os.read(self._descriptor, 1 << 16)
            last = time.perf_counter()
        return last - start


@contextmanager
def opened(folder: Path, *args: str) -> Iterator[Terminal]:
    main, side = pty.openpty()
    fcntl.ioctl(main, termios.TIOCSWINSZ, struct.pack("HHHH", LINES, COLUMNS, 0, 0))
    env = {"PATH": os.environ["PATH"], "HOME": str(folder / "home"), "HOOKSIM_MANAGED_DIR": str(folder / "home")}
    env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
    with subprocess.Popen([HOOKSIM, *args], stdin=side, stdout=side, stderr=side, cwd=folder, env=env) as process:
        try:
            yield Terminal(main)
        finally:
            process.terminate()
            while process.poll() is None:
                if select.select([main], [], [], 0.05)[0]:
                    os.read(main, 1 << 16)
            os.close(main)
            os.close(side)


def write_long_trace(file: Path, entries: int) -> None:
    """The tour's real entries, over and over."""
    trace = play_headless(open_scenario("tour"), Options())
    turn = [entry for entry in trace.entries if not isinstance(entry, Configured)]
    while len(trace.entries) < entries:
        lap = len(trace.entries)
        trace.entries += [replace(entry, call_id=entry.call_id and f"{entry.call_id}-{lap}") for entry in turn]
    file.write_bytes(dump_trace(trace, masked=False))


def time_launch(folder: Path, name: str, text: str, *args: str, times: int = LAUNCHES) -> None:
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        with opened(folder, *args) as terminal:
            terminal.wait_for(text)
            seconds.append(time.perf_counter() - start)
    report(name, seconds)


def report(name: str, seconds: list[float]) -> None:
    print(f"| {name} | {statistics.median(seconds) * 1000:,.0f} ms | {max(seconds) * 1000:,.0f} ms |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    entries = parser.parse_args().entries
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_long_trace(folder / "long.json", entries)
        print("| | Median | Slowest |\n| --- | --- | --- |")
        time_launch(folder, "Launch to the picker", "BUNDLED")
        time_launch(folder, "Launch to the tour's first screen", "Quit", "tour", "--trust")
        time_launch(folder, "… and to the tour, ready to step", "paused before", "tour", "--trust")
        time_launch(folder, "Launch to the long trace's first screen", "Opening", "long.json")
        time_launch(folder, "… and to the long trace, read and indexed", "saved trace", "long.json", times=3)
        with opened(folder, "long.json") as terminal:
            terminal.wait_for("saved trace")
            time.sleep(1)
            terminal.press("G/push\r")
            terminal.press("g")
            for action, keys in KEYS.items():
                report(
                    f"Key: {action}",
                    [terminal.press(keys[n % len(keys)]) for n in range(PRESSES)],
                )


if __name__ == "__main__":
    main()
