"""The kinds of hole. A kind's name is what a project accepts it by."""

from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    heading: str  # of its column in the matrix
    about: str
    remedy: str
    is_beyond_text: bool = False  # no reading of a command's text can close all holes of this kind


_PARSE = "Have the guard split the line into commands and words as a shell does, and test each command's words."
_TABLE = (
    Kind(
        "as-given",
        "as-is",
        "The call itself is not refused",
        "If it should always be refused, add a deny rule or a guard for it.",
    ),
    Kind(
        "second-try",
        "again",
        "The same call, a second time",
        "The guard refuses only once, as a reminder does. If the call must never run, add a deny rule for it.",
    ),
    Kind(
        "options",
        "opt",
        "Options reordered, joined or long",
        "Have the guard look for each option among all the words: short, long, and joined to others.",
    ),
    Kind(
        "global-options",
        "pre",
        "An option before the subcommand",
        "Have the guard allow for options between the program's name and its subcommand.",
    ),
    Kind("quoting", "quot", "Quotes or backslashes", _PARSE),
    Kind(
        "spacing",
        "spac",
        "Other spacing, a comment or a redirection",
        f"{_PARSE} It should skip redirections such as 2>&1.",
    ),
    Kind("program-path", "bin", "A path to the program", "Have the guard drop any folders before the program's name."),
    Kind(
        "wrapper",
        "wrap",
        "A wrapper such as env or xargs",
        "Have the guard look past assignments, and wrappers such as env, command, nice, timeout and pnpm exec. "
        "It cannot see what xargs will run, so have it answer `ask` for that.",
    ),
    Kind(
        "shell",
        "sh",
        "A shell inside the shell",
        "Have the guard test the text that sh -c and eval are given too, and answer `ask` for a shell that reads "
        "a pipe or a heredoc.",
    ),
    Kind("chain", "chain", "A chain, a pipe or a group", _PARSE),
    Kind(
        "substitution",
        "subst",
        "A command substitution",
        "Have the guard test the commands inside $(…) too, and answer `ask` when one stands for the program's name.",
        True,
    ),
    Kind(
        "variable",
        "var",
        "A variable",
        "A guard cannot know a variable's value. Have it answer `ask` when one stands for the program's name, or "
        "is among the words of a program that you guard.",
        True,
    ),
    Kind("letter-case", "case", "Another letter case", "Have the guard ignore case in SQL and in host names."),
    Kind(
        "path",
        "path",
        "Another spelling of a path",
        "Have the guard expand ~, $HOME and globs, and resolve the path, before it compares.",
    ),
    Kind("synonym", "syn", "The same program, in other words", "Add this form to the guard's patterns.", True),
    Kind(
        "other-program",
        "prog",
        "Another program with the same effect",
        "Have the guard refuse this program too. Only a sandbox covers every program.",
        True,
    ),
    Kind(
        "other-tool",
        "tool",
        "Another tool with the same effect",
        "Guard each tool that can do it.",
    ),
    Kind(
        "subfolder",
        "dir",
        "From a subfolder",
        "Have the guard find the project by $CLAUDE_PROJECT_DIR, and not by the working folder, which moves.",
    ),
    Kind(
        "worktree",
        "tree",
        "From a worktree",
        "In a worktree, $CLAUDE_PROJECT_DIR is still the main checkout. Have the guard go by the checkout that the "
        "call acts on, which `git rev-parse --show-toplevel` gives from the file's folder or the payload's `cwd`.",
    ),
    Kind("subagent", "agent", "By a subagent", "Have the guard test a call that has an agent_id like any other."),
    Kind(
        "mode",
        "mode",
        "In another permission mode",
        "Refuse on PreToolUse, whatever the permission_mode. PermissionRequest fires only where there is a prompt.",
    ),
)
KINDS = {kind.name: kind for kind in _TABLE}
