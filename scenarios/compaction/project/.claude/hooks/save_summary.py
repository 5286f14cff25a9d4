"""PostCompact: keeps each summary, so that a person can see what Claude was left with."""

import json
import os
import sys
from pathlib import Path

folder = Path(os.environ["CLAUDE_PROJECT_DIR"], ".claude", "logs")
folder.mkdir(exist_ok=True)
(folder / ".gitignore").write_text("*\n")
with open(folder / "summaries.md", "a", encoding="utf-8") as log:
    log.write(json.load(sys.stdin)["compact_summary"] + "\n\n")
