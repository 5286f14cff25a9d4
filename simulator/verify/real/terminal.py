"""A terminal for one interactive `claude`, by way of tmux."""

import json
import os
import re
import shlex
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from simulator.verify.observation import MARKER
from simulator.verify.real import processes
from simulator.verify.real.launch import RealLaunch

# A wider window would get a side panel that shows changed files.
_SIZE = ("-x", "140", "-y", "300")


def _tmux(*arguments: str, text: str = "") -> str:
    command = ["tmux", "-u", "-f", os.devnull, "-S", "/dev/shm/tmux", *arguments]
    return subprocess.run(command, input=text, capture_output=True, errors="replace", check=True).stdout


class TmuxPane:
    def __init__(self, launch: RealLaunch, restart: str, raw: Path) -> None:
        """All that is written to the terminal is appended to `raw`."""
        # With no TMUX variable, Claude Code writes plain sequences, and does not wrap them for tmux.
        variables = [f"{name}={value}" for name, value in {"TERM": "xterm-256color", **launch.env}.items()]
        script = launch.logs / "start.sh"  # tmux would read some characters of an argument as its own
        command = shlex.join(["env", "-i", *variables, *launch.command(restart)])
        script.write_text(f"cd {shlex.quote(str(launch.cwd))} && exec {command}\n")
        start = ("new-session", "-d", "-P", "-F", "#{pane_id} #{pane_pid}", *_SIZE, "sh", str(script))
        watch = (";", "set", "remain-on-exit", "on", ";", "pipe-pane", f"cat >> {shlex.quote(str(raw))}")
        self._pane, self._pid = _tmux(*start, *watch).split()
        self._launch = launch
        self.screen = ""
        self.markers: set[str] = set()

    def watch(self, seconds: float = 0.05) -> None:
        end = time.monotonic() + seconds
        while True:
            time.sleep(0.05)
            self.screen = re.sub(r"\s*\n\s*\n", "\n\n", _tmux("capture-pane", "-t", self._pane, "-p", "-S", "-"))
            self.markers.update(MARKER.findall(self.screen))
            if time.monotonic() >= end:
                break
        (self._launch.logs / "screen.txt").write_text(self.screen)

    def paste(self, text: str) -> None:
        if text:
            _tmux("load-buffer", "-", ";", "paste-buffer", "-t", self._pane, "-r", text=text)
            self.watch(0.3)

    def press(self, *keys: str) -> None:
        _tmux("send-keys", "-t", self._pane, *keys)
        self.watch(0.1)

    def bottom(self) -> str:
        """What is under the last rule across the screen: a question, or the footer.

        A session with a name shows it in one more rule, below a question (commit-and-tag-at-the-terminal).
        """
        screen = re.sub(r"─{40,} .+ ─\s*\Z", "", self.screen)
        return re.split(r"[─▔]{40,}", screen)[-1]

    def status(self) -> str:
        """starting, busy, waiting (for the person), idle or gone."""
        if not os.path.exists(f"/proc/{self._pid}/cwd"):
            return "gone"
        for file in processes.session_files(self._launch):
            with suppress(OSError, ValueError, KeyError):
                return str(json.loads(file.read_bytes())["status"])
        return "starting"
