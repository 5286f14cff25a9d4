"""The installed command, in a real terminal."""

import fcntl
import json
import os
import pty
import re
import select
import signal
import struct
import subprocess
import termios
import time

import pytest

from tests.support import HOOKSIM, hooksim, on
from tests.support.processes import is_alive

NOTIFY, TITLE, CLIPBOARD = "\x1b]777;notify;Hello;World\a", "\x1b]0;Busy\a", "\x1b]52;c;c3RvbGVu\a"


class Terminal:
    def __init__(self, args, temporary, env):
        self._main, self._side = pty.openpty()
        fcntl.ioctl(self._main, termios.TIOCSWINSZ, struct.pack("HHHH", 45, 160, 0, 0))
        self.modes, self.output, self._read_to = termios.tcgetattr(self._main), b"", 0
        self.process = subprocess.Popen(
            [HOOKSIM, *map(str, args)],
            stdin=self._side,
            stdout=self._side,
            stderr=self._side,
            env={**os.environ, "TERM": "xterm-256color", "TMPDIR": str(temporary), "COLUMNS": "", "LINES": "", **env},
            start_new_session=True,
        )

    def press(self, keys, until=None):
        self._read_to = len(self.output)
        os.write(self._main, keys.encode())
        if until:
            self.wait_for(until)

    def wait_for(self, text):
        self._read_until(lambda: text.encode() in re.sub(rb"\x1b\[[\d;]*[mH]", b"", self.output[self._read_to :]))

    def exit_code(self):
        self._read_until(lambda: self.process.poll() is not None)
        while self._read():
            pass
        return self.process.returncode

    @property
    def is_sane(self):
        last = self.output.rpartition(b"\x1b[?1049h")[2]
        return termios.tcgetattr(self._main) == self.modes and b"\x1b[?1049l" in last and b"\x1b[?25h" in last

    def hang_up(self):
        """As when its window is closed. The descriptor stays taken, for `close`."""
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), self._main)
        self.process.send_signal(signal.SIGHUP)
        self.process.send_signal(signal.SIGCONT)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()
            self.process.wait()

    def close(self):
        if self.process.poll() is None:
            self.process.terminate()
            self.exit_code()
        os.close(self._main)
        os.close(self._side)

    def _read_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline, self.output[-3000:].decode(errors="replace")
            self._read()

    def _read(self):
        data = os.read(self._main, 1 << 16) if select.select([self._main], [], [], 0.05)[0] else b""
        self.output += data
        return data


@pytest.fixture
def temporary(tmp_path):
    (tmp_path / "tmp").mkdir()
    return tmp_path / "tmp"


@pytest.fixture
def start(project, temporary):
    opened = []

    def start(*args, **env):
        opened.append(Terminal(args, temporary, env))
        return opened[-1]

    yield start
    for terminal in opened:
        terminal.close()


@pytest.fixture
def sequences(project):
    outputs = [{"terminalSequence": NOTIFY + TITLE}, {"terminalSequence": CLIPBOARD}, {"systemMessage": CLIPBOARD}]
    project.write({f"{number}.json": output for number, output in enumerate(outputs)} | {"raw": CLIPBOARD})
    project.hooks(on("UserPromptSubmit", "cat 0.json", "cat 1.json", "cat 2.json", "cat raw >&2; exit 1"))
    project.script("steps: [{user: go}, {claude: Finished}]")


def test_an_allowed_sequence_arrives_once_and_a_forbidden_one_by_no_route(sequences, start):
    terminal = start("ship")
    terminal.wait_for("Run these hooks?")
    terminal.press("y", until="paused before")
    terminal.press("r", until="the session has ended")
    terminal.press("W", until="terminalSequence ignored")
    terminal.press("\t\t", until="STDERR")
    terminal.press("g", until="No hook has a part")
    terminal.press("r", until="the session has ended")
    terminal.press("q")
    assert terminal.exit_code() == 0 and terminal.is_sane
    assert terminal.output.count(NOTIFY.encode()) == 1
    assert b"\x1b]52" not in terminal.output and "␛]52".encode() in terminal.output
    assert re.search(rb"\x1b\[22;0t.*\x1b\]0;Busy\a.*\x1b\[23;0t", terminal.output, re.DOTALL)


def test_a_saved_trace_emits_no_sequence(project, sequences, start, tmp_path):
    hooksim("run", "ship", "--save", tmp_path / "trace.json", cwd=project.folder, check=True)
    terminal = start(tmp_path / "trace.json")
    terminal.wait_for("saved trace")
    terminal.press("r", until="the session has ended")
    terminal.press("q")
    assert terminal.exit_code() == 0 and b"\x1b]777" not in terminal.output and b"\x1b]0;" not in terminal.output


def test_closing_the_terminal_ends_the_app_and_leaves_nothing_behind(project, start, temporary):
    terminal = start("ship", "--trust")
    terminal.wait_for("paused before")
    assert terminal.hang_up() == 129 and not list(temporary.iterdir())


@pytest.mark.parametrize(("ending", "code"), [("q", 0), ("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)])
def test_every_ending_leaves_a_sane_terminal_and_nothing_behind(project, start, temporary, ending, code):
    stubborn = 'trap "" TERM; sleep 600 & echo $$ $! >> "$MARKS"; wait'
    project.hooks(on("SessionStart", stubborn, statusMessage="Taking for ever"))
    terminal = start("ship", "--trust")
    terminal.wait_for("paused before")
    terminal.press(" ", until="Taking for ever")
    assert list(temporary.iterdir())
    if isinstance(ending, str):
        terminal.press(ending)
    else:
        terminal.process.send_signal(ending)
    assert terminal.exit_code() == code and terminal.is_sane and b"Traceback" not in terminal.output
    assert not list(temporary.iterdir())
    assert project.marks() and not any(map(is_alive, project.marks()))


def test_e_opens_the_hook_in_the_editor_and_its_save_replays(project, start):
    project.write({"editor": '#!/bin/sh\nprintf "#!/bin/sh\\nexit 0\\n" > "$1"'})
    terminal = start("ship", "--trust", "--at", "steps.1.tools.1", EDITOR=str(project.folder / "editor"))
    terminal.wait_for("Denied by guard.sh")
    terminal.press("e", until="guard.sh was saved: 1 difference")


def test_at_goes_on_to_the_expectation_that_failed(project, start):
    steps = "steps:\n- user: Go\n- tools: [{Bash: ls, expect: {claude_told: never said}}]\n- claude: All done\n"
    project.write({"wrong.yaml": steps})
    start("wrong.yaml", "--trust", "--at", "steps.1.tools.0").wait_for("never said")


def test_no_color_sends_no_colour(start):
    terminal = start("ship", "--trust", NO_COLOR="1")
    terminal.wait_for("paused before")
    terminal.press("d", until="Denied by guard.sh")
    terminal.press("h", until="All events")
    assert not re.search(rb"\x1b\[(\d+;)*(3[0-8]|4[0-8]|9[0-7])(;\d+)*m", terminal.output)


def test_a_damaged_trace_is_refused_with_its_name(project, start):
    project.write({"cut.json": json.dumps({"format": 1, "hooksim": "1", "entries": []})[:-2]})
    terminal = start("cut.json")
    assert terminal.exit_code() == 2 and b"hooksim: cut.json" in terminal.output and terminal.is_sane


@pytest.mark.parametrize(
    ("args", "said"), [(["ship"], "hooksim run"), (["ship", "--at", "steps.9"], "no step or call")]
)
def test_what_cannot_open_exits_2(project, args, said):
    done = hooksim(*args, cwd=project.folder)
    assert done.returncode == 2 and said in done.stderr
