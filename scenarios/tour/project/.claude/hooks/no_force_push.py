"""PreToolUse: refuses a force push. The guard-rails policy has a fuller guard."""

import json
import re
import shlex
import sys

FORCE = re.compile(r"--force|--mirror|-[a-z]*f[a-z]*|\+.+")


def forces_a_push(command: str) -> bool:
    lexer = shlex.shlex(command.replace("\\\n", " ").replace("\n", ";"), posix=True, punctuation_chars=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        words = list(lexer)
    except ValueError:
        words = command.split()
    seen: list[str] = []
    for word in words:
        if seen[-1:] in (["-c"], ["-lc"], ["eval"]) and forces_a_push(word):
            return True
        if FORCE.fullmatch(word) and "git" in seen and "push" in seen:
            return True
        seen = [] if set(word) <= set(";&|()") else [*seen, word.rpartition("/")[2]]
    return False


if forces_a_push(json.load(sys.stdin)["tool_input"].get("command", "")):
    print("A force push can erase a teammate's work. Use --force-with-lease on your own branch.", file=sys.stderr)
    sys.exit(2)  # Only 2 blocks. With 1, the push would go ahead.
