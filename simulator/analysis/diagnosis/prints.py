"""The lines of a hook that print text, as far as one line tells."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from simulator.configuration.code import EXIT, Code, CodeLine, quoting

_PRINTS = r"\s*(echo |printf |print\(|console\.(log|error)\(|(sys|process)\.std(out|err)\.write\()"
_GOES_ELSEWHERE = r"\||>(?!&2)|(?i:json)|\{\W*\w+\W*:|[(,\\]$"  # or is an answer, or goes on in the next line
_TEXT_FIELD = r'"(?:reason|permissionDecisionReason|additionalContext|systemMessage)\\?" *: *\\?"'
_SEVERAL_LINES = r""""?\$\((.*\| *(tail|head)( +(-n *|-)(?!1\b)\d+)?|(?!jq)[^|]*2>&1) *\)"?( *\|\| *true)?\s*$"""


class Print(NamedTuple):
    line: CodeLine
    stream: Literal["stdout", "stderr"]
    is_of_a_refusal: bool  # only more printing lies between it and an exit 2


def prints_of(code: Code) -> list[Print]:
    found, is_of_a_refusal = list[Print](), False
    for line in reversed(code.lines):
        prints = bool(re.match(_PRINTS, line.text))
        is_of_a_refusal = bool(re.search(rf"({EXIT}|\breturn )2\b", line.text)) or (is_of_a_refusal and prints)
        if prints and not re.search(_GOES_ELSEWHERE, line.text):
            is_stderr = re.search(r">&2|stderr|console\.error", line.text)
            found.append(Print(line, "stderr" if is_stderr else "stdout", is_of_a_refusal))
    return found[::-1]


def answers_with_raw_lines(code: Code) -> Iterator[tuple[CodeLine, str]]:
    """Each line of hand-built JSON that takes in a variable with several lines of output, and that variable."""
    if not code.has(r'"(decision|hookSpecificOutput|systemMessage)\\?" *:'):
        return
    for line, field in code.matches(_TEXT_FIELD):
        is_printed = re.match(r"""\s*(echo |printf |[{"])""", line.text) and not re.search(r"[|>]|[$\\]\(", line.text)
        if not (line.is_shell and is_printed):
            continue
        marks = quoting(line.text)
        for found in re.compile(r"\$(?:(\w+)|\{(\w+)\})").finditer(line.text, field.end()):
            name = found[1] or found[2]
            # Any other assignment may escape it. Without quotes, the shell joins its lines.
            values = [one.text[given.end() :] for one, given in code.matches(rf"\b{name}=")]
            is_raw = values and all(re.match(_SEVERAL_LINES, value) for value in values)
            if is_raw and marks[found.start()] == '"' and not code.has(rf"--arg {name}\b"):
                yield line, name
