"""ConfigChange: the running session does not take up an edit that would switch its hooks off."""

import json
import sys
from pathlib import Path

file = Path(json.load(sys.stdin)["file_path"])
try:
    settings = json.loads(file.read_bytes().strip() or "{}") if file.exists() else {}
except ValueError:
    settings = None

# Claude Code drops a file that it cannot read, with every hook and rule in it.
if not isinstance(settings, dict) or settings.get("disableAllHooks"):
    print(f"This edit to {file.name} would switch hooks off, so the session keeps its old settings.", file=sys.stderr)
    sys.exit(2)
