"""What every type of handler is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from simulator.common.events import Event
from simulator.common.javascript import Json
from simulator.trace.containment import HeldBack
from simulator.trace.hooks import FailureCause, Hook, Launch

if TYPE_CHECKING:
    from simulator.handlers.host import Host


MAX_OUTPUT = 64_000_000


class Flood(Exception):
    """A hook gave more than MAX_OUTPUT bytes."""


class Invocation(Struct):
    hook: Hook
    event: Event
    payload: Json
    stdin: str  # the payload as compact JSON
    host: Host
    go_to_background: Callable[[], None]
    partial: Callable[[], Answer] | None = None  # what it has printed so far, should it be cut short


class Answer(Struct):
    """A hook's raw result. Its failure is data like any other."""

    exit_code: int | None = 0
    stdout: str = ""
    stderr: str = ""
    ending: Literal["finished", "failed", "timed out", "cancelled", "not started"] = "finished"
    failure: str = ""  # in plain words
    cause: FailureCause = "handler"  # of the failure, if there is one
    launch: Launch | None = None
    prompt: str = ""
    assumed: bool = False
    held_back: tuple[HeldBack, ...] = ()
    refusal: str | None = None  # a model's reason for saying no
    refusal_text: str = ""  # how Claude Code words it
    refusal_halts: bool = False  # whether it also ends the turn

    @classmethod
    def failed(cls, why: str, stdout: str = "", launch: Launch | None = None) -> Answer:
        return cls(None, stdout, ending="failed", failure=why, launch=launch)

    @classmethod
    def not_started(cls, why: str, cause: FailureCause = "handler") -> Answer:
        return cls(None, ending="not started", failure=why, cause=cause)
