"""PreToolUse: is meant to leave commits to a person. The script is sound; its place in the settings is not."""

import json
import re
import sys

if re.search(r"\bgit\s+commit\b", json.load(sys.stdin)["tool_input"]["command"]):
    print("Leave the commit to a person.", file=sys.stderr)
    sys.exit(2)
