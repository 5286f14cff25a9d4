"""Makes the manual's pictures, docs/tour.svg and docs/screenshot.svg.

python tools/pictures.py
"""

import asyncio
import os
from pathlib import Path

from msgspec.structs import replace
from textual.pilot import Pilot

from screens.app.application import HookSim
from screens.app.opener import Opener, Opening
from screens.app.picture import picture_of
from screens.cli.running import play_headless
from screens.exports.animation.export import Animator
from screens.library import open_scenario
from screens.story.palette import DARK
from simulator.common.atomic import write_atomically
from simulator.session.options import Options
from simulator.trace.entries import Entry, Fired

SIZE = (150, 36)
KEYS = ("r", "home", "d")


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


async def screenshot() -> str:
    """The real app, stopped at the tour's refused force push."""
    opener = Opener(Opening(open_scenario("tour"), Options(track_files=True), is_trusted=True))
    app = HookSim(opener.first_screen)

    async def settle(pilot: Pilot[None]) -> None:
        await pilot.pause()
        while opener.debugger is None or opener.debugger.is_busy:
            await pilot.pause(0.05)
        await pilot.pause(0.3)

    async with app.run_test(size=SIZE) as pilot:
        await settle(pilot)
        for key in KEYS:
            await pilot.press(key)
            await settle(pilot)
        return picture_of(app)


if __name__ == "__main__":
    for name in ("NO_COLOR", "COLORFGBG"):
        os.environ.pop(name, None)
    docs = Path(__file__).resolve().parents[1] / "docs"
    write_atomically(docs / "tour.svg", animation())
    write_atomically(docs / "screenshot.svg", asyncio.run(screenshot()))
