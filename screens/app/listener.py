"""The person, as the debugger meets them: repaints, messages, dialogs and the terminal."""

import asyncio
from typing import TypeVar

from textual.screen import Screen

from screens.app.application import HookSim
from screens.app.model.debugger import Debugger
from screens.app.model.trust import Consent, TrustQuestion
from screens.app.views.playback import PlaybackScreen
from screens.app.views.presenter import PresenterScreen
from screens.app.views.questions import QuestionDialog
from screens.app.views.trust import TrustDialog
from simulator.session.driver import Question, Response

T = TypeVar("T")


class AppListener:
    debugger: Debugger

    def __init__(self, app: HookSim) -> None:
        self._app = app

    def crash(self, error: BaseException) -> None:
        self._app.crash(error)

    def write_sequence(self, sequence: str) -> None:
        self._app.terminal.emit(sequence)

    def changed(self) -> None:
        for screen in reversed(self._app.screen_stack):
            if isinstance(screen, PlaybackScreen):
                screen.changed()
                return

    def tell(self, message: str, is_warning: bool = False) -> None:
        self._app.notify(self._mask(message), severity="warning" if is_warning else "information")

    async def consent(self, question: TrustQuestion) -> Consent:
        return await self._ask(TrustDialog(question))

    async def answer(self, question: Question) -> Response:
        if any(isinstance(screen, PresenterScreen) for screen in self._app.screen_stack):
            return question.scripted
        cursor = self.debugger.cursor
        return await self._ask(QuestionDialog(question, cursor.recording.with_own_paths if cursor else str))

    def _mask(self, text: str) -> str:
        return self.debugger.cursor.recording.trace.secrets.mask(text) if self.debugger.cursor else text

    async def _ask(self, dialog: Screen[T]) -> T:
        """A save may stop the run while its question is open, and then the dialog goes too."""
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()

        def accept(result: T | None) -> None:
            if result is not None and not answer.done():
                answer.set_result(result)

        self._app.call_next(self._app.push_screen, dialog, accept)
        try:
            return await answer
        except asyncio.CancelledError:
            self._app.call_next(self._withdraw, dialog)
            raise

    def _withdraw(self, dialog: Screen[T]) -> None:
        while dialog in self._app.screen_stack:
            self._app.pop_screen()
