"""PreToolUse: refuses commands that destroy shared work, and asks about those that destroy your own."""

from __future__ import annotations

import glob
import json
import os
import re
import sys
from collections.abc import Iterator
from itertools import takewhile

sys.dont_write_bytecode = True  # or the import would leave a __pycache__ in the project
from shell_commands import PIPED, commands_in  # noqa: E402

Objection = tuple[str, str]  # deny or ask, and why
MESSAGE = re.compile(r"-[a-z]*m|--message")


def has_option(words: list[str], letters: str, *names: str) -> bool:
    return any(word in names or (re.fullmatch(r"-[a-zA-Z]+", word) and set(word) & set(letters)) for word in words)


def judge_git(words: list[str]) -> Iterator[Objection]:
    skips_hooks = any(word.lower().startswith("core.hookspath=") for word in words)
    while words and words[0].startswith("-"):
        words = words[2:] if words[0] in ("-C", "-c", "--git-dir", "--work-tree") else words[1:]
    action, *rest = words or [""]
    if action == "push" and (has_option(rest, "f", "--force", "--mirror") or any(w.startswith("+") for w in rest)):
        yield "deny", "A force push can erase a teammate's work. Use --force-with-lease on your own branch."
    if action in ("commit", "push") and (
        skips_hooks or has_option(rest, "n" if action == "commit" else "", "--no-verify")
    ):
        yield "deny", "The git hooks are there for a reason. Fix what they report, and do not skip them."
    if (action == "reset" and "--hard" in rest) or (action == "clean" and has_option(rest, "f", "--force")):
        yield "ask", f"git {action} would throw away work that is not committed."
    unread = [word for before, word in zip(["", *words], words) if "$" in word and not MESSAGE.fullmatch(before)]  # noqa: B905
    if "$" in action or (action in ("push", "commit", "reset", "clean") and unread):
        yield "ask", f"There is no telling what {unread[0]} stands for. Write the git command out."


def judge_rm(words: list[str], cwd: str) -> Iterator[Objection]:
    project = os.path.realpath(os.environ["CLAUDE_PROJECT_DIR"])
    may_hide_an_option = len(words) > 1 and any(re.fullmatch(r"\$\w+", word) for word in words[:-1])
    for word in words if has_option(words, "rR", "--recursive", PIPED) or may_hide_an_option else ():
        if word.startswith("-"):
            continue
        named = os.path.expandvars(os.path.expanduser(word))
        pattern = os.path.join(cwd, re.sub(r"(^|/)\.?\*$", r"\1", named))
        paths = map(os.path.realpath, [pattern, *glob.glob(pattern)])
        if "$" in named or "$" in cwd:
            yield "ask", f"There is no telling what {word} stands for, and it would be deleted."
        elif any(
            not path.startswith(project + os.sep) or ".git" in path[len(project) :].split(os.sep) for path in paths
        ):
            yield "deny", f"Deleting {word} goes beyond the project's own files. Name a folder inside the project."


def judge_find(words: list[str], cwd: str) -> Iterator[Objection]:
    """With a test such as -name, it deletes what is in a folder; with none, the folder too."""
    folders = list(takewhile(lambda word: not word.startswith("-"), words)) or ["."]
    is_choosy = len(words) > len(folders) + 1
    yield from judge_rm(["-r", *(f"{folder}/some" if is_choosy else folder for folder in folders)], cwd)


def judge(line: str, cwd: str) -> Iterator[Objection]:
    try:
        commands = list(commands_in(line))
    except ValueError:
        yield "ask", "The guard cannot read this command, so it cannot vouch for it."
        return
    for program, *words in commands:
        if program == "cd":
            cwd = os.path.join(cwd, os.path.expandvars(os.path.expanduser(words[-1] if words else "~")))
        elif program == "git":
            yield from judge_git(words)
        elif program == "rm":
            yield from judge_rm(words, cwd)
        elif program == "find" and "-delete" in words:
            yield from judge_find(words, cwd)
        elif "$" in program:
            yield "ask", "There is no telling what this would run. Write the command out."


def main() -> None:
    event = json.load(sys.stdin)
    objections = dict(judge(event["tool_input"].get("command", ""), event["cwd"]))
    # With no objection, say nothing: to answer "allow" would skip the permission prompt.
    if objections:
        decision = "deny" if "deny" in objections else "ask"
        answer = {"permissionDecision": decision, "permissionDecisionReason": objections[decision]}
        print(json.dumps({"hookSpecificOutput": {"hookEventName": event["hook_event_name"], **answer}}))


if __name__ == "__main__":
    main()
