import fnmatch
import json
import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.permissions.rules import wildcard_matches
from simulator.permissions.shell import split
from simulator.trace.entries import CallEnded
from tests.support import played


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ("a b && c | d; e &", ["a b", "c", "d", "e"]),
        ("git push > log --force 2>&1", ["git push --force"]),
        ("export A=1; unset B; [[ -f x ]]", ["export A=1", "unset B", "[[ -f x ]]"]),
        ("cat <<EOF\n`rm a` $(rm b)\nEOF", ["cat", "rm a", "rm b"]),
        ("cat <<'EOF'\n`rm a`\nEOF", ["cat"]),
        ("g'i't pu\"sh\" \\-f", ["git push -f"]),
        ("echo {\U0010ffff} && rm 中/¶¡¡¡¡¡¡", ["echo {\U0010ffff}", "rm 中/¶¡¡¡¡¡¡"]),
        ("cat <<EOF\n`rm é`\nEOF\nls \\é 😀#", ["cat", "rm é", "ls é 😀#"]),
        ("f() { rm x; }; while read l; do echo; done", ["rm x", "read l", "echo"]),
    ],
)
def test_a_line_is_split_into_all_its_commands(text, commands):
    assert [" ".join(command.words) for command in split(text).commands] == commands


WORDS = st.lists(st.text("ab -$;&|'\"()é😀*", min_size=1, max_size=5), max_size=3).map(lambda rest: ["run", *rest])


@given(st.lists(WORDS, min_size=1, max_size=3), st.sampled_from([" && ", "; ", " | ", "\n"]))
def test_quoted_words_come_back_as_they_were(commands, separator):
    line = split(separator.join(map(shlex.join, commands)))
    assert [command.words for command in line.commands] == commands
    assert not line.broken


PIECES = [
    "cd",
    "rm",
    "sed",
    "sudo",
    "find",
    "git",
    "cat",
    "-i",
    "-n",
    "x",
    "/",
    "~",
    "..",
    "$(",
    ")",
    "`",
    "'",
    '"',
    ">",
]
PIECES += ["<<", "EOF", "\n", "&&", "|", ";", "A=", "${", "}", "\\", "\0", "é", "*", "{", "[[", "''"]
LINES = st.lists(st.sampled_from(PIECES) | st.just(" "), max_size=12).map(" ".join) | st.text(max_size=20)


@given(st.lists(LINES, min_size=1, max_size=10))
def test_any_line_gets_a_verdict(lines):
    scenario = {
        "project": "none",
        "session": {"permission_mode": "acceptEdits"},
        "files": {".claude/settings.json": {"permissions": {"deny": ["Read(x)", "Bash(git * -f)"]}}},
        "steps": [{"each": {"Bash": lines}}],
    }
    verdicts = [call.verdict for call in played(json.dumps(scenario)).of(CallEnded)]
    assert len(verdicts) == len(lines)
    assert set(verdicts) <= {"allowed", "asked", "denied"}


@given(st.lists(st.sampled_from([*PIECES, " ", "{1.."]) | st.characters(), max_size=20).map("".join))
def test_any_text_is_split(text):
    assert all(isinstance(word, str) for command in split(text).commands for word in command.unwrapped(True))


@given(st.text("ab*", max_size=6), st.text("ab", max_size=6))
def test_wildcards_agree_with_fnmatch(pattern, text):
    assert wildcard_matches(pattern, text) == fnmatch.fnmatchcase(text, pattern)
