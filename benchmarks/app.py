"""Times the installed app in a real terminal: launch to first screen, and key press to repaint on a long trace.

python -m benchmarks.app [--entries N] [--keys-only]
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
from collections.abc import Iterator, Sequence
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
    "unfold or fold": ["u"],
    "open or close the /hooks browser": ["h"],
    "open or close the map": ["l"],
}
# Each is timed on a screen that other keys open first, and close afterwards.
INSIDE = {
    "move in the browser": ("h", ["\x1b[B"], "h"),
    "move in the map": ("l", ["\x1b[B"], "l"),
    "list an event's firings, or go back": ("l", ["\r", "\x1b[D"], "l"),
    "next slide": ("gP", [" "], "P"),
}


class Terminal:
    def __init__(self, descriptor: int, pid: int) -> None:
        self._descriptor, self._pid = descriptor, pid

    def cpu_seconds(self) -> float:
        """Of all its threads so far. It is 0 where there is no /proc."""
        return (
            sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{self._pid}/task").glob("*/schedstat")) / 1e9
        )

    def time_keys(self, action: str, keys: list[str]) -> None:
        seconds, cpu = [], []
        for number in range(PRESSES):
            before = self.cpu_seconds()
            seconds.append(self.press(keys[number % len(keys)]))
            if not seconds[-1]:
                print(f"No repaint followed a key for: {action}", file=sys.stderr)
            cpu.append(self.cpu_seconds() - before)
        report(f"Key: {action}", seconds, cpu)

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
            yield Terminal(main, process.pid)
        finally:
            process.terminate()
            while process.poll() is None:
                if select.select([main], [], [], 0.05)[0]:
                    os.read(main, 1 << 16)
            os.close(main)
            os.close(side)


def write_long_trace(file: Path, entries: int) -> None:
    """The tour's real entries, over and over."""
    trace = play_headless(open_scenario("tour"), Options(track_files=True))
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


def time_launches(folder: Path) -> None:
    time_launch(folder, "Launch to the picker", "BUNDLED")
    time_launch(folder, "Launch to the tour's first screen", "Quit", "tour", "--trust")
    time_launch(folder, "… and to the tour, ready to step", "paused before", "tour", "--trust")
    time_launch(folder, "Launch to the long trace's first screen", "Opening", "long.json")
    time_launch(folder, "… and to the long trace, read and indexed", "saved trace", "long.json", times=3)


def report(name: str, seconds: Sequence[float], cpu: Sequence[float] = ()) -> None:
    figures = [
        f"{of(each) * 1000:,.0f} ms" if each else "" for each in (seconds, cpu) for of in (statistics.median, max)
    ]
    print(f"| {name} | {' | '.join(figures)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--keys-only", action="store_true", help="leave out the launches")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_long_trace(folder / "long.json", args.entries)
        print("| | Median | Slowest | Median CPU | Most CPU |\n| --- | --- | --- | --- | --- |")
        if not args.keys_only:
            time_launches(folder)
        with opened(folder, "long.json") as terminal:
            terminal.wait_for("saved trace")
            time.sleep(1)
            for keys_before in ("/", "push", "\r", "g"):
                terminal.press(keys_before)
                time.sleep(0.5)
            for action, keys in KEYS.items():
                terminal.time_keys(action, keys)
            for action, (opening, keys, closing) in INSIDE.items():
                terminal.press(opening)
                terminal.time_keys(action, keys)
                terminal.press(closing)


if __name__ == "__main__":
    main()
