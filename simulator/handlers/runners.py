"""Which function runs each type of handler."""

from collections.abc import Awaitable, Callable
from typing import Any

from simulator.handlers import command, http, mcp_tool, prompt
from simulator.handlers.answer import Answer, Invocation
from simulator.handlers.host import Host

# Each is given its type's Handler. It is cancelled at its timeout, and must then leave nothing running.
RUNNERS: dict[str, Callable[[Any, Invocation], Awaitable[Answer]]] = {
    "command": command.run,
    "http": http.run,
    "mcp_tool": mcp_tool.run,
    "prompt": prompt.run,
    "agent": prompt.run,
}
# What Claude Code has done long before, and so must not count against the hook's timeout.
PREPARATIONS: dict[str, Callable[[Any, Host], Awaitable[None]]] = {"http": http.prepare, "mcp_tool": mcp_tool.prepare}
