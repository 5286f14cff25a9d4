"""Small sessions around one handler."""

import json

from simulator.trace.entries import Fired
from tests.support import played


def around(*handlers, event="PreToolUse", files=None, settings=None, steps=None, **more):
    """The text of a scenario whose one call meets these handlers. A string is a command."""
    specs = [{"type": "command", "command": handler} if isinstance(handler, str) else handler for handler in handlers]
    own = {".claude/settings.json": {"hooks": {event: [{"hooks": specs}]}, **(settings or {})}}
    steps = steps or [{"user": "go"}, {"tools": [{"Bash": "ls"}]}]
    return json.dumps({"project": "none", "files": own | (files or {}), "steps": steps, **more})


def fired(trace, event):
    return [entry for entry in trace.of(Fired) if entry.event == event]


def only_run(text, event="PreToolUse", **options):
    (entry,) = fired(played(text, **options), event)
    (run,) = entry.runs
    return run
