"""What the debugger's screen and the presenter's share: the keys that play, and a repaint for each change."""

import time

from rich.text import Text
from textual.timer import Timer

from screens import collector
from screens.app.model.debugger import Debugger
from screens.app.model.live import LiveDebugger
from screens.app.pages.status import error_text, slow_hooks
from screens.app.views.screen import View
from screens.app.widgets.bar import Bar

FRAME_SECONDS = 0.1  # between repaints while the engine runs, which they would slow down
SETTLED_SECONDS = 0.3


class PlaybackScreen(View[None]):
    BLANK = True
    AUTO_FOCUS = ""

    def __init__(self, debugger: Debugger) -> None:
        super().__init__()
        self.debugger = debugger
        self.live = debugger if isinstance(debugger, LiveDebugger) else None
        self._painted, self._due = 0.0, False
        self._ticker: Timer | None = None

    def paint(self) -> None:
        raise NotImplementedError

    def masked(self, text: Text) -> Text:
        """Text that a room may see is masked; the debugger's own is not."""
        return text

    def on_mount(self) -> None:
        self._ticker = self.set_interval(FRAME_SECONDS, self._repaint, pause=True)
        self.set_timer(SETTLED_SECONDS, self._warm_up)
        self._repaint()

    def on_screen_resume(self) -> None:
        self.changed()

    def changed(self) -> None:
        is_too_soon = self.debugger.is_busy and time.monotonic() - self._painted < FRAME_SECONDS
        if self._ticker and is_too_soon:
            self._ticker.resume()
        elif self._ticker and not self._due:
            self._due = True
            self.call_next(self._repaint)

    def need_live(self) -> LiveDebugger | None:
        if self.live is None:
            self.notify("This is a saved trace: no hook runs here. Open its scenario to try changes.")
        return self.live

    def action_speed(self, by: int) -> None:
        self.debugger.change_speed(by)
        if not self.debugger.is_autoplaying:
            self.notify(f"Autoplay will go at {self.debugger.speed:g}×; p starts it.", timeout=2)

    def action_restart(self) -> None:
        self.debugger.restart()

    def action_cancel_hook(self) -> None:
        if (live := self.need_live()) and not live.cancel_hook():
            self.notify("No hook is running.")

    def _warm_up(self) -> None:
        """So that no key has to wait for the highlighters. Nor does the engine."""
        if self.debugger.is_busy:
            self.set_timer(SETTLED_SECONDS, self._warm_up)
            return
        from screens.story.code import warm_up

        warm_up()
        collector.settle()

    def _repaint(self) -> None:
        if not self.is_attached or not self.children:
            return
        self._due, self._painted = False, time.monotonic()
        running = self.live.run.running if self.live and self.live.run else []
        error = self.live.error if self.live else None
        is_kept = self.debugger.cursor is not None and not (self.live and self.live.shows_its_own_failure)
        for name, text in (("#live", slow_hooks(running)), ("#error", error and error_text(error, is_kept))):
            bar = self.query_one(name, Bar)
            if bar.display != bool(text):  # or the whole screen is laid out again
                bar.display = bool(text)
            bar.show(self.masked(text) if text else "")
        if self._ticker:
            (self._ticker.resume if running or self.debugger.is_busy else self._ticker.pause)()
        self.paint()
