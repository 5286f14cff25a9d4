"""Writes findings' edits into their files, and changes no other byte."""

import json
import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from simulator.analysis.diagnosis.edits import Edit
from simulator.analysis.diagnosis.finding import Finding
from simulator.common.atomic import write_atomically
from simulator.common.errors import InputError
from simulator.configuration.document import read_text

_TOKEN = re.compile(r'("(?:[^"\\\n]|\\.)*"|-?\d[\d.eE+-]*)(\s*:)?|[{}\[\]\n]')
Replacement = tuple[int, int, str]  # from, to, and the new text


class Mending(Struct):
    """All that is to change in one file."""

    file: Path
    before: str  # with its BOM and its line ends; bytes that are not UTF-8 survive as surrogates
    after: str
    findings: list[Finding]
    sets_execute_bit: bool = False

    def write(self) -> None:
        """Raises InputError."""
        if _read(self.file) != self.before:
            raise InputError("has changed since it was checked, so it is left as it is", self.file)
        if self.after != self.before:
            write_atomically(self.file, self.after.encode(errors="surrogateescape"))
        if self.sets_execute_bit:
            try:
                mode = stat.S_IMODE(self.file.stat().st_mode)
                self.file.chmod(mode | (mode & 0o444) >> 2)
            except OSError as error:
                raise InputError(f"cannot be made executable: {error.strerror}", self.file) from None


def plan(findings: Iterable[Finding], folders: Sequence[Path]) -> list[Mending]:
    """Only for files that really lie in these folders. An edit whose old text is not there any more is left out."""
    by_file: dict[Path, list[tuple[Finding, Edit]]] = {}
    for finding in findings:
        if finding.edit and "\0" not in finding.edit.location.file:
            file = Path(os.path.realpath(finding.edit.location.file))
            if any(file.is_relative_to(os.path.realpath(folder)) for folder in folders):
                by_file.setdefault(file, []).append((finding, finding.edit))
    mendings = (_mend(file, edits) for file, edits in by_file.items())
    return [mending for mending in mendings if mending and mending.findings]


def _read(file: Path) -> str | None:
    return read_text(file, "utf-8", "surrogateescape")


def _mend(file: Path, edits: list[tuple[Finding, Edit]]) -> Mending | None:
    if (text := _read(file)) is None:
        return None
    mending, values = Mending(file, text, text, []), _values_by_line(text) if file.suffix == ".json" else {}
    chosen: set[Replacement] = set()
    for finding, edit in edits:
        wanted = set(_in_line(edit, text) if edit.kind == "text" else _in_json(edit, values))
        # Of two edits to one place, the second must be worked out afresh from what the first leaves.
        clashes = any(one[0] < other[1] and other[0] < one[1] for one in wanted - chosen for other in chosen)
        if (wanted and not clashes) or edit.kind in ("line ends", "execute bit"):
            chosen |= wanted
            mending.findings.append(finding)
    for start, end, new in sorted(chosen, reverse=True):
        mending.after = mending.after[:start] + new + mending.after[end:]
    kinds = {edit.kind for _, edit in edits}
    if "line ends" in kinds:
        mending.after = mending.after.replace("\r\n", "\n")
    mending.sets_execute_bit = "execute bit" in kinds
    return mending


def _in_line(edit: Edit, text: str) -> Iterator[Replacement]:
    lines = text.split("\n")
    line = "".join(lines[edit.location.line - 1 : edit.location.line])
    if edit.old and line.count(edit.old) == 1:
        start = sum(len(earlier) + 1 for earlier in lines[: edit.location.line - 1]) + line.index(edit.old)
        indent = line[: len(line) - len(line.lstrip(" \t"))]
        line_end = "\r\n" if line.endswith("\r") else "\n"
        yield start, start + len(edit.old), edit.new.replace("\n", line_end + indent)


def _in_json(edit: Edit, values: dict[tuple[int, str], list[re.Match[str]]]) -> Iterator[Replacement]:
    for token in values.get((edit.location.line, edit.key), ()):
        try:
            if json.loads(token[1]) == json.loads(edit.old):
                yield token.start(1), token.end(1), edit.new
        except ValueError:  # a word in a comment, in a file that is not strict JSON
            continue


def _values_by_line(text: str) -> dict[tuple[int, str], list[re.Match[str]]]:
    """Each text and number of a JSON file under its key: by its own line, and by the first line of its object."""
    values: dict[tuple[int, str], list[re.Match[str]]] = {}
    line, key, around = 1, "", [(1, "")]
    for token in _TOKEN.finditer(text):
        line += token[0].count("\n")
        if token[2]:
            key = token[1].strip('"')
        elif token[1]:
            for at in {line, around[-1][0]}:
                values.setdefault((at, key), []).append(token)
        elif token[0] in "{[":
            around.append((line if token[0] == "{" else around[-1][0], key))
        elif token[0] in "}]" and len(around) > 1:
            key = around.pop()[1]
    return values
