"""SubagentStart: a subagent has not seen the conversation, so it is told the team's rules afresh."""

import json

BRIEF = "Stay within your task. Back each claim about the code with its place, as path:line."

print(json.dumps({"hookSpecificOutput": {"hookEventName": "SubagentStart", "additionalContext": BRIEF}}))
