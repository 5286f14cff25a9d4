"""After Claude edits a hook or a settings file, runs `hooksim check` and tells Claude what it finds."""

import json
import os
import re
import shutil
import subprocess
import sys

POLICY_FILE = re.compile(
    r"(^|/)(\.claude/(settings[^/]*\.json|hooks/|skills/|agents/)|hooks/hooks\.json$|\.mcp\.json$)"
)
MAX_FINDINGS = 10


def is_part_of_the_policy(path: str, project: str) -> bool:
    """By where it lies, or because the settings name it."""
    if POLICY_FILE.search(path):
        return True
    for name in ("settings.json", "settings.local.json"):
        if os.path.isfile(settings := os.path.join(project, ".claude", name)):
            with open(settings, encoding="utf-8", errors="replace") as file:
                if re.search(rf'"command".*{re.escape(os.path.relpath(path, project))}', file.read()):
                    return True
    return False


def report(hooksim: str, project: str) -> str:
    done = subprocess.run([hooksim, "check", "--json", "--project", project], capture_output=True, text=True)
    if not done.stdout:
        return f"hooksim could not check the hooks: {done.stderr.strip()}"
    findings = [finding for finding in json.loads(done.stdout)["findings"] if finding["severity"] != "hint"]
    if not findings:
        return "hooksim check finds no mistake in the hooks. It has run none: use the prove-a-hook skill for that."
    lines = [
        "{}:{line}: {name}: {message} Fix: {fix}".format(os.path.relpath(found["file"], project), **found)
        for found in findings[:MAX_FINDINGS]
    ]
    return "\n".join(["hooksim check finds mistakes in the hooks:", *lines])


def main() -> None:
    project = os.environ["CLAUDE_PROJECT_DIR"]
    if not is_part_of_the_policy(json.load(sys.stdin)["tool_input"]["file_path"], project):
        return
    # Under hooksim, HOOKSIM_PROGRAM names the copy that is running, which need not be on the PATH.
    if hooksim := os.environ.get("HOOKSIM_PROGRAM") or shutil.which("hooksim"):
        context = {"hookEventName": "PostToolUse", "additionalContext": report(hooksim, project)}
        print(json.dumps({"hookSpecificOutput": context}))
    else:
        print(json.dumps({"systemMessage": "hooksim is not on the PATH, so this change to the hooks was not checked."}))


main()
