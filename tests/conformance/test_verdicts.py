"""The tables of verdicts that the real Claude Code gave, against hooksim's own. `make verdicts` records them."""

import pytest

from tools.verdicts.scoring import differences
from tools.verdicts.setting import FOLDER, SETTING
from tools.verdicts.table import MODES, read_table

ROWS = [row for file in sorted(FOLDER.glob("*.tsv")) for row in read_table(file)]
KNOWN = [line for line in (FOLDER / "known-differences.txt").read_text().splitlines() if not line.startswith("#")]
PARTS = 8  # so that the workers share them


@pytest.mark.needs("git")
@pytest.mark.parametrize("part", range(PARTS))
def test_hooksim_gives_the_recorded_verdicts(part):
    rows = ROWS[part::PARTS]
    calls = {f"{row.tool} {row.subject!r} " for row in rows}
    expected = {line for line in KNOWN if line.startswith(tuple(calls))}
    assert {difference.summary for difference in differences(rows)} == expected


def test_the_tables_are_large_and_cover_every_rule_set_and_mode():
    assert len({row.subject for row in ROWS if row.tool == "Bash"}) >= 5000
    pairs = {pair for row in ROWS for pair in row.verdicts}
    assert {rule_set for rule_set, _ in pairs} == set(SETTING.rule_sets)
    assert {mode for _, mode in pairs} == set(MODES)
    assert {number for row in ROWS for number in row.passed or ()} == set(range(len(SETTING.conditions)))


def test_few_differences_are_known():
    assert len(KNOWN) <= sum(len(row.verdicts) for row in ROWS) / 500
