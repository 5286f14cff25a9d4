"""PostToolUse: indents a JSON file that Claude has just written."""

import json
import sys
from pathlib import Path

file = Path(json.load(sys.stdin)["tool_input"]["file_path"])
if file.suffix == ".json" and file.is_file():
    try:
        value = json.loads(file.read_bytes())
    except ValueError as error:
        print(f"{file.name} is not valid JSON: {error}", file=sys.stderr)
        sys.exit(2)  # The write has happened; this tells Claude to mend it.
    file.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
