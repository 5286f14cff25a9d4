"""The lines of a hook that print text, as far as one line tells."""

import re
from typing import Literal, NamedTuple

from simulator.configuration.code import EXIT, Code, CodeLine

_PRINTS = r"\s*(echo |printf |print\(|console\.(log|error)\(|(sys|process)\.std(out|err)\.write\()"
_GOES_ELSEWHERE = r"\||>(?!&2)|(?i:json)|\{\W*\w+\W*:|[(,\\]$"  # or is an answer, or goes on in the next line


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
