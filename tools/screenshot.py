"""Makes the README's picture: the real app, stopped at the tour's refused force push.

python tools/screenshot.py [FILE]
"""

import asyncio
import os
import re
import sys
from pathlib import Path

from textual.pilot import Pilot

from screens.app.application import HookSim
from screens.app.opener import Opener, Opening
from screens.library import open_scenario
from simulator.common.atomic import write_atomically
from simulator.session.options import Options

SIZE = (150, 36)
KEYS = ("r", "home", "d")
FONTS = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace"


async def picture() -> str:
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
        svg = app.export_screenshot(title="hooksim tour", simplify=True)
    # Rich's template fetches a font from the web.
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL).replace("Fira Code, monospace", FONTS)
    return re.sub(r"terminal-\d+", "terminal", svg)


if __name__ == "__main__":
    for name in ("NO_COLOR", "COLORFGBG"):
        os.environ.pop(name, None)
    default = Path(__file__).resolve().parents[1] / "docs/screenshot.svg"
    write_atomically(Path(sys.argv[1]) if sys.argv[1:] else default, asyncio.run(picture()))
