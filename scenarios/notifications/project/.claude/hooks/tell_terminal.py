"""Keeps the window's title up to date, and sends a desktop notification when Claude needs you.

A hook has no terminal, so it hands the sequences to Claude Code. They work over SSH too.
"""

import json
import os
import re
import sys

TITLES = {
    "UserPromptSubmit": "working",
    "Notification": "needs you",
    "Stop": "done",
    "StopFailure": "failed",
    "Interrupt": "interrupted",
}


def clean(text: str) -> str:
    """A control character would void the whole field, and a semicolon would end the text early."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f;]", " ", text)[:200]


def notification(title: str, body: str) -> str:
    if "KITTY_WINDOW_ID" in os.environ:
        return f"\x1b]99;;{title}: {body}\x07"
    if os.environ.get("TERM_PROGRAM") == "iTerm.app":
        return f"\x1b]9;Claude in {title}: {body}\x07"  # This kind is dropped if it starts with a digit.
    return f"\x1b]777;notify;{title};{body}\x07"


event = json.load(sys.stdin)
name, project = event["hook_event_name"], clean(os.path.basename(os.environ["CLAUDE_PROJECT_DIR"]))
sequence = f"\x1b]2;{project}: {TITLES[name]}\x07" if name in TITLES else ""
if name == "Notification":
    sequence += notification(project, clean(event["message"]))
elif name == "StopFailure":
    sequence += notification(project, clean(f"Claude stopped on an error, {event['error']}"))
elif name == "TeammateIdle":
    sequence += notification(project, clean(f"{event['teammate_name']} is free"))
print(json.dumps({"terminalSequence": sequence}))
