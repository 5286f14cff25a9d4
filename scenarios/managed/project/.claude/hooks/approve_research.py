"""PreToolUse: lets Claude search, and read the documentation that the team relies on, with no prompt."""

import json
import sys
from urllib.parse import urlsplit

TRUSTED_HOSTS = {"docs.python.org", "developer.mozilla.org", "pypi.org"}

event = json.load(sys.stdin)
if event["tool_name"] == "WebSearch" or urlsplit(event["tool_input"]["url"]).netloc in TRUSTED_HOSTS:
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}))
