"""PreToolUse: is meant to keep lock files, and files of secrets, from being written. Broken on purpose."""

import json
import sys

if json.load(sys.stdin)["tool_input"]["file_path"].endswith((".lock", ".env")):
    print(json.dumps({"permissionDecision": "deny", "permissionDecisionReason": "That file is not written by hand."}))
