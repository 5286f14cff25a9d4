"""The picker: the project's scenarios, the bundled ones, and the project's recent real sessions."""

import os
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len, set_cell_size
from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding

from screens import library
from screens.app import keys
from screens.app.views.dialog import SCROLLING, ListAndPage
from screens.app.views.screen import View
from screens.app.views.waiting import in_the_background
from screens.app.widgets.bar import Bar, KeyBar
from screens.app.widgets.menu import Menu
from screens.app.widgets.page_view import PageView
from screens.story.blocks import GAP, Page, Spread, heading, line, words
from screens.text import short_path
from simulator.common.errors import InputError
from simulator.common.wording import as_typed
from simulator.scenario.load import load_scenario
from simulator.scenario.scenario import Scenario
from simulator.workspace.project import find_project

MAX_SESSIONS = 12
MAX_NAME = 40
MAX_OUTLINE = 60
MAX_PREVIEWED_BYTES = 300_000
_FIRST = {"tour": "new here? start with this", "everyday": "an ordinary session, against this project's hooks"}
_WITHOUT_A_PREVIEW = {
    "scenario": "A long scenario.",
    "record": "A real session of yours, as it happened. Nothing runs, until y replays it under today's policy.",
    "totals": "Each hook's runs, refusals, failures, time and context, with a jump to its worst run. Nothing runs.",
}


class PickerItem(Struct, frozen=True):
    file: Path
    name: str
    remark: str = ""
    kind: Literal["scenario", "record", "totals"] = "scenario"


class PickerScreen(View[None]):
    BLANK = True
    BINDINGS = [
        *keys.bindings(keys.EVERYWHERE),
        Binding("space,right", "open"),
        *SCROLLING,
    ]

    def __init__(
        self,
        project: Path | None,
        play: Callable[[Scenario], Awaitable[None]],
        open_sessions: Callable[[Path | None], Awaitable[None]],
    ) -> None:
        """`open_sessions` is given a transcript, or None for the totals of them all."""
        super().__init__()
        self._open_sessions = open_sessions
        self._project, self._play = project or find_project(Path.cwd()), play
        self._rows: list[PickerItem | Text] = []
        self._is_opening = False

    def compose(self) -> ComposeResult:
        yield Bar(id="header")
        yield ListAndPage()
        yield KeyBar(
            ("↑↓", "Choose", "open"), ("enter", "Open", "open"), ("?", "Help", "app.help"), ("q", "Quit", "app.quit")
        )

    def on_mount(self) -> None:
        title = words(("hooksim", "accent.bold"), ("  a scripted Claude Code session, with your real hooks", "quiet"))
        self.query_one(Bar).show(Spread(title, words(self._project.name)))
        folder, bundled = self._project / library.PROJECT_FOLDER, library.bundled()
        own = [
            PickerItem(file, str(file.relative_to(folder).with_suffix("")))
            for file in library.of_project(self._project)
        ]
        names = dict.fromkeys([*(name for name in _FIRST if name in bundled), *bundled])
        none = line(("None yet. `hooksim init` drafts some for your hooks.", "faint"))
        self._rows = [
            heading("This project", library.PROJECT_FOLDER),
            *own,
            *([] if own else [none]),
            GAP,
            heading("Bundled"),
        ]
        self._rows += [PickerItem(bundled[name], name, _FIRST.get(name, "")) for name in names]
        self._fill()
        self.call_after_refresh(lambda: self.run_worker(self._complete()))

    def on_menu_highlighted(self) -> None:
        self.call_after_refresh(self._preview)

    @on(Menu.Selected)
    def action_open(self) -> None:
        if (offer := self._offer()) and not self._is_opening:
            self._is_opening = True
            self.app.run_worker(self._open(offer))

    @property
    def _is_closing(self) -> bool:
        """A screen loses its widgets before its workers and callbacks are cancelled."""
        return not self.query(Menu) or not self.query(PageView)

    def _offer(self) -> PickerItem | None:
        if self._is_closing:
            return None
        row = self._rows[self.query_one(Menu).highlighted or 0]
        return row if isinstance(row, PickerItem) else None

    def _fill(self) -> None:
        if self._is_closing:
            return
        menu = self.query_one(Menu)
        texts: list[Text] = []
        for _, section in groupby(self._rows, type):
            rows = list(section)
            width = min(max(cell_len(row.name) if isinstance(row, PickerItem) else 0 for row in rows), MAX_NAME)
            texts += [_in_columns(row, width) if isinstance(row, PickerItem) else row for row in rows]
        menu.fill(
            [(text, isinstance(row, PickerItem)) for text, row in zip(texts, self._rows, strict=True)], menu.highlighted
        )

    async def _complete(self) -> None:
        """What takes reading is added once the list is on screen."""
        rows, offers = await in_the_background(lambda: (list(map(_titled, self._rows)), _recent(self._project)))
        recent = heading("Recent sessions", "what really happened")
        totals = PickerItem(self._project, "Totals", "what each hook has cost, over all sessions", "totals")
        self._rows = [*rows, GAP, recent, totals, *offers] if offers else [*rows]
        self._fill()

    def _preview(self) -> None:
        if offer := self._offer():
            self.query_one(PageView).show(_about(offer))

    async def _open(self, offer: PickerItem) -> None:
        page = self.query_one(PageView)
        timer = self.set_timer(0.2, lambda: page.show([words(f"Reading {offer.name}…")]))
        try:
            if offer.kind == "scenario":
                await self._play(await in_the_background(lambda: load_scenario(offer.file)))
            else:
                await self._open_sessions(offer.file if offer.kind == "record" else None)
        except InputError as error:
            page.show([words((f"✗ {short_path(str(error))}", "bad"))])
            self._is_opening = False
        finally:
            timer.stop()


