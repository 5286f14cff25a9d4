"""A corrected text that is exact enough for hooksim to write it into the file."""

import json
import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Literal

from msgspec import Struct

from simulator.common.wording import listing
from simulator.configuration.code import Code, CodeLine, code_of, quoting
from simulator.trace.hooks import Hook, Location

# With all its words, up to the end of the command. One that is piped, redirected or goes on below does not match.
_SHELL_PRINT = r"""\b(?:echo|printf)(?: +(?:"(?:[^"\\]|\\.)*"|'[^']*'|[^\s"'`;|&<>()\\])++)++(?= *(?:$|;|&&|\|\|))"""
_FOLDER = r"\$(\{)?CLAUDE_(?:PROJECT_DIR|PLUGIN_ROOT|PLUGIN_DATA)\b(?(1)(?::-[^}]*)?\})"


class Edit(Struct, frozen=True):
    # "text" stands in the line. "value" is JSON under `key`, in that line or in the object that starts there.
    kind: Literal["text", "value", "line ends", "execute bit"]
    location: Location
    shown: str  # as a person would type it
    old: str = ""
    new: str = ""
    key: str = ""
    is_safe: bool = False  # it does just what the author meant, so `check --fix` makes it unasked


def as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def setting(key: str, value: object) -> str:
    return f'"{key}": {as_json(value)}'


def new_value(place: Location, key: str, old: object, new: object, is_safe: bool = False) -> Edit:
    return Edit("value", place, setting(key, new), as_json(old), as_json(new), key, is_safe)


def new_item(place: Location, key: str, old: str, new: str, is_safe: bool = False) -> Edit:
    """Of the list under `key`."""
    return Edit("value", place, as_json(new), as_json(old), as_json(new), key, is_safe)


def new_field(hook: Hook, key: str, new: object, is_safe: bool = False) -> Edit:
    return new_value(hook.location, key, hook.spec.get(key), new, is_safe)


def new_line(line: CodeLine, text: str, is_safe: bool = False) -> Edit:
    if line.is_command:
        return new_value(line.location, "command", line.text, text, is_safe)
    return Edit("text", line.location, text.strip(), line.text.strip(), text.strip(), is_safe=is_safe)


def with_folders_quoted(command: str) -> str:
    """Any fix that repeats a command gives it so, or it would undo the fix for `unquoted-path`."""
    marks = quoting(command)

    def quote(found: re.Match[str]) -> str:
        is_assigned = re.search(r"(^|[\s;])\w+=\S*$", command[max(found.start() - 200, 0) : found.start()])
        return found[0] if marks[found.start()] != " " or is_assigned else f'"{found[0]}"'

    return re.sub(_FOLDER, quote, command)


def lines_after(line: CodeLine, text: str) -> Edit:
    return Edit("text", line.location, text, line.text.strip(), f"{line.text.strip()}\n{text}")


def end_of_header(hook: Hook) -> CodeLine | None:
    """The #! line of its shell script, or the last of the comment under that."""
    sources = code_of(hook).sources
    if len(sources) < 2 or sources[1].language not in ("sh", "bash") or not hook.scripts[0].text.startswith("#!"):
        return None
    script = hook.scripts[0]
    header = list(takewhile(lambda line: line.startswith("#"), script.text.split("\n")))
    while header[-1].strip() == "#":
        header.pop()
    return CodeLine(header[-1], Location(script.location.file, script.location.line + len(header) - 1), "sh")


def sent_to_stderr(line: CodeLine, code: Code, said: str) -> Edit | str:
    """The line that prints this, made to print it there. Empty where that might break the script."""
    corrected = line.text
    if line.is_shell and (opening := _heredoc_around(line, code)):
        line, corrected = opening, re.sub(r"^(\s*cat) *(<<-? *\S+\s*)$", r"\1 >&2 \2", opening.text)
    elif line.is_shell:
        prints = _shell_prints(line.text)
        if found := next((found for found in prints if line.text.strip() == found[0] or said[:12] in found[0]), None):
            corrected = _redirected(line.text, found)
    elif line.language == "javascript":
        corrected = line.text.replace("console.log", "console.error")
    elif code.has(r"^\s*import (\w+, *)*sys\b") and not re.search("file=|#", line.text):
        corrected = re.sub(r"\b(print\(.*)\)$", r"\1, file=sys.stderr)", line.text)
    return new_line(line, corrected) if corrected != line.text else ""


def with_last_words_on_stderr(text: str) -> str:
    """For a shell line such as `echo No && exit 2`."""
    for found in reversed(_shell_prints(text, followed_by=r" *(?:;|&&) *exit 2\b")):
        text = _redirected(text, found)
    return text


def _shell_prints(text: str, followed_by: str = "") -> list[re.Match[str]]:
    """But for those that are only quoted."""
    marks = quoting(text)
    return [found for found in re.finditer(f"{_SHELL_PRINT}(?={followed_by})", text) if marks[found.start()] == " "]


def _redirected(text: str, printing: re.Match[str]) -> str:
    return f"{text[: printing.end()]} >&2{text[printing.end() :]}"


def _heredoc_around(line: CodeLine, code: Code) -> CodeLine | None:
    """The line that opens it, if this one is a heredoc's text."""
    opening, ending = None, ""
    for earlier in (one for one in code.lines if one.location.file == line.location.file and not one.is_command):
        if earlier.location.line >= line.location.line:
            break
        if opening and earlier.text.strip() == ending:
            opening = None
        elif not opening and (found := re.search(r"""(?<!<)<<-? *["'\\]?([A-Za-z_]\w*)""", earlier.text)):
            opening, ending = earlier, found[1]
    return opening


def same_goes_for(line: CodeLine, others: Iterable[CodeLine], start: str = "The same goes for") -> str:
    """A sentence on the other lines of its file that need the same correction, if there are any."""
    places = (other.location for other in others if other.location.file == line.location.file)
    numbers = [place.line for place in places if place != line.location]
    return f" {start} {lines_numbered(numbers)}." if numbers else ""


def lines_numbered(numbers: list[int]) -> str:
    return f"{'lines' if numbers[1:] else 'line'} {listing(map(str, numbers))}"
