"""The table of recorded verdicts: a line for each call, with the verdicts and the `if` conditions that passed."""

import json
from pathlib import Path
from typing import get_args

from msgspec import Struct

from tools.verdicts.setting import SETTING, Verdict

MODES = ("default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")
PAIRS = [(rule_set, mode) for rule_set in SETTING.rule_sets for mode in MODES]
_VERDICTS: dict[str, Verdict] = dict(zip("YC?N", get_args(Verdict), strict=True))
_SIGNS = {verdict: sign for sign, verdict in _VERDICTS.items()}
_HEADING = """\
# Recorded with Claude Code {version}. The columns: tool, verdicts, conditions, and the command or path as JSON.
# A verdict is a number and a sign. The number is 6 x the rule set's place in setting.yaml, plus the mode's place in
# {modes}. Y ran, C went to the classifier, ? asked, N was denied.
# The conditions are the places in setting.yaml of those that passed; * is all of the tool's, and - means not tried.
"""


class Row(Struct):
    tool: str
    subject: str  # a command or a path
    verdicts: dict[tuple[str, str], Verdict] = {}  # by rule set and mode
    passed: list[int] | None = None


def read_table(file: Path) -> list[Row]:
    return [_read_row(line) for line in file.read_text().splitlines() if not line.startswith("#")]


def write_table(file: Path, rows: list[Row], version: str) -> None:
    lines = [_written_row(row) for row in rows if row.verdicts]
    file.write_text(_HEADING.format(version=version, modes=", ".join(MODES)) + "".join(lines))


def _all_conditions(tool: str) -> list[int]:
    return [number for number, text in enumerate(SETTING.conditions) if text.startswith(f"{tool}(")]


def _read_row(line: str) -> Row:
    tool, verdicts, passed, subject = line.split("\t")
    row = Row(tool, json.loads(subject), {PAIRS[int(one[:-1])]: _VERDICTS[one[-1]] for one in verdicts.split()})
    if passed != "-":
        row.passed = _all_conditions(tool) if passed == "*" else [int(number) for number in passed.split()]
    return row


def _written_row(row: Row) -> str:
    verdicts = " ".join(f"{PAIRS.index(pair)}{_SIGNS[verdict]}" for pair, verdict in row.verdicts.items())
    if row.passed is None:
        passed = "-"
    else:
        passed = "*" if row.passed == _all_conditions(row.tool) else " ".join(map(str, row.passed))
    return f"{row.tool}\t{verdicts}\t{passed}\t{json.dumps(row.subject)}\n"
