"""Claude Code's permission modes, and its three lists of rules."""

from typing import Literal

Mode = Literal["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"]
Behavior = Literal["allow", "ask", "deny"]
RESTRICTING: tuple[Behavior, ...] = ("deny", "ask")
