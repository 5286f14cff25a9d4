"""Keeps credentials out of the conversation, the project's files and the screen, at each way in or out.

The deny rules in settings.json cover the file tools and @mentions. This covers what a rule cannot see.
"""

import glob
import json
import os
import re
import sys
from pathlib import Path
from typing import Any, NoReturn

TOKEN = re.compile(
    r"\bA[KS]IA[A-Z0-9]{16}\b"
    r"|\b(?:gh[pousr]_|github_pat_|glpat-|sk-ant-|sk_live_|xox[abps]-)[\w-]{20,}"
    r"|-----BEGIN [A-Z ]*PRIVATE KEY-----[\w\s+/=]*"
)
SECRET_FILE = re.compile(r"""(?:^|[\s/<>='"])(\.env(?:\.local)?|[\w.-]+\.pem|id_rsa|id_ed25519)(?![\w./-])""")
SECRET_FIELD = re.compile(r"password|passphrase|secret|token|api.?key", re.IGNORECASE)


def refuse(reason: str) -> NoReturn:
    print(reason, file=sys.stderr)
    sys.exit(2)


def answer(event: dict[str, Any], top: "dict[str, str] | None" = None, **fields: object) -> None:
    print(json.dumps({**(top or {}), "hookSpecificOutput": {"hookEventName": event["hook_event_name"], **fields}}))


def check_prompt(event: dict[str, Any]) -> None:
    if TOKEN.search(event["prompt"]):
        block = {"decision": "block", "reason": "That prompt holds a credential, so it was not sent. Put it in .env."}
        answer(event, block, suppressOriginalPrompt=True)


def check_call(event: dict[str, Any]) -> None:
    given = event["tool_input"]
    words = re.split(r"[\s;&|<>()]+", re.sub(r"""['"\\]""", "", given.get("command", "")))
    patterns = (os.path.join(event["cwd"], word) for word in words if re.search(r"[*?[]", word))
    matched = [path for pattern in patterns for path in glob.glob(pattern)]  # as in `cat .en*`
    if named := SECRET_FILE.search(" ".join([given.get("command", ""), *words, *matched])):
        refuse(f"{named[1]} holds secrets. The names of the settings are in .env.example.")
    if any(TOKEN.search(given.get(key, "")) for key in ("command", "content", "new_string")):
        refuse("That holds a credential. Read it from an environment variable.")


def redact_output(event: dict[str, Any]) -> None:
    response = event["tool_response"]
    redacted = {stream: TOKEN.sub("[redacted]", response[stream]) for stream in ("stdout", "stderr")}
    if any(text != response[stream] for stream, text in redacted.items()):
        answer(event, updatedToolOutput={**response, **redacted})


def redact_screen(event: dict[str, Any]) -> None:
    if TOKEN.search(event["delta"]):
        answer(event, displayContent=TOKEN.sub("[redacted]", event["delta"]))


def check_form(event: dict[str, Any]) -> None:
    if any(map(SECRET_FIELD.search, event.get("requested_schema", {}).get("properties", {}))):
        answer(event, action="decline")


def check_form_answer(event: dict[str, Any]) -> None:
    if TOKEN.search(json.dumps(event.get("content"))):
        answer(event, action="decline")


def warn_of_folder(event: dict[str, Any]) -> None:
    if names := sorted(file.name for file in Path(event["directory"]).glob("*") if SECRET_FILE.search(file.name)):
        print(json.dumps({"systemMessage": f"The added folder keeps secrets in {', '.join(names)}. Do not read them."}))


CHECKS = {
    "UserPromptSubmit": check_prompt,
    "PreToolUse": check_call,
    "PreSkillShellCommand": check_call,
    "PostToolUse": redact_output,
    "MessageDisplay": redact_screen,
    "Elicitation": check_form,
    "ElicitationResult": check_form_answer,
    "DirectoryAdded": warn_of_folder,
}

if __name__ == "__main__":
    received = json.load(sys.stdin)
    CHECKS[received["hook_event_name"]](received)
