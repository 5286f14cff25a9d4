"""Opens the picker, a scenario or a saved trace in the app, and closes what was open before."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field
from textual.screen import Screen

from screens import collector
from screens.app.application import HookSim
from screens.app.model.real_session import RealSession
from screens.app.views.waiting import WaitingScreen, in_the_background
from simulator.common.errors import InputError
from simulator.scenario.scenario import Scenario
from simulator.session.options import Options

if TYPE_CHECKING:
    from screens.app.model.cursor import Cursor
    from screens.app.model.debugger import Debugger
    from simulator.sessions.survey import Survey


class Opening(Struct):
    """What the command line asks for."""

    subject: Scenario | RealSession | Survey | Path | None = None  # a path is a saved trace; with none, the picker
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
        if not isinstance(subject, Scenario | RealSession | Path):
            return self._totals(subject)
        if isinstance(subject, Scenario) and not self._opening.presents:
            return self._screens_for(self._start(subject, self._opening.at))[0]
        message = subject.message if isinstance(subject, RealSession) else f"Opening {subject.name}…"
        return WaitingScreen(message, lambda: self._open_first(subject))

    async def _open_first(self, subject: Scenario | RealSession | Path) -> None:
        try:
            if isinstance(subject, RealSession):
                await self._show_record(subject)
            elif isinstance(subject, Path):
                await self._show_trace(await in_the_background(lambda: _read_trace(subject)))
            else:
                await self._play(subject, self._opening.at)
        except InputError as error:
            self._app.crash(error)

    def _picker(self) -> Screen[Any]:
        from screens.app.views.picker import PickerScreen

        return PickerScreen(self._opening.options.project, self._play, self._open_sessions)

    async def _pick(self) -> None:
        await self._app.close_session()
        await self._replace_screens(self._picker())

    async def _play(self, scenario: Scenario, at: str | None = None) -> None:
        await self._show(self._start(scenario, at))

    def _start(self, scenario: Scenario, at: str | None) -> Debugger:
        from screens.app.listener import AppListener
        from screens.app.model.cursor import to_trouble_at
        from screens.app.model.live import LiveDebugger

        opening, listener = self._opening, AppListener(self._app)
        listener.debugger = live = LiveDebugger(listener, scenario, opening.options, opening.is_trusted)
        self.debugger = live
        live.start(to_trouble_at(at) if at else None)
        return live

    async def _show_trace(self, cursor: Cursor) -> None:
        from screens.app.listener import AppListener
        from screens.app.model.cursor import to_trouble_at
        from screens.app.model.debugger import Debugger

        listener, at = AppListener(self._app), self._opening.at
        listener.debugger = self.debugger = Debugger(listener, cursor)
        if at and not cursor.try_move(to_trouble_at(at)):
            raise InputError(f"nothing in this trace was played at {at}")
        await self._show(self.debugger)

    async def _open_sessions(self, transcript: Path | None) -> None:
        """One real session, or the totals of all the project's. Raises InputError."""
        from simulator.sessions.survey import survey_of_project

        if transcript:
            await self._show_record(RealSession(transcript))
        else:
            survey = await in_the_background(lambda: survey_of_project(self._opening.options))
            await self._replace_screens(self._totals(survey))

    def _totals(self, survey: Survey, chosen: int | None = None) -> Screen[Any]:
        from screens.app.views.totals import TotalsScreen

        async def go_back(row: int | None) -> None:
            await self._app.close_session()
            await self._replace_screens(self._totals(survey, row))

        async def open_record(session: RealSession) -> None:
            try:
                await self._show_record(session, partial(go_back, screen.chosen))
            except InputError as error:
                self._app.notify(str(error), severity="warning")

        screen = TotalsScreen(
            survey, lambda session: self._app.run_worker(open_record(session), exclusive=True), chosen
        )
        return screen

    async def _show_record(self, session: RealSession, go_back: Callable[[], Awaitable[None]] | None = None) -> None:
        from screens.app.listener import AppListener
        from screens.app.model.record import RecordDebugger
        from screens.app.views.record import RecordScreen

        listener = AppListener(self._app)
        listener.debugger = record = RecordDebugger(listener, session, self._opening.options)
        await record.open()
        self.debugger = record
        await self._show(record, RecordScreen(record, self._opening.is_trusted, go_back))

    async def _show(self, debugger: Debugger, screen: Screen[Any] | None = None) -> None:
        await self._replace_screens(*self._screens_for(debugger, screen))

    def _screens_for(self, debugger: Debugger, screen: Screen[Any] | None = None) -> list[Screen[Any]]:
        from screens.app.views.presenter import PresenterScreen
        from screens.app.views.session import SessionScreen

        presenter = [PresenterScreen(debugger)] if self._opening.presents else []
        return [screen or SessionScreen(debugger), *presenter]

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
        recording = Recording(trace)
        recording.costs()  # so that the last row does not have to wait for them
        return Cursor(recording)
