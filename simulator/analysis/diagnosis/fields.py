"""Guesses which fields of its payload a hook reads."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from simulator.configuration.code import Code, CodeLine, code_of
from simulator.trace.hooks import Hook

_KEY = r"""(?:\??\.get\(\s*["'](\w+)["'][^()]*\)|\[["'](\w+)["']\]|\??\.(\w+)\b(?!\())"""
_PARSED = (
    r"\b(\w+)(?:: *[\w\[\], ]+)? *= *"
    r"(?:json\.loads?\((?:sys\.stdin(?:\.read\(\))?|(?:raw|stdin)\w*)\)$"
    r"|JSON\.parse\((?:.*(?:\(0|stdin).*|input|raw|data)\);?$)"
)
_FED_OTHER_JSON = r"""(?<!\|)(?<!INPUT")(?<!input")(?<!cat) \| *python"""
_JQ = r"""\bjq(?: +-\w+)* +(?:'([^']*)'|"([^"]*)"|(\.[\w.]+)) *"""


@lru_cache(maxsize=1024)
def fields_read(hook: Hook) -> list[tuple[CodeLine, list[str]]]:
    """Paths from the top of the payload."""
    return [*_by_jq(code_of(hook)), *_by_variable(hook)]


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


def payload_variable(hook: Hook) -> tuple[CodeLine, str] | None:
    """Where Python or JavaScript first parses its stdin, and the name that it gives the result."""
    return next(((line, found[1]) for line, found in code_of(hook).matches(_PARSED)), None)


def _by_variable(hook: Hook) -> Iterator[tuple[CodeLine, list[str]]]:
    code, parsed = code_of(hook), payload_variable(hook)
    for line, found in code.matches(rf"json\.load\(sys\.stdin\)((?:{_KEY})+)"):
        if not re.search(_FED_OTHER_JSON, line.text[: found.start()]):
            yield line, _keys(found[1])
    if not parsed:
        return
    first, name = parsed
    lines = [line for line in code.lines if line.location.file == first.location.file]
    start = next(at for at, line in enumerate(lines) if line.location == first.location)
    if first.is_shell and re.search(_FED_OTHER_JSON, " ".join(line.text for line in lines[max(start - 3, 0) : start])):
        return
    again = [
        at for at, line in enumerate(lines) if at != start and re.search(rf"\b{name} *=[^=]|for {name}\b", line.text)
    ]
    if again and not first.is_shell:  # a function elsewhere may use the name for anything
        return
    # A program inside a shell script ends before the next one gives the name another value.
    for line in lines[start : next((at for at in again if at > start), None)] if first.is_shell else lines:
        for found in re.finditer(rf"(?<![\w.]){name}((?:{_KEY})+)", line.text):
            yield replace(line, focus=found.start()), _keys(found[1])


def _keys(accesses: str) -> list[str]:
    return ["".join(groups) for groups in re.findall(_KEY, accesses)]
