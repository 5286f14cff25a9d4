"""Opening a hook in the editor, and copying the command that runs it again."""

from typing import Any

from textual.screen import Screen

from screens.app import desktop
from screens.app.model.live import LiveDebugger
from screens.app.model.reproduce import reproduction
from screens.app.views.dialog import PageDialog
from screens.story.blocks import GAP, Page, quoted, words
from simulator.common.errors import InputError
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook, Location


def edit(screen: Screen[Any], location: Location) -> None:
    try:
        desktop.edit(screen.app, location)
    except InputError as error:
        screen.notify(str(error), severity="warning")


def edit_hook(screen: Screen[Any], hook: Hook) -> None:
    edit(screen, hook.scripts[0].location if hook.scripts else hook.location)


def copy_reproduction(screen: Screen[Any], live: LiveDebugger, event: Fired | None, hook: Hook) -> None:
    launch = next((run.launch for run in event.runs if run.hook == hook.id), None) if event else None
    if event is None or launch is None or live.cursor is None:
        screen.notify(f"{hook.name} started no process here, so there is no command to copy.")
        return
    command = reproduction(launch, event.payload, live.keeper.workspace.entrance if live.keeper.workspace else [])
    desktop.copy(screen.app, command)
    shown = live.cursor.recording.trace.secrets.mask(command)
    remarks = ["Paste it into another terminal. It runs in the workspace, which lasts while this session is open."]
    if live.options.containment != "uncontained":
        remarks.append("It is not contained there.")
    if shown != command:
        remarks.append("The copy holds the secrets that are masked here.")
    page: Page = [words(" ".join(remarks)), GAP, quoted(words((shown, "quiet")))]
    screen.app.push_screen(PageDialog(f"Copied: a command that runs {hook.name} again", page))
