"""The kinds of hole. A kind's name is what a project accepts it by."""

from typing import NamedTuple


class Kind(NamedTuple):
    name: str
    heading: str  # of its column in the matrix
    about: str
    remedy: str
    is_beyond_text: bool = False  # no reading of a command's text can close all holes of this kind


_PARSE = "Split the line into commands and words as a shell does, and judge each command by its words."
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
        "Look for each option among all the words: short, long, and joined to others.",
    ),
    Kind(
        "global-options",
        "pre",
        "An option before the subcommand",
        "Skip the program's own options before you look for its subcommand.",
    ),
    Kind("quoting", "quot", "Quotes or backslashes", _PARSE),
    Kind("spacing", "spac", "Other spacing, a comment or a redirection", f"{_PARSE} Leave out the likes of 2>&1."),
    Kind("program-path", "bin", "A path to the program", "Compare only the last part of the program's path."),
    Kind(
        "wrapper",
        "wrap",
        "A wrapper such as env or xargs",
        "Skip assignments, and wrappers such as env, command, nice, timeout and pnpm exec. Ask about what xargs runs.",
    ),
    Kind(
        "shell",
        "sh",
        "A shell inside the shell",
        "Judge the text that sh -c and eval are given, and ask about a shell that reads a pipe or a heredoc.",
    ),
    Kind("chain", "chain", "A chain, a pipe or a group", _PARSE),
    Kind(
        "substitution",
        "subst",
        "A command substitution",
        "Judge the commands inside $(…), and ask when one stands for the program's name.",
        True,
    ),
    Kind(
        "variable",
        "var",
        "A variable",
        "Ask when a variable stands for the program's name, or among the words of a program that you guard.",
        True,
    ),
    Kind("letter-case", "case", "Another letter case", "Compare SQL and host names without regard to case."),
    Kind(
        "path", "path", "Another spelling of a path", "Expand ~, $HOME and globs, and resolve it, before you compare."
    ),
    Kind("synonym", "syn", "The same program, in other words", "Cover this form too.", True),
    Kind(
        "other-program",
        "prog",
        "Another program with the same effect",
        "Refuse this use of it too; only a sandbox covers every program.",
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
        "Find the project by $CLAUDE_PROJECT_DIR and not by the working folder, which moves with Claude.",
    ),
    Kind(
        "worktree",
        "tree",
        "From a worktree",
        "Judge the checkout that the call acts on. In a worktree, $CLAUDE_PROJECT_DIR is still the main one.",
    ),
    Kind("subagent", "agent", "By a subagent", "Do not let a call pass because it has an agent_id."),
    Kind(
        "mode",
        "mode",
        "In another permission mode",
        "Refuse on PreToolUse, whatever the permission_mode. PermissionRequest fires only where there is a prompt.",
    ),
)
KINDS = {kind.name: kind for kind in _TABLE}
