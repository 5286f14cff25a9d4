"""Guesses which fields of its payload a hook reads."""

import re
from collections.abc import Iterator
from functools import lru_cache

from simulator.configuration.code import Code, CodeLine, code_of
from simulator.trace.hooks import Hook

_KEY = r"""(?:\??\.get\(\s*["'](\w+)["'][^()]*\)|\[["'](\w+)["']\]|\??\.(\w+)\b(?!\())"""
_PARSED = (
    r"\b(\w+)(?:: *[\w\[\], ]+)? *= *"
    r"(?:json\.loads?\((?:sys\.stdin(?:\.read\(\))?|(?:raw|stdin)\w*)\)$"
    r"|JSON\.parse\((?:.*(?:\(0|stdin).*|input|raw|data)\);?$)"
)
_JQ = r"""\bjq(?: +-\w+)* +(?:'([^']*)'|"([^"]*)"|(\.[\w.]+)) *"""


@lru_cache(maxsize=1024)
def fields_read(hook: Hook) -> list[tuple[CodeLine, list[str]]]:
    """Paths from the top of the payload."""
    return [*_by_jq(code_of(hook)), *_by_variable(code_of(hook))]


def _by_jq(code: Code) -> Iterator[tuple[CodeLine, list[str]]]:
    for line, found in code.matches(_JQ):
        before, after = line.text[: found.start()], line.text[found.end() :]
        if fed := re.search(r'\$\{?(\w+)\}?"? *\| *$', before) or re.match(r'<<< *"?\$\{?(\w+)', after):
            is_payload = code.has(rf'\b{fed[1]}="?\$\((cat( -| /dev/stdin)?|< */dev/stdin)\)')
        else:
            is_payload = "|" not in before and after[:1] in ")|;2>&`" and (line.is_command or "$(" in before)
        if is_payload:
            program = (found[1] or found[2] or found[3] or "").partition("|")[0]
            yield from ((line, path.split(".")) for path in re.findall(r'(?<![\w\])"$.])\.(\w+(?:\.\w+)*)', program))


def _by_variable(code: Code) -> Iterator[tuple[CodeLine, list[str]]]:
    names = [found[1] for _, found in code.matches(_PARSED)][:1]
    # A name that is given a second value may then hold anything.
    own = (rf"(?<![\w.]){name}" for name in names if len(re.findall(rf"\b{name} *=[^=]|for {name}\b", code.text)) < 2)
    start = "|".join([r"json\.load\(sys\.stdin\)", *own])
    for line, found in code.matches(rf"(?:{start})((?:{_KEY})+)"):
        yield line, ["".join(groups) for groups in re.findall(_KEY, found[1])]
