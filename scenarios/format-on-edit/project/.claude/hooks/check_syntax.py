"""PostToolBatch: once all the edits of a reply are made, tells Claude of any file that no longer parses.

Hooks of one event run at the same time. On this later event, the check cannot race with the formatter.
"""

import ast
import json
import sys
from collections.abc import Callable
from pathlib import Path

PARSERS: dict[str, Callable[[bytes], object]] = {".py": ast.parse, ".json": json.loads}

event = json.load(sys.stdin)
edits = [call for call in event["tool_calls"] if call["tool_name"] in ("Edit", "Write")]
faults = []
for file in sorted({Path(event["cwd"], call["tool_input"].get("file_path", "")) for call in edits}):
    may_have_comments = file.name.startswith(("tsconfig", "jsconfig")) or file.parent.name == ".vscode"
    if file.suffix in PARSERS and file.is_file() and not may_have_comments:
        try:
            PARSERS[file.suffix](file.read_bytes())
        except (SyntaxError, ValueError) as error:
            faults.append(f"{file.name} does not parse at line {getattr(error, 'lineno', 1)}. Mend it first.")

if faults:
    # Plain text on stdout would go only to the debug log.
    print(
        json.dumps({"hookSpecificOutput": {"hookEventName": "PostToolBatch", "additionalContext": "\n".join(faults)}})
    )
