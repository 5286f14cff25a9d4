"""SubagentStop: sends an explorer back, once, if its report names no place in the code that exists."""

import json
import re
import sys
from pathlib import Path

event = json.load(sys.stdin)
cited = re.findall(r"([\w./-]+):\d+", event.get("last_assistant_message", ""))
if not event["stop_hook_active"] and not any(Path(event["cwd"], name).is_file() for name in cited):
    print("Say where you found it, as path:line. If you found nothing, say where you looked.", file=sys.stderr)
    sys.exit(2)
