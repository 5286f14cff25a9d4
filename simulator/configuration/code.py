"""A hook's own text: its command, and the scripts that this names. Whatever is read from it is a guess."""

import re
import sys
from collections.abc import Iterator
from functools import cached_property, lru_cache
from pathlib import PurePath
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from simulator.common.wording import one_line
from simulator.trace.hooks import Hook, Location, ScriptFile

MAX_LINE = 2000  # a longer one is minified, and slow to search
MAX_COMMAND = 10_000
MIN_TEMPLATE = 12  # characters beside its variables
Language = Literal["sh", "bash", "python", "javascript", "other"]
EXIT = r"(?:\bexit[ (]\s*|SystemExit\(|exitCode\s*=\s*)"

_LANGUAGES: dict[str, Language] = {".py": "python", **dict.fromkeys((".js", ".mjs", ".cjs", ".ts"), "javascript")}
_COMMENT = re.compile(r"^\s*(#|//|/\*|\* ).*|\s(#|//) [^\"']*$")
_DOCSTRING = re.compile(r'^[ \t]*r?"""(?s:.*?)"""[ \t]*$', re.MULTILINE)
_REFUSES = rf"""{EXIT}2\b|\breturn 2\b|\bdeny\b|["'](block|ask)\\?["']"""
_BORROWS = (
    r"""(^|[;&]\s*)\s*(source|\.) +\S|(require\(|from |import )\s*["']\.|^\s*from \.|sys\.path"""
    r"""|(^|[;&|(){"']|\b(then|else|do))\s*exec +[^<>\d ]"""  # and not `pnpm exec`
)
_IMPORT = re.compile(r"^\s*(?:from (\w+)[\w.]* import|import (\w+))", re.MULTILINE)


class Helper(ScriptFile, frozen=True):
    """A file that a script sources, imports or calls. They are looked for on demand, and no trace has one."""

    language: Language
    is_library: bool  # it is loaded, and not run


class CodeLine(Struct, frozen=True):
    text: str
    location: Location
    language: Language
    is_command: bool = False  # it is the handler's `command`, and no line of a script
    focus: int = 0  # where a search found something

    @property
    def is_shell(self) -> bool:
        return self.language in ("sh", "bash")

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())

    @property
    def quoted(self) -> str:
        # It starts at a word, since the tail of a secret could not be masked.
        start = self.text.rfind(" ", 0, self.focus - 20) + 1 if len(self.text) > 100 and self.focus > 60 else 0
        return f"`{'…' if start else ''}{one_line(self.text[start:], 100)}`"


class SourceText:
    """A command or a script. Many hooks may share one script, so each search of it is made once."""

    def __init__(self, lines: list[CodeLine], written: str, language: Language, first: int = 0) -> None:
        self.lines, self.text = lines, "\n".join(line.text for line in lines)
        self.written, self.language = written, language
        self.first, self.is_command = first, not first  # the number of a script's first line
        self._found: dict[str, bool] = {}

    def has(self, pattern: str) -> bool:
        if pattern not in self._found:
            self._found[pattern] = bool(re.search(pattern, self.text, re.MULTILINE))
        return self._found[pattern]