def _in_columns(item: PickerItem, width: int) -> Text:
    return line(set_cell_size(as_typed(item.name, width), width), (f"  {item.remark}", "quiet"))


def _titled(row: PickerItem | Text) -> PickerItem | Text:
    if isinstance(row, PickerItem) and not row.remark:
        with suppress(InputError, OSError):
            if (scenario := _if_short(row.file)) and scenario.name != row.file.stem:
                return replace(row, remark=scenario.name)
    return row


def _if_short(file: Path) -> Scenario | None:
    return load_scenario(file) if os.path.getsize(file) <= MAX_PREVIEWED_BYTES else None


def _recent(project: Path) -> list[PickerItem]:
    from simulator.sessions.recent import recent_sessions

    return [
        PickerItem(file, title, time.strftime("%d %b %H:%M", time.localtime(ended)), "record")
        for file, ended, title in recent_sessions(project)[:MAX_SESSIONS]
    ]


def _about(offer: PickerItem) -> Page:
    try:
        scenario = _if_short(offer.file) if offer.kind == "scenario" else None
    except (InputError, OSError) as error:
        return [words((f"✗ {short_path(str(error))}", "bad"))]
    if scenario is None:
        about, place = _WITHOUT_A_PREVIEW[offer.kind], short_path(offer.file)
        return [words((offer.name, "plain.bold")), words(about), GAP, words((place, "quiet"))]
    whose = "Brings its own hooks, and runs none of yours" if scenario.is_standalone else "Runs this project's hooks"
    page: Page = [
        words((scenario.name, "plain.bold")),
        *([words(scenario.description.strip())] if scenario.description.strip() else []),
        words((whose, "good")),
        GAP,
    ]
    prompts = {step.place.path for step in scenario.steps if step.user is not None}
    for item in scenario.outline()[:MAX_OUTLINE]:
        is_prompt = item.path in prompts
        page.append(
            line("  " * item.depth, ("❯ " if is_prompt else "● ") + item.text, style="person" if is_prompt else "quiet")
        )
    return page
