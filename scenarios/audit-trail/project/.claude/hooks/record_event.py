"""Appends a line to .claude/logs/audit.jsonl for each event. It prints nothing, so it changes nothing."""

import json
import os
import sys
import time
from pathlib import Path

# What happened, and where. Prompts, file contents and output are left out: they are long, and may hold secrets.
KEPT = ("tool_name", "command_name", "file_path", "new_cwd", "trigger", "source", "reason", "agent_type")

event = json.load(sys.stdin)
given = event.get("tool_input", {})
record = {
    "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
    "session": event["session_id"],
    "event": event["hook_event_name"],
    **{key: event[key] for key in KEPT if key in event},
    **{key: given[key] for key in ("command", "file_path") if key in given},
}

folder = Path(os.environ["CLAUDE_PROJECT_DIR"], ".claude", "logs")
folder.mkdir(exist_ok=True)
(folder / ".gitignore").write_text("*\n")
# One unbuffered write for each line, so that hooks that run at the same time do not mix theirs.
with open(folder / "audit.jsonl", "ab", buffering=0) as log:
    log.write(json.dumps(record).encode() + b"\n")
