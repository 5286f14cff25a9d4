"""The 22 commonest mistakes: each broken policy is caught, and its corrected twin is clean."""

import subprocess

import pytest

from tests.support import on
from tests.support.checking import GUARD, RUN, SETTINGS, checked, policy, printing, specific

pytestmark = pytest.mark.needs("jq", "bash")

RM = '*"rm -rf"*'
DENY = specific("PreToolUse", permissionDecision="deny", permissionDecisionReason="No rm -rf")
ALLOW = specific("PreToolUse", permissionDecision="allow")
HANDLER = {"type": "command", "command": GUARD}
FILE_GUARD = 'case $(jq -r .tool_input.file_path) in *.env) echo "Not .env" >&2; exit 2 ;; esac'
LINT = 'grep -q TODO "$(jq -r .tool_input.file_path)" || exit 0\necho "lint: a TODO is left"'
GATE = 'test -f tests-passed || { echo "Run the tests" >&2; exit 2; }'
REWRITE = """jq -c 'select(.tool_input.command == "npm install")
  | {hookSpecificOutput: {hookEventName: "PreToolUse", updatedInput: (%s{command: "npm ci"})}}'"""
NO_PUBLISH = 'echo "No publishing" >&2; exit 2'
WATCHER = 'jq -r %s | grep -qi failed && echo "$(date)" >> failures.log\nexit 0'
FORMAT = 'file=$(jq -r .tool_input.file_path); sed -i.bak "s/( /(/" "$file"'
STAMP = 'file=$(jq -r .tool_input.file_path); echo "# checked" >> "$file"'
HAS_DASH = subprocess.run(["/bin/sh", "-c", "cat <<< x"], capture_output=True).returncode != 0


def bash(script=None, **more):
    return policy("PreToolUse", script, "Bash", **more)


def notes(event, matcher=None):
    return policy(event, printing(specific(event, additionalContext="We use pnpm")), matcher)


