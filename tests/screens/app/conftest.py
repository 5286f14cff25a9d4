"""A small real project, and a person who uses the app on it by keys, the mouse and their eyes."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest
from textual.events import Key
from textual.keys import _character_to_key, key_to_character

from screens.app.application import HookSim
from screens.app.opener import Opener, Opening
from screens.app.views.questions import QuestionDialog
from screens.app.views.trust import TrustDialog
from simulator.scenario.load import load_scenario
from simulator.session.options import Options
from tests.support import on, write_files

GUARD = """
    #!/bin/sh
    payload=$(cat)
    echo guard >> "$MARKS"
    case $payload in *--force*) echo "Force pushes are refused" >&2; exit 2 ;; esac
"""
SCENARIO = """
    name: Ship it
    session: {permission_mode: bypassPermissions}
    steps:
      - user: Ship the fix
        caption: The person asks
      - claude: Running the **tests**, then pushing.
        tools:
          - Bash: npm test
            output: 12 passing
          - Bash: git push --force
            caption: Now the dangerous part
      - claude: The push was refused.
      - user: Thanks
      - claude: You are welcome.
"""
HOOKS = {
    "PreToolUse": [
        *on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/hooks/guard.sh', matcher="Bash")["PreToolUse"],
        *on("PreToolUse", "true # secrets", matcher="Read|Edit")["PreToolUse"],
    ],
    **on("SessionStart", "echo The branch main is protected"),
}


class Project:
    def __init__(self, folder, marks):
        self.folder, self._marks, self.scenario = folder, marks, folder / ".claude/scenarios/ship.yaml"
        self.write({"hooks/guard.sh": GUARD})
        self.script(SCENARIO)
        self.hooks(HOOKS)

    def write(self, files):
        write_files(self.folder, files)

    def script(self, text):
        self.write({".claude/scenarios/ship.yaml": text})

    def hooks(self, hooks, **settings):
        self.write({".claude/settings.json": {"hooks": hooks, **settings}})

    def marks(self):
        """A line for each time that a hook has really run."""
        return self._marks.read_text().split() if self._marks.exists() else []


class User:
    def __init__(self, pilot, opener):
        self.pilot, self.app, self._opener = pilot, pilot.app, opener

    @property
    def debugger(self):
        return self._opener.debugger

    @property
    def entry(self):
        return self.debugger.cursor.recording.entries[self.debugger.cursor.position]

    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    def sees(self, pane=None):
        """The text on screen, or in one pane, with its wrapping undone."""
        lines = self.sees_lines(pane) if pane else self.lines()
        return " ".join(" ".join(lines).translate(str.maketrans("│▏", "  ")).split())

    def row(self):
        return next(line for line in self.sees_lines("Transcript") if "▶" in line)

    def sees_lines(self, pane):
        x, y, width, height = self.app.screen.query_one(pane).region
        return [line[x : x + width] for line in self.lines()[y : y + height]]

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    def send(self, *keys):
        """As a terminal does. Pilot's own `press` waits for the whole process to go idle, which takes far longer."""
        for key in keys:
            name = key if len(key) > 1 or key.isalnum() else _character_to_key(key)
            self.app.post_message(Key(name, key if len(key) == 1 else key_to_character(key)))

    async def type(self, text, then="enter"):
        self.send(*text)
        await self.press(then)

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines()) if text in line)
        await self.pilot.click(offset=(line.index(text), y))
        await self.settle()

    async def settle(self):
        """A key may start work, which may open a dialog, which must then be laid out."""
        for _ in range(3):
            await self.pilot.pause(0)
            await self.until(self._is_waiting)
        await self.pilot.pause(0.02)

    async def until(self, condition):
        """A text to appear, or a function to be true."""
        deadline = time.monotonic() + 60
        while not (condition in self.sees() if isinstance(condition, str) else condition()):
            assert self.app.failure is None, self.app.failure
            assert time.monotonic() < deadline, f"waiting for {condition} in {self.app.screen_stack}:\n" + "\n".join(
                self.lines()
            )
            await asyncio.sleep(0.02)

    def _is_waiting(self):
        if any(isinstance(screen, QuestionDialog | TrustDialog) for screen in self.app.screen_stack):
            return self.app.screen.is_mounted
        is_loading = type(self.app.screen).__name__ in ("WaitingScreen", "Screen")
        return not is_loading and not (self.debugger and self.debugger.is_busy)


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "my café"
    made = Project(folder, tmp_path / "marks")
    monkeypatch.setenv("MARKS", str(tmp_path / "marks"))
    for name in ("NO_COLOR", "COLORFGBG", "TMUX", "VISUAL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(folder)
    return made


@pytest.fixture
def open_app(project):
    @asynccontextmanager
    async def open_app(
        subject=..., size=(160, 45), trust=True, present=False, at=None, screen=None, waits=True, **options
    ):
        subject = load_scenario(project.scenario) if subject is ... else subject
        opener = Opener(Opening(subject, Options(track_files=True, **options), trust, present, at))
        app = HookSim((lambda _: screen) if screen else opener.first_screen)
        async with app.run_test(size=size, notifications=True) as pilot:
            user = User(pilot, opener)
            if waits:
                await user.settle()
            yield user
        assert app.failure is None

    return open_app
