"""How a function becomes what a tool does, or what makes it refuse a call."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from simulator.session.calls.tool_call import ToolCall
from simulator.tools.results import Result

F = TypeVar("F")


class Registry(dict[str, F]):
    """A decorator that files a function under the names of its tools."""

    def __call__(self, *tools: str) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.update(dict.fromkeys(tools, function))
            return function

        return register


action: Registry[Callable[[ToolCall], Awaitable[Result]]] = Registry()
# Each gives the error for a call that is refused before PreToolUse.
obstacle: Registry[Callable[[ToolCall], str | None]] = Registry()
