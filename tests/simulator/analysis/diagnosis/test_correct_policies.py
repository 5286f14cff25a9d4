"""False alarms are faults: well-written policies are entirely clean, even when probed."""

import shutil

import pytest

from tests.support import ROOT, on
from tests.support.checking import SETTINGS, checked, policy, printing, specific

SH_GUARD = r"""
#!/bin/sh
set -eu
command -v jq >/dev/null || { echo "This guard needs jq" >&2; exit 2; }
input=$(cat)
command=$(printf '%s' "$input" | jq -r '.tool_input.command // empty')
answer() {
  jq -n --arg decision "$1" --arg reason "$2" '{hookSpecificOutput: {
    hookEventName: "PreToolUse", permissionDecision: $decision, permissionDecisionReason: $reason}}'
}
if printf '%s' "$command" | grep -Eq 'git[[:space:]].*push.*(--force|-f|\+)'; then
  answer deny "Force pushes are not allowed"
elif printf '%s' "$command" | grep -q 'reset --hard'; then
  answer ask "This throws work away"
fi
"""
PYTHON_GUARD = r'''
#!/usr/bin/env python3
"""Keeps secrets shut. It reads stdin, since there is no $CLAUDE_TOOL_INPUT; exit 1 would not block."""
import json
import sys

try:
    event = json.load(sys.stdin)
except json.JSONDecodeError as error:
    print(f"Invalid input: {error}", file=sys.stderr)
    sys.exit(1)
tool_input = event.get("tool_input", {})
target = tool_input.get("file_path") or tool_input.get("command", "")
if ".env" in target:
    print("Blocked: .env holds secrets", file=sys.stderr)
    sys.exit(2)
'''
NODE_REWRITER = r"""
#!/usr/bin/env node
const input = JSON.parse(require("fs").readFileSync(0, "utf8"));
const { command } = input.tool_input;
if (/^npm install\b/.test(command)) {
  const updatedInput = { ...input.tool_input, command: command.replace("npm", "pnpm") };
  console.log(JSON.stringify({
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow", updatedInput },
  }));
}
"""
ALLOW = specific("PreToolUse", permissionDecision="allow")
APPROVER = f"""
case $(jq -r .tool_input.command) in
  "rm -rf "*) echo "No recursive deletes" >&2; exit 2 ;;
  "npm test" | "git commit "*) {printing(ALLOW)} ;;
esac"""
LOG = 'cat >> "$CLAUDE_PROJECT_DIR/audit.log"'
FORMAT = """file=$(jq -r .tool_input.file_path)
case $file in *.%s) sed -i.bak "s/( /(/" "$file"; echo "Formatted $file" ;; esac"""
GATE = '[ "$(jq .stop_hook_active)" = true ] && exit 0\n' + printing({"decision": "block", "reason": "Run the tests"})
EVERYWHERE = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse", "Notification", "PreCompact", "Stop")
POLICIES = {
    "sh and jq, on Bash only": policy("PreToolUse", SH_GUARD, "Bash", timeout=10),
    "python": policy("PreToolUse", PYTHON_GUARD, "Bash|Read|Edit|MultiEdit|Write"),
    "node": policy("PreToolUse", NODE_REWRITER, "Bash"),
    "approver with a list": policy("PreToolUse", APPROVER, "Bash"),
    "approver of one tool": policy("PreToolUse", printing(ALLOW), "WebFetch|mcp__docs__.*"),
    "approver by if": policy("PreToolUse", printing(ALLOW), "Bash", **{"if": "Bash(npm *)"}),
    "approver of requests": policy(
        "PermissionRequest", printing(specific("PermissionRequest", decision={"behavior": "allow"})), "ExitPlanMode"
    ),
    "audit log": {SETTINGS: {"hooks": {event: on(event, LOG, LOG + " ")[event] for event in EVERYWHERE}}},
    "formatters beside a log": {
        SETTINGS: {"hooks": on("PostToolUse", FORMAT % "py", FORMAT % "ts", LOG, matcher="Edit|Write")}
    },
    "test gate": policy("Stop", GATE),
    "context": policy("SessionStart", 'echo "Never push to main. Errors go to the tracker."'),
}


@pytest.mark.needs("jq", "node")
@pytest.mark.parametrize("name", POLICIES)
def test_a_correct_policy_is_clean(tmp_path, name):
    assert checked(tmp_path, POLICIES[name]) == []


@pytest.mark.parametrize("name", sorted(path.parent.name for path in ROOT.glob("scenarios/*/project")))
def test_only_the_broken_policy_of_the_gallery_has_findings(tmp_path, name):
    project = shutil.copytree(ROOT / "scenarios" / name / "project", tmp_path / name)
    assert bool(checked(project, {}, with_probe=False)) == (name == "broken")
