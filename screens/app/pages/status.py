"""What the bars say: the session's state at the cursor, what the debugger is doing, and the hooks that are slow."""

import posixpath
import time

from rich.text import Text

from screens.app.model.cursor import Cursor
from screens.app.model.debugger import Debugger
from screens.app.model.live import LiveDebugger
from screens.story.blocks import clickable, line, size_of, words
from screens.text import short_path
from simulator.common import models
from simulator.common.errors import InputError
from simulator.common.systems import as_in_git_bash
from simulator.common.wording import count
from simulator.hooks.attempt import Attempt
from simulator.hooks.listener import Upcoming
from simulator.session.driver import Question
from simulator.trace.entries import Status

SLOW_SECONDS = 0.3
_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"


def session_facts(cursor: Cursor) -> str:
    trace, status = cursor.recording.trace, cursor.recording.latest(Status, cursor.horizon)
    if status is None:
        return ""
    cwd, top = as_in_git_bash(status.cwd or ""), as_in_git_bash(trace.workspace or "")
    folder = posixpath.relpath(cwd, top) if cwd and top else "."
    title = models.describe(status.model).title
    mode = "print mode" if trace.mode == "print" else ""
    facts = (title, status.permission_mode, mode, "" if folder == "." else f"{folder}/")
    return " · ".join(filter(None, (*facts, status.branch and f"⎇ {status.branch}", status.title)))


def badges(debugger: Debugger) -> Text:
    shown = [(count(len(debugger.breakpoints), "break"), "bad")] if debugger.breakpoints else []
    if isinstance(debugger, LiveDebugger):
        options = debugger.options
        settings = {
            ("policy off", "warning"): not options.policy,
            ("isolated", "good"): options.containment == "isolated",
            ("network on", "warning"): options.containment == "network",
            ("uncontained", "bad"): options.containment == "uncontained",
            (f"{len(options.muted)} muted", "warning"): options.muted,
            ("off script", "context"): debugger.improvisation,
        }
        shown += [badge for badge, applies in settings.items() if applies]
    else:
        shown.append((debugger.badge, "quiet"))
    return words(*(words((f" {text} ", f"{tone}.badge"), " ") for text, tone in shown))


def activity(debugger: Debugger) -> str:
    cursor = debugger.cursor
    if isinstance(debugger, LiveDebugger) and (copied := debugger.keeper.files_copied) is not None:
        return f"copying the project: {count(copied, 'file')}"
    if isinstance(debugger, LiveDebugger) and debugger.run and debugger.run.is_asking:
        return "waiting for your answer"
    if debugger.is_autoplaying:
        return f"autoplay {debugger.speed:g}×"
    if debugger.is_busy:
        return "running" if cursor else "starting"
    if cursor is None or debugger.doing:
        return debugger.doing
    if cursor.is_at_end:
        return "the session has ended"
    if cursor.run is None or cursor.is_looking_back:
        return "looking back" if cursor.run else "paused"
    upcoming = cursor.run.upcoming
    if isinstance(upcoming, Upcoming):
        return f"paused before {upcoming.event}"
    if isinstance(upcoming, Question):
        return "paused before a question"
    return "the script has run out" if cursor.run.is_idle else "paused"


def slow_hooks(attempts: list[Attempt]) -> Text | None:
    slow = [attempt for attempt in attempts if time.time() - attempt.started > SLOW_SECONDS]
    if not slow:
        return None
    first, seconds = slow[0], time.time() - slow[0].started
    limit = f" of {first.timeout:g}" if first.timeout else ""
    return line(
        (f"{_SPINNER[int(seconds * 10) % len(_SPINNER)]} ", "accent.bold"),
        clickable(words(("x", "accent.bold"), " cancels  "), "screen.cancel_hook"),
        (f"{first.status_message}  " if first.status_message else "", "plain.bold"),
        (f"{first.hook.name} on {first.hook.event}", "quiet" if first.status_message else "plain.bold"),
        (", in the background" if first.in_background else "", "quiet"),
        (f" · {seconds:.1f}{limit} s", "quiet"),
        (f" · and {len(slow) - 1} more" if len(slow) > 1 else "", "quiet"),
    )


def error_text(error: InputError, has_a_run: bool) -> Text:
    advice = ("The last good run is kept. " if has_a_run else "") + "A save tries again, and so does R."
    return words((f"✗ {short_path(str(error))}", "bad.bold"), "\n", (advice, "quiet"))


def context_size(cursor: Cursor) -> str:
    size = cursor.recording.context.size(cursor.horizon)
    if not size.total:
        return ""
    share = f" ({size.from_hooks / size.total:.0%})" if size.from_hooks else ""
    return f"hooks added {size.from_hooks:,} of {size_of(size.total)}{share}"