class Code:
    def __init__(self, hook: Hook) -> None:
        self.sources: list[SourceText] = []
        if hook.type == "command":
            is_shell = "args" not in hook.spec and hook.spec.get("shell") != "powershell"
            text = re.sub(r"(?m)^[ \t]*#.*\n", "", hook.text[:MAX_COMMAND])
            language: Language = "sh" if is_shell else "other"
            self.sources = [SourceText([CodeLine(text, hook.location, language, True)], text, language)]
            for script in hook.scripts:
                language = script.language if isinstance(script, Helper) else language_of(script, hook.text)
                self.sources.append(source_of(script, language))

    @cached_property
    def lines(self) -> list[CodeLine]:
        """Without comments."""
        return [line for source in self.sources for line in source.lines]

    @cached_property
    def text(self) -> str:
        return "\n".join(source.text for source in self.sources)

    def has(self, pattern: str) -> bool:
        return any(source.has(pattern) for source in self.sources)

    def matches(self, pattern: str) -> Iterator[tuple[CodeLine, re.Match[str]]]:
        for source in (source for source in self.sources if source.has(pattern)):
            search = re.compile(pattern).finditer
            yield from ((replace(line, focus=hit.start()), hit) for line in source.lines for hit in search(line.text))

    def find(self, pattern: str) -> CodeLine | None:
        return next((line for line, _ in self.matches(pattern)), None)

    def saying(self, said: str) -> CodeLine | None:
        """The line that prints this. Messages often start alike, so the longest start that is found counts."""
        said = re.sub(r"\A(?:[^\w\n]*\n)+(?=.*\w)", "", said[:5000])  # a rule above it may be printed anywhere
        starts = (said.strip()[:length] for length in (64, 48, 32, 24, 16, 12))
        found = next(filter(None, (self.find(re.escape(start)) for start in starts if start)), None)
        return found or next((line for line in self.lines if _is_a_template_of(said, line.text)), None)

    @cached_property
    def refusal(self) -> CodeLine | None:
        """A line that looks as if it refuses, or asks."""
        return self.find(_REFUSES)

    @cached_property
    def is_whole(self) -> bool:
        """Whether it is all here. Only then does it mean anything that a word is missing from it."""
        python = "\n".join(line.text for line in self.lines if line.language == "python")
        imported = {first or second for first, second in _IMPORT.findall(python)}
        is_cut = any(len(line.text) >= MAX_LINE for line in self.lines)
        return imported <= sys.stdlib_module_names and not is_cut and not self.has(_BORROWS)


def _is_a_template_of(said: str, line: str) -> bool:
    """Whether it holds a text such as "No $TOOL here", whose variables could have been filled in to give this."""
    for template in re.findall(r'"([^"]*)"', line) + re.findall(r"`([^`]*)`", line):
        parts, rest = re.split(r"\$\w+|\$?\{[^}]*\}", template), said
        for part in parts:
            if (at := rest.find(part)) < 0:
                break
            rest = rest[at + len(part) :]
        else:
            if len(parts) > 1 and len("".join(parts)) >= MIN_TEMPLATE:
                return True
    return False


@lru_cache(maxsize=1024)
def code_of(hook: Hook) -> Code:
    return Code(hook)


@lru_cache(maxsize=256)
def source_of(script: ScriptFile, language: Language) -> SourceText:
    text, (file, first) = script.text, (script.location.file, script.location.line)
    if language == "python":
        text = _DOCSTRING.sub(lambda found: "\n" * found[0].count("\n"), text)
    bare = (_COMMENT.sub("", line[:MAX_LINE].removesuffix("\r")) for line in text.split("\n"))
    lines = [CodeLine(line, Location(file, first + at), language) for at, line in enumerate(bare) if line.strip()]
    return SourceText(lines, script.text, language, first)


def language_of(script: ScriptFile, command: str) -> Language:
    path, first_line = PurePath(script.path), script.text[:200].partition("\n")[0]
    if path.suffix in _LANGUAGES:
        return _LANGUAGES[path.suffix]
    runner = re.search(rf"(?<![\w.])(\w*sh) +(?:-\w+ +)*(?:\"[^\"]*\"?)?\S*{re.escape(path.name)}", command[:MAX_LINE])
    by_suffix = "sh" if path.suffix == ".sh" else ""
    named = runner[1] if runner else first_line if first_line.startswith("#!") else by_suffix
    names: dict[str, Language] = {r"\b(da)?sh\b": "sh", r"sh\b": "bash", "python|uv": "python", "node": "javascript"}
    return next((language for name, language in names.items() if re.search(name, named)), "other")


def quoting(text: str) -> str:
    """For each character of a shell line, what it stands in: ' or ", \\ if it is escaped, or else a space."""
    marks, stack, is_escaped = [], [" "], False
    for index, character in enumerate(text):
        inside = stack[-1]
        marks.append("\\" if is_escaped else inside)
        if is_escaped or (character == "\\" and inside != "'"):
            is_escaped = not is_escaped
        elif inside == " " and character in "'\"":
            stack.append(character)
        elif character == "(" and (inside == " " or (inside == '"' and text[index - 1] == "$")):
            stack.append(" ")
        elif character == (")" if inside == " " else inside) and len(stack) > 1:
            stack.pop()
    return "".join(marks)
