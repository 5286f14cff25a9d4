"""`staleReadFileStateHint`: after a command that looks like a formatter, the files that Claude should read again."""

import os
import re

from simulator.common.javascript import Json
from simulator.common.wording import count
from simulator.session.calls.actions.files import read_file
from simulator.session.calls.tool_call import ToolCall

_REWRITES_FILES = (
    r"--(write|fix|in-place|auto-correct)\b"
    r"|\b(run (format|fix|lint:fix)|(yarn|pnpm|ruff) format|(go|cargo|terraform) fmt|cargo fix|sed -i)\b"
    r"|\b(black|isort|rustfmt)\b"
)
_MOST_NAMES = 5


def stale_hint(call: ToolCall) -> Json:
    """To add to the response. It names files that changed earlier, too (a-formatter-brings-a-hint-of-stale-files)."""
    given = call.input
    if call.tool.name != "Bash" or given.get("run_in_background") or not re.search(_REWRITES_FILES, given["command"]):
        return {}
    known = call.thread.window.known_files
    stale = [path for path, text in known.items() if read_file(call.session, path) not in (None, text)]
    if not stale:
        return {}
    names = ", ".join(os.path.relpath(path, call.thread.cwd) for path in stale[:_MOST_NAMES])
    more = f" and {len(stale) - _MOST_NAMES} more" if len(stale) > _MOST_NAMES else ""
    what = f"{count(len(stale), 'file')} you've previously read: {names}{more}"
    return {"staleReadFileStateHint": f"[This command modified {what}. Call Read before editing.]"}
