"""The seams of the engine: it emits entries, awaits a gate before each event, and awaits answers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.trace.entries import Entry, QuestionKind
from simulator.trace.hooks import Hook

if TYPE_CHECKING:
    from simulator.common.events import Event
    from simulator.hooks.attempt import Attempt
    from simulator.hooks.listener import Upcoming
    from simulator.session.script import Script
    from simulator.trace.trace import Trace

NOTIFY_AFTER = 6  # seconds that a question is left open before a Notification


class Response(Struct):
    answer: str  # one of the question's choices
    content: Json | None = None  # a form's values, or a verdict's {"reason": …}


class Question(Struct):
    about: QuestionKind
    text: str
    scripted: Response
    choices: tuple[str, ...] = ("allow", "deny")
    detail: str = ""
    schema: Json | None = None  # of a form
    path: str = ""  # of the step or call that scripts the answer
    grants: str = ""  # what the choice "always" brings about, in plain words
    tool: str = ""  # that a permission is for
    input: Json = {}


class Driver:
    """This one is a headless run: an open gate, and scripted answers."""

    is_live = False  # whether a person is there, who may change files by hand

    def began(self, trace: Trace, script: Script) -> None:
        """The trace grows from here on. Steps may be added to the script."""

    def emit(self, entry: Entry) -> None:
        """It has been appended to the trace."""

    def intercept(self, event: Event, payload: Json) -> Json | None:
        """The payload that hooks are to get. With None, they are muted this time."""
        return payload

    def insists_on(self, event: str) -> bool:
        """Whether this event must fire even where Claude Code would spare it, for want of a hook."""
        return False

    async def gate(self, upcoming: Upcoming) -> None:
        """No hook starts until this returns, so a pause never counts against a timeout."""

    async def approve(self, hooks: Sequence[Hook]) -> None:
        """Awaited before any hooks start, even those of a call that overlaps another and so has no gate of its own."""

    def hooks_started(self, event: str, attempts: Sequence[Attempt]) -> None:
        """Each can be watched and cancelled."""

    async def answer(self, question: Question) -> Response:
        return question.scripted

    async def idle(self) -> None:
        """The script has run out. Unless steps are added by the time this returns, the session ends."""
