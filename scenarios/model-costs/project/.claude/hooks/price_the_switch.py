"""PreModelSwitch: a switch sends the whole conversation again, so its price decides who has to agree."""

import json
import sys

NOT_APPROVED = ("claude-fable",)
ASK_ABOVE_USD = 0.50

event = json.load(sys.stdin)
model, cost = event["to_model"], event["estimated_cache_write_usd"]
if any(family in model for family in NOT_APPROVED):
    decision, reason = "deny", f"{model} is not in this team's budget. Use opus for hard problems."
elif cost > ASK_ABOVE_USD:
    decision, reason = "ask", f"Sending this conversation again costs about ${cost:.2f}. /compact first to pay less."
else:
    decision, reason = "allow", "It costs too little to ask about."

answer = {"hookEventName": "PreModelSwitch", "permissionDecision": decision, "permissionDecisionReason": reason}
print(json.dumps({"hookSpecificOutput": answer}))
