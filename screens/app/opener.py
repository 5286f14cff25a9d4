"""Opens the picker, a scenario or a saved trace in the app, and closes what was open before."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field
from textual.screen import Screen

from screens import collector
from screens.app.application import HookSim
from screens.app.views.waiting import WaitingScreen, in_the_background
from simulator.common.errors import InputError
from simulator.session.options import Options

if TYPE_CHECKING:
    from screens.app.model.cursor import Cursor
    from screens.app.model.debugger import Debugger
    from simulator.scenario.scenario import Scenario


class Opening(Struct):
    """What the command line asks for."""

    subject: Scenario | Path | None = None  # a path is a saved trace; without either, the picker
    options: Options = field(default_factory=Options)
    is_trusted: bool = False
    presents: bool = False
    at: str | None = None


class Opener:
    """Screens are imported as they are needed, so that the first one is not kept waiting."""

    def __init__(self, opening: Opening) -> None:
        self._opening = opening
        self.debugger: Debugger | None = None
        self.kept: list[Path] = []  # workspaces, with --keep

    def first_screen(self, app: HookSim) -> Screen[Any]:
        self._app, app.on_close, app.on_pick = app, self._close, self._pick
        subject = self._opening.subject
        if subject is None:
            return self._picker()
        return WaitingScreen(f"Opening {subject.name}…", lambda: self._open_first(subject))

    async def _open_first(self, subject: Scenario | Path) -> None:
        try:
            if isinstance(subject, Path):
                await self._show_trace(await in_the_background(lambda: _read_trace(subject)))
            else:
                await self._play(subject, self._opening.at)
        except InputError as error:
            self._app.crash(error)

    def _picker(self) -> Screen[Any]:
        from screens.app.views.picker import PickerScreen

        return PickerScreen(self._opening.options.project, self._play)

    async def _pick(self) -> None:
        await self._app.close_session()
        await self._replace_screens(self._picker())

    async def _play(self, scenario: Scenario, at: str | None = None) -> None:
        from screens.app.listener import AppListener
        from screens.app.model.cursor import to_place
        from screens.app.model.live import LiveDebugger

        opening, listener = self._opening, AppListener(self._app)
        listener.debugger = live = LiveDebugger(listener, scenario, opening.options, opening.is_trusted)
        self.debugger = live
        live.start(to_place(at) if at else None)
        await self._show(live)

    async def _show_trace(self, cursor: Cursor) -> None:
        from screens.app.listener import AppListener
        from screens.app.model.cursor import to_place
        from screens.app.model.debugger import Debugger

        listener, at = AppListener(self._app), self._opening.at
        listener.debugger = self.debugger = Debugger(listener, cursor)
        if at and not cursor.try_move(to_place(at)):
            raise InputError(f"nothing in this trace was played at {at}")
        await self._show(self.debugger)

    async def _show(self, debugger: Debugger) -> None:
        from screens.app.views.presenter import PresenterScreen
        from screens.app.views.session import SessionScreen

        presenter = [PresenterScreen(debugger)] if self._opening.presents else []
        await self._replace_screens(SessionScreen(debugger), *presenter)
        self._app.set_timer(0.3, _warm_up)

    async def _replace_screens(self, *screens: Screen[Any]) -> None:
        """All at once: a trust question must not come between them, nor unmasked text before a presentation."""
        app = self._app
        with app.batch_update():
            while len(app.screen_stack) > 1:
                app.pop_screen()
            for mounted in [app.push_screen(screen) for screen in screens]:
                await mounted

    async def _close(self) -> None:
        if self.debugger:
            await self.debugger.close()
            self.kept += self.debugger.kept
            self.debugger = None


def _read_trace(file: Path) -> Cursor:
    from screens.app.model.cursor import Cursor
    from screens.app.model.recording import Recording
    from simulator.trace.file import load_trace

    with collector.loading():
        trace = load_trace(file)
        if not trace.entries:
            raise InputError("this trace has no entries", file)
        return Cursor(Recording(trace))


def _warm_up() -> None:
    """So that no key press has to wait for the highlighters."""
    from screens.story.code import warm_up

    warm_up()
    collector.settle()
