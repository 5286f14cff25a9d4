"""Makes the manual's pictures from the real product, in a scratch home.

python -m tools.pictures
"""

import asyncio
import os
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

from msgspec.structs import replace
from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.pilot import Pilot

from screens.app.application import HookSim
from screens.app.opener import Opener, Opening
from screens.app.picture import picture_of
from screens.cli.running import play_headless
from screens.exports.animation.export import Animator
from screens.exports.animation.film import Film, Frame, spans_of
from screens.exports.animation.svg import as_svg
from screens.library import open_scenario
from screens.story.palette import DARK, colours_of
from simulator.common.atomic import write_atomically
from simulator.session.options import Options
from simulator.trace.entries import Entry, Fired
from tools.guide_files import save_files_of

ROOT = Path(__file__).resolve().parents[1]
DOCS, GUIDES = ROOT / "docs", ROOT / "docs/guides"
# As Claude Code played it, with its own long texts cut: `hooksim verify tour --save FILE`
REAL_TOUR = ROOT / "tools/real_tour.json"
REPORT_COLUMNS = 120
_TERMINAL_TONES = {1: "bad", 2: "good", 3: "warning", 5: "context", 6: "person"}  # by the colour's ANSI number


def animation() -> str | bytes:
    """The tour, as `hooksim export` writes it."""
    trace = play_headless(open_scenario("tour"), Options(track_files=True))
    trace.entries[:] = map(_untimed, trace.entries)
    return Animator(".svg", DARK)(trace.secrets.masked(trace))


def _untimed(entry: Entry) -> Entry:
    """A slow hook's time is shown, so a busy machine would draw another picture."""
    if not isinstance(entry, Fired):
        return entry
    return replace(entry, runs=tuple(replace(run, seconds=0) for run in entry.runs))


async def screenshot(opening: Opening, keys: str, size: tuple[int, int]) -> str:
    """The real app, after these keys."""
    opener = Opener(opening)
    app = HookSim(opener.first_screen)

    async def settle(pilot: Pilot[None]) -> None:
        await pilot.pause()
        while opener.debugger is None or opener.debugger.is_busy:
            await pilot.pause(0.05)
        await pilot.pause(0.3)

    async with app.run_test(size=size) as pilot:
        await settle(pilot)
        for key in keys.split():
            await pilot.press(key)
            await settle(pilot)
        return picture_of(app)


def report(command: str) -> str:
    """What a command prints in a terminal."""
    terminal = os.environ | {
        "FORCE_COLOR": "1",
        "TTY_INTERACTIVE": "0",
        "TERM": "xterm",
        "COLUMNS": str(REPORT_COLUMNS),
    }
    program = Path(sys.executable).with_name("hooksim")
    printed = subprocess.run([program, command], env=terminal, capture_output=True, text=True).stdout
    rows = [row for row in f"$ hooksim {command}\n{printed}".splitlines() if "━" not in row]  # less the progress bar
    console = Console()
    texts = [text for row in rows for text in Text.from_ansi(row).wrap(console, REPORT_COLUMNS)]
    lines = [spans_of(map(_in_our_colours, text.render(console)), DARK) for text in texts]
    film = Film("hooksim", f"hooksim {command}", REPORT_COLUMNS, colours_of(DARK)["background"], [Frame(lines)])
    return as_svg(film)


def _in_our_colours(segment: Segment) -> Segment:
    """A report leaves the shades to the terminal, and a picture has none."""
    style = segment.style or Style()
    tone = _TERMINAL_TONES.get(style.color.number or 0) if style.color else None
    colour = colours_of(DARK)[tone or ("quiet" if style.dim else "plain")]
    return Segment(segment.text, Style(color=colour, bold=style.bold))


def _playing(name: str, presents: bool = False) -> Opening:
    return Opening(open_scenario(name), Options(track_files=True), is_trusted=True, presents=presents)


def draw_all(project: Path) -> None:
    def draw(file: Path, opening: Opening, keys: str, size: tuple[int, int]) -> None:
        write_atomically(file, asyncio.run(screenshot(opening, keys, size)))

    write_atomically(DOCS / "tour.svg", animation())
    draw(DOCS / "screenshot.svg", _playing("tour"), "r home d", (150, 36))
    draw(GUIDES / "show.svg", _playing("tour", presents=True), "space " * 5, (120, 32))
    draw(GUIDES / "see.svg", Opening(REAL_TOUR), "home d", (120, 28))
    save_files_of(GUIDES / "debug.md", project)
    draw(GUIDES / "debug.svg", _playing("push"), "r home w", (120, 28))
    write_atomically(GUIDES / "test.svg", report("test"))


if __name__ == "__main__":
    for name in ("NO_COLOR", "COLORFGBG", "CLAUDE_CONFIG_DIR", "XDG_STATE_HOME"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as scratch:
        home, project = Path(scratch, "home"), Path(scratch, "shop")
        home.mkdir()
        (project / ".claude").mkdir(parents=True)
        os.environ.update(HOME=str(home), HOOKSIM_MANAGED_DIR=str(home))
        with chdir(project):
            draw_all(project)
