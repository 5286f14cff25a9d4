"""The app: its theme, its terminal, and the way out. What it shows is up to its screens."""

import asyncio
import os
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import textual.screen
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.errors import NoWidget
from textual.screen import Screen

from screens import collector
from screens.app import keys
from screens.app.hangup import survive_a_hangup
from screens.app.theme import textual_theme
from screens.signals import STOPPING_SIGNALS, Terminated
from screens.story.palette import DARK, LIGHT, rich_theme
from screens.terminal import TerminalSequences
from screens.text import visible
from simulator.common.errors import InputError

IDLE_SECONDS = 3
# A repaint waits for the next frame, which at Textual's 60 a second is most of what a key may take. TEXTUAL_FPS would
# do the same, but hooks would inherit it.
setattr(textual.screen, "UPDATE_PERIOD", 1 / 500)  # noqa: B010


class HookSim(App[None]):
    TITLE = "hooksim"
    CSS_PATH = "app.tcss"
    BINDINGS = [Binding("ctrl+c,ctrl+q", "quit", priority=True)]
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (110, "medium"), (150, "wide")]
    NOTIFICATION_TIMEOUT = 4

    def __init__(self, first_screen: Callable[["HookSim"], Screen[Any]]) -> None:
        # Only with the terminal's own colours does Textual leave colour out, and not turn it into greys.
        super().__init__(ansi_color=True if os.environ.get("NO_COLOR") else None)
        self.terminal = TerminalSequences(self._write)
        self.failure: BaseException | None = None
        self.on_close: Callable[[], Awaitable[None]] | None = None  # ends what a screen has started
        self.on_pick: Callable[[], Awaitable[None]] | None = None
        self._first_screen, self._is_idle = first_screen, False
        for name in (DARK, LIGHT):
            self.register_theme(textual_theme(name))
        self._use_theme(LIGHT if _is_light_terminal() else DARK)

    async def on_mount(self) -> None:
        asyncio.get_running_loop().set_task_factory(None)  # the engine counts on tasks that do not start eagerly
        await self.push_screen(self._first_screen(self))
        self.set_timer(0.5, _end_the_start)
        self.set_interval(IDLE_SECONDS, self._collect_if_idle)

    async def on_event(self, event: events.Event) -> None:
        """Input waits for a screen that is still being built, and is dropped for a widget that has just gone."""
        if isinstance(event, events.InputEvent) and not event.is_forwarded:
            self._is_idle = False
            while self.is_running and not self._exit and not self.screen.is_mounted:
                await asyncio.sleep(0.005)
            if isinstance(event, events.MouseEvent):
                with suppress(NoWidget):
                    if not self.screen.get_widget_at(event.x, event.y)[0].is_attached:
                        return
        await super().on_event(event)

    async def on_unmount(self) -> None:
        await self.close_session()

    async def close_session(self) -> None:
        if self.on_close:
            await self.on_close()
        self.terminal.restore()

    def crash(self, error: BaseException) -> None:
        """It is raised again once the terminal is back to normal."""
        self.failure = self.failure or error
        self.exit()

    def notify(self, message: str, **options: Any) -> None:
        """Messages name hooks and files, so they are never markup. A new one replaces the last."""
        self.clear_notifications()
        options["markup"] = False
        super().notify(visible(message), **options)

    def push_screen(self, *args: Any, **options: Any) -> Any:
        """A message about the last key would cover what opens now."""
        self.clear_notifications()
        return super().push_screen(*args, **options)

    async def action_command_palette(self) -> None:  # type: ignore[override]
        """In place of Textual's own, which a burst of keys can crash. The next key waits until it is open."""
        from screens.app.views.palette import Palette

        screen = self.screen
        if isinstance(screen, Palette):
            return
        commands = [
            (group, key)
            for group, members in keys.GROUPS.items()
            for key in members
            if key.action.startswith("app.") or hasattr(screen, f"action_{key.action.partition('(')[0]}")
        ]

        async def run(action: str | None) -> None:
            if action and self.screen is screen:
                await self.run_action(action, screen)

        offered = [command for command in commands if command[1].action != "app.command_palette"]
        await self.push_screen(Palette(offered), run)

    async def action_help(self) -> None:
        from screens.app.pages.help import help_page
        from screens.app.views.dialog import PageDialog

        await self.push_screen(PageDialog("Help", help_page(), classes="help"))

    async def action_pick(self) -> None:
        if self.on_pick:
            await self.on_pick()

    def action_picture(self) -> None:
        from screens.app.picture import save_picture

        self.clear_notifications()
        self.call_after_refresh(save_picture, self)  # once the palette and any message have left the screen

    def action_switch_theme(self) -> None:
        self.console.pop_theme()
        self._use_theme(DARK if self.theme == LIGHT else LIGHT)

    def _collect_if_idle(self) -> None:
        if self._is_idle:
            collector.collect_fully()
        self._is_idle = True

    def _use_theme(self, name: str) -> None:
        self.console.push_theme(rich_theme(name, not self.no_color))
        self.theme = name

    def _write(self, data: str) -> None:
        """Through Textual's own queue, so that a sequence never lands in the middle of a repaint."""
        if data and self._driver and not self.is_headless:
            if self.is_running:
                self._driver.write(data)
                self._driver.flush()
            else:
                with suppress(OSError):
                    os.write(sys.stdout.fileno(), data.encode(errors="replace"))


def launch(first_screen: Callable[[HookSim], Screen[Any]], instead: str) -> None:
    """A signal ends the app as q does. Raises InputError."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError(f"the app needs a terminal. Without one, use {instead}")
    survive_a_hangup()
    app = HookSim(first_screen)
    collector.put_off_full_collections()

    async def run() -> None:
        for number in STOPPING_SIGNALS:
            with suppress(NotImplementedError):  # on Windows
                asyncio.get_running_loop().add_signal_handler(number, app.crash, Terminated(number))
        try:
            await app.run_async()
        finally:
            await app.close_session()

    asyncio.run(run())
    if app.failure:
        raise app.failure
    if app.return_code:
        raise SystemExit(app.return_code)


def _end_the_start() -> None:
    """The command holds collection off until the first screen is up. Searching all that it made would take 80 ms."""
    collector.settle()
    collector.release()


def _is_light_terminal() -> bool:
    """Some terminals give their colours as FOREGROUND;BACKGROUND."""
    return os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
