"""TaskCreated and TaskCompleted: a task says how it will be known to be done, and is held to the files it names."""

import json
import re
import sys
from pathlib import Path

event = json.load(sys.stdin)
criterion = re.search(r"done when:?(.+)", event.get("task_description") or "", re.IGNORECASE)
objection = ""
if event["hook_event_name"] == "TaskCreated" and not criterion:
    objection = "End the description with 'Done when …', and put the files that it will produce in backticks."
elif event["hook_event_name"] == "TaskCompleted" and criterion:
    promised = re.findall(r"`([\w./-]+\.\w+)`", criterion[1])
    if missing := [name for name in promised if not Path(event["cwd"], name).exists()]:
        objection = f"This task promised {', '.join(missing)}, which is not there yet."

if objection:
    print(objection, file=sys.stderr)
    sys.exit(2)
