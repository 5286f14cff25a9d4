"""Stop: Claude may not finish with changed files and failing tests."""

import json
import os
import subprocess
import sys

TEST_COMMAND = "./run-tests"  # Put your own here, and in advise_on_failure.py.


def run(command: str) -> "subprocess.CompletedProcess[str]":
    project = os.environ["CLAUDE_PROJECT_DIR"]
    return subprocess.run(command, shell=True, cwd=project, capture_output=True, text=True, errors="replace")


def main() -> None:
    event = json.load(sys.stdin)
    if not run("git status --porcelain").stdout:
        return
    tests = run(TEST_COMMAND)
    if tests.returncode in (126, 127):
        print(json.dumps({"systemMessage": f"The test gate is off, because {TEST_COMMAND} cannot be run."}))
    elif tests.returncode and event["stop_hook_active"]:
        # Claude has had its second try. To block again could loop, so the person is told.
        print(json.dumps({"systemMessage": "The tests still fail."}))
    elif tests.returncode:
        # As JSON, because exit 2 does not block a stop when stderr says "no such file", as test output may.
        ending = (tests.stdout + tests.stderr)[-2000:]
        print(json.dumps({"decision": "block", "reason": f"{TEST_COMMAND} fails. Fix the cause.\n{ending}"}))


if __name__ == "__main__":
    main()
