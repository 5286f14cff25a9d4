"""Spreads calls over the rule sets and modes, and fills their rows with what Claude Code says."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random

from simulator.verify.program import Program
from tools.verdicts.corpus import input_for
from tools.verdicts.rig import Answer, Sitting, ask_claude_code
from tools.verdicts.setting import SETTING
from tools.verdicts.table import PAIRS, Row

_CALLS_IN_A_SESSION = 300
_PLAIN = ("none", "default")  # every call is judged here, and the conditions are tried here
# The other modes mostly rename what these two say, and a call in Claude Code's sandbox takes ten times as long.
_WEIGHTS = {"default": 5, "acceptEdits": 4, "sandboxed": 0.2}


def spread(rows: list[Row], pairs_each: int, random: Random) -> dict[tuple[str, str], list[Row]]:
    """The full product would take ten times as long, and show little more."""
    weights = [0 if pair == _PLAIN else _WEIGHTS.get(pair[0], 1) * _WEIGHTS.get(pair[1], 1) for pair in PAIRS]
    plan = defaultdict(list)
    for row in rows:
        pairs = {_PLAIN}
        while len(pairs) < pairs_each:
            pairs.update(random.choices(PAIRS, weights))
        for pair in pairs:
            plan[pair].append(row)
    return {pair: plan[pair] for pair in PAIRS if pair in plan}


def record(program: Program, pair: tuple[str, str], rows: list[Row]) -> Iterator[tuple[Row, Answer]]:
    rule_set, mode = pair
    conditions = SETTING.conditions if pair == _PLAIN else []
    for start in range(0, len(rows), _CALLS_IN_A_SESSION):
        some = rows[start : start + _CALLS_IN_A_SESSION]
        calls = [(row.tool, input_for(row.tool, row.subject)) for row in some]
        answers = ask_claude_code(program, Sitting(SETTING.rule_sets[rule_set], mode, conditions, calls))
        for row, answer in zip(some, answers, strict=True):
            if answer.verdict:
                row.verdicts[pair] = answer.verdict
                if conditions:
                    row.passed = sorted(answer.passed)
            yield row, answer