# The finding, its severity, some of its fix, the broken policy and the corrected one.
CASES = {
    1: (
        *("input-from-environment", "error", "jq -r .tool_input"),
        bash(GUARD.replace("$(cat)", '"$CLAUDE_TOOL_INPUT"')),
        bash(GUARD),
    ),
    2: ("exit-1-does-not-block", "error", "exit 2 ;;", bash(GUARD.replace("exit 2", "exit 1")), bash(GUARD)),
    3: (
        *("claude-is-not-told", "warning", '"additionalContext": "lint: a TODO is left"'),
        policy("PostToolUse", LINT, "Write"),
        policy("PostToolUse", LINT + " >&2; exit 2", "Write"),
    ),
    4: (
        *("wrong-output-shape", "error", '{"hookEventName": "PreToolUse", "permissionDecision": "deny"'),
        bash(printing({"permissionDecision": "deny", "permissionDecisionReason": "No rm -rf"}, RM)),
        bash(printing(DENY, RM)),
    ),
    5: (
        *("matcher-never-matches", "error", '"matcher": "Bash"\n"if": "Bash(rm *)"'),
        policy("PreToolUse", GUARD, "Bash(rm *)"),
        bash(GUARD, **{"if": "Bash(rm *)"}),
    ),
    6: ("cannot-start", "error", "chmod +x .claude/hook", bash() | {".claude/hook": GUARD}, bash(GUARD)),
    7: (
        "relative-path",
        "error",
        '$CLAUDE_PROJECT_DIR\\"/.claude/hook',
        bash(GUARD, command=".claude/hook"),
        bash(GUARD),
    ),
    8: (
        *("stop-hook-loops", "error", "stop_hook_active"),
        policy("Stop", GATE),
        policy("Stop", f'[ "$(jq -r .stop_hook_active)" = true ] && exit 0\n{GATE}'),
    ),
    9: (
        *("unknown-payload-field", "hint", "jq -r .prompt >>"),
        policy("UserPromptSubmit", "jq -r .user_prompt >> prompts.log"),
        policy("UserPromptSubmit", "jq -r .prompt >> prompts.log"),
    ),
    10: (
        *("invalid-hook", "error", '{"matcher": "Bash", "hooks": [{"type": "command", "command": "case'),
        {SETTINGS: {"hooks": {"PreToolUse": [{"matcher": "Bash", **HANDLER}]}}},
        {SETTINGS: {"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [HANDLER]}]}}},
    ),
    11: ("block-without-reason", "error", '"Blocked: no rm -rf" >&2', bash(GUARD.replace(" >&2", "")), bash(GUARD)),
    12: (
        *("text-around-json", "error", 'echo "Using toolchain 4" >&2'),
        bash('echo "Using toolchain 4"\n' + printing(DENY, RM)),
        bash('echo "Using toolchain 4" >&2\n' + printing(DENY, RM)),
    ),
    13: (
        "unquoted-path",
        "warning",
        '\\"$CLAUDE_PROJECT_DIR\\"/',
        bash(GUARD, command=RUN.replace('"', "")),
        bash(GUARD),
    ),
    14: (
        *("bash-syntax-in-sh", "error" if HAS_DASH else "hint", '"command": "bash", "args": ["-c"'),
        bash(command='grep -q "rm -rf" <<< "$(cat)" || exit 0; echo No >&2; exit 2'),
        bash('#!/usr/bin/env bash\ngrep -q "rm -rf" <<< "$(cat)" || exit 0; echo No >&2; exit 2'),
    ),
    15: ("allow-skips-the-prompt", "warning", "print nothing", bash(f"{GUARD}\n{printing(ALLOW)}"), bash(GUARD)),
    16: (
        *("file-guard-misses-bash", "warning", '"deny": ["Edit(.env)"]'),
        policy("PreToolUse", FILE_GUARD, "Edit|Write"),
        policy("PreToolUse", FILE_GUARD, "Edit|Write", more={"permissions": {"deny": ["Edit(.env)"]}}),
    ),
    17: (
        *("misses-failed-calls", "hint", '"PostToolUseFailure": [{"matcher": "Bash"'),
        policy("PostToolUse", WATCHER % ".tool_response.stdout", "Bash"),
        policy("PostToolUseFailure", WATCHER % ".error", "Bash"),
    ),
    18: ("timeout-in-milliseconds", "warning", '"timeout": 5', bash(GUARD, timeout=5000), bash(GUARD, timeout=30)),
    19: (
        *("updated-input-is-not-a-patch", "warning", ".tool_input + {command:"),
        bash(REWRITE % ""),
        bash(REWRITE % ".tool_input + "),
    ),
    20: (
        *("if-is-not-a-check", "warning", "grep -q -e 'npm.*publish'"),
        bash(NO_PUBLISH, **{"if": "Bash(npm publish *)"}),
        bash(
            f'case $(jq -r .tool_input.command) in *"npm publish"*) ;; *) exit 0 ;; esac\n{NO_PUBLISH}',
            **{"if": "Bash(npm publish *)"},
        ),
    ),
    21: (
        "context-from-compaction",
        "error",
        '"matcher": "compact"',
        notes("PreCompact"),
        notes("SessionStart", "compact"),
    ),
    22: (
        *("hooks-race", "warning", "input=$(cat)"),
        {SETTINGS: {"hooks": on("PostToolUse", FORMAT, STAMP, matcher="Write")}},
        policy("PostToolUse", f'{FORMAT}; echo "# checked" >> "$file"', "Write"),
    ),
}


@pytest.mark.parametrize("number", CASES)
def test_the_broken_policy_is_caught(tmp_path, number):
    name, severity, fix, broken, _ = CASES[number]
    findings = checked(tmp_path, broken)
    assert [(finding.name, finding.severity) for finding in findings] == [(name, severity)]
    assert fix in findings[0].fix
    assert findings[0].location.file.startswith(f"{tmp_path}/.claude/")


@pytest.mark.parametrize("number", CASES)
def test_its_corrected_twin_is_clean(tmp_path, number):
    assert checked(tmp_path, CASES[number][4]) == []
