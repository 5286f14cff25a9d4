"""Copying the command that runs a hook again."""

from typing import Any

from textual.screen import Screen

from screens.app import desktop
from screens.app.model.live import LiveDebugger
from screens.app.model.reproduce import reproduction
from screens.app.views.dialog import PageDialog
from screens.story.blocks import GAP, Page, quoted, words
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook


def copy_reproduction(screen: Screen[Any], live: LiveDebugger, event: Fired | None, hook: Hook) -> None:
    run = event.run_of(hook.id) if event else None
    if not (event and run and run.launch and live.cursor):
        screen.notify(f"{hook.name} started no process here, so there is no command to copy.")
        return
    command = reproduction(run.launch, event.payload, live.keeper.workspace.entrance if live.keeper.workspace else [])
    desktop.copy(screen.app, command)
    shown = live.cursor.recording.trace.secrets.mask(command)
    remarks = ["Paste it into another terminal. It runs in the workspace, which lasts while this session is open."]
    if live.options.containment != "uncontained":
        remarks.append("It is not contained there.")
    if shown != command:
        remarks.append("The copy holds the secrets that are masked here.")
    page: Page = [words(" ".join(remarks)), GAP, quoted(words((shown, "quiet")))]
    screen.app.push_screen(PageDialog(f"Copied: a command that runs {hook.name} again", page))
