"""The gitOperation of a Bash response, which Claude Code reads from the command and its output.

bash-reports-git-operations, bash-reports-other-git-operations
"""

import re

from simulator.common.javascript import Json
from simulator.permissions.shell import Line

_COMMIT = re.compile(r"^\[([\w./-]+)(?: \(root-commit\))? ([0-9a-f]+)\]", re.MULTILINE)
_PUSH = re.compile(r"^\s*[+*!= -]?\s*(?:\[new branch\]|\S+\.\.+\S+)\s+\S+\s*->\s*(\S+)", re.MULTILINE)
_PULL_REQUEST = re.compile(r"(https://\S+/pull/)(\d+)|[Pp]ull request \S*#(\d+)")
_JOINS = {"merge": ("Fast-forward|Merge made by", "merged"), "rebase": ("Successfully rebased", "rebased")}
_PULL_REQUEST_ACTIONS = {
    "create": "created",
    "edit": "edited",
    "comment": "commented",
    "merge": "merged",
    "close": "closed",
    "ready": "ready",
}


def git_operation(line: Line, output: str) -> Json:
    operation: Json = {}
    for words in (command.unwrapped() for command in line.commands):
        if words[:1] == ["git"]:
            operation |= _of_git(words[1:], output)
        elif words[:2] == ["gh", "pr"] and (action := _PULL_REQUEST_ACTIONS.get("".join(words[2:3]))):
            operation |= _of_pull_request(action, output)
    return operation


def _of_git(arguments: list[str], output: str) -> Json:
    while arguments[:1] in (["-C"], ["-c"]):
        arguments = arguments[2:]
    name, *operands = [word for word in arguments if not word.startswith("-")] or [""]
    if name in ("commit", "cherry-pick") and (found := _COMMIT.search(output)):
        kind = "amended" if "--amend" in arguments else "committed"
        return {"commit": {"sha": found[2], "kind": kind if name == "commit" else "cherry-picked", "branch": found[1]}}
    if name == "push" and (found := _PUSH.search(output)):
        return {"push": {"branch": found[1]}}
    if name in _JOINS and operands and re.search(_JOINS[name][0], output):
        return {"branch": {"ref": operands[0], "action": _JOINS[name][1]}}
    return {}


def _of_pull_request(action: str, output: str) -> Json:
    if not (found := _PULL_REQUEST.search(output)):
        return {}
    url = {"url": found[0]} if found[1] else {}
    return {"pr": {"number": int(found[2] or found[3]), **url, "action": action}}
