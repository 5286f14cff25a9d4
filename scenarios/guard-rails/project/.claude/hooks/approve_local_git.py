"""PermissionRequest: answers the prompt for git commands that are easy to undo, so that the rest get attention."""

import json
import re
import sys

# The whole command must fit: nothing can be chained, redirected or substituted.
HARMLESS = re.compile(r"git (add|switch -c)( \w[\w./-]*| \.)+")

request = json.load(sys.stdin)
# A prompt that an ask rule or a hook has called for comes with no suggestions. That one is for the person.
if request.get("permission_suggestions") and HARMLESS.fullmatch(request["tool_input"]["command"]):
    answer = {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}
    print(json.dumps({"hookSpecificOutput": answer}))
