"""PostToolUseFailure: when the tests fail, reminds Claude of the team's rule. PostToolUse does not fire then."""

import json
import sys

TEST_COMMAND = "./run-tests"
ADVICE = "Fix the code. Do not skip or weaken a test without asking."

if TEST_COMMAND in json.load(sys.stdin)["tool_input"]["command"]:
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PostToolUseFailure", "additionalContext": ADVICE}}))
