"""PreToolUse: is meant to refuse a recursive delete. Broken on purpose."""

import json
import re
import sys

if re.search(r"\brm\s+-\w*r", json.load(sys.stdin)["tool_input"]["command"]):
    print("Blocked: no recursive deletes.", file=sys.stderr)
    sys.exit(1)
