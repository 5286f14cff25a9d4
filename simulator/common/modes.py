"""Claude Code's permission modes."""

from typing import Literal

Mode = Literal["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"]
