"""All that the dispatcher needs of whoever fires an event."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.trace.entries import Entry
from simulator.trace.hooks import Hook

if TYPE_CHECKING:
    from simulator.hooks.attempt import Attempt


class Upcoming(Struct):
    """An event that is about to fire."""

    event: str
    payload: Json
    hooks: tuple[Hook, ...]  # that will run


class Listener(Protocol):
    async def gate(self, upcoming: Upcoming) -> None:
        """No hook starts until this returns."""

    def hooks_started(self, event: str, attempts: Sequence[Attempt]) -> None: ...

    def emit(self, entry: Entry) -> None: ...
