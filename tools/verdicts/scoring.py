"""Has hooksim judge the calls of a table, and counts where it differs."""

from collections.abc import Iterator

from msgspec import Struct

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.configuration.configuration import load_configuration
from simulator.configuration.places import Places
from simulator.hooks.condition import try_condition
from simulator.permissions.judge import judge, under_mode
from simulator.permissions.policy import PermissionPolicy, read_rules
from simulator.tools.catalog import tool_named
from tools.verdicts.corpus import input_for
from tools.verdicts.setting import SETTING, Layout, Verdict, scratch_folder
from tools.verdicts.table import MODES, Row

_FROM_LAX_TO_STRICT = ("allowed", "classified", "asked", "denied")


class Difference(Struct):
    row: Row
    pair: tuple[str, str] | None  # None where it is the conditions that differ
    real: str
    simulated: str
    why: str = ""

    @property
    def overstates(self) -> bool:
        """Whether the call really runs with no prompt, and hooksim puts more in its way."""
        runs = self.pair is not None and self.real in ("allowed", "classified")
        return runs and _FROM_LAX_TO_STRICT.index(self.simulated) > _FROM_LAX_TO_STRICT.index(self.real)

    @property
    def summary(self) -> str:
        where = "/".join(self.pair or ["if"])
        return f"{self.row.tool} {self.row.subject!r} {where}: really {self.real}, here {self.simulated}"

    def __str__(self) -> str:
        return f"{self.summary} {self.why}"


def differences(rows: list[Row]) -> list[Difference]:
    with scratch_folder() as base:
        layout = Layout(base.resolve())
        layout.create()
        policies = dict(_policies(layout))
        return [difference for row in rows for difference in _differences_in(row, layout, policies)]


def score(rows: list[Row], found: list[Difference]) -> str:
    verdicts, tried = sum(len(row.verdicts) for row in rows), sum(row.passed is not None for row in rows)
    wrong = sum(difference.pair is not None for difference in found)
    overstated = sum(difference.overstates for difference in found)
    return (
        f"{len(rows)} calls. {wrong} of {verdicts} verdicts differ ({wrong / verdicts:.2%}), "
        f"and {overstated} overstate protection ({overstated / verdicts:.2%}). "
        f"`if` differs on {len(found) - wrong} of {tried} calls ({(len(found) - wrong) / max(tried, 1):.2%})."
    )


def _policies(layout: Layout) -> Iterator[tuple[tuple[str, str], PermissionPolicy]]:
    places = Places(project=layout.project, home=layout.home, user=layout.home / ".claude")
    for name, settings in SETTING.rule_sets.items():
        layout.configure(settings)
        configuration = load_configuration(places)
        for mode in MODES:
            yield (name, mode), PermissionPolicy(configuration, mode, layout.project, rules=read_rules(configuration))


def _differences_in(
    row: Row, layout: Layout, policies: dict[tuple[str, str], PermissionPolicy]
) -> Iterator[Difference]:
    places, given = policies["none", "default"].configuration.places, layout.bind(input_for(row.tool, row.subject))
    # As Claude Code tidies a call before anything sees it.
    if row.tool == "Bash":
        given["command"] = given["command"].removeprefix(f"cd {layout.project} && ")
    elif "file_path" in given:
        given["file_path"] = str(places.expand(given["file_path"]))
    for pair, real in row.verdicts.items():
        simulated, why = _verdict(policies[pair], row.tool, given)
        if simulated != real:
            yield Difference(row, pair, real, simulated, f"({why})")
    if row.passed is not None:
        payload = {"tool_name": row.tool, "tool_input": given, "cwd": str(layout.project)}
        event, conditions = EVENTS["PreToolUse"], enumerate(SETTING.conditions)
        passed = [number for number, text in conditions if try_condition(text, event, payload, places).passes]
        if passed != row.passed:
            yield Difference(row, None, str(row.passed), str(passed))


def _verdict(policy: PermissionPolicy, tool: str, given: Json) -> tuple[Verdict, str]:
    chain = under_mode(policy, judge(policy, tool_named(tool), given), None, None)
    verdicts: dict[str, Verdict] = {"allow": "allowed", "ask": "asked", "deny": "denied"}
    return "classified" if chain[-1].by == "classifier" else verdicts[chain[-1].verdict], chain[0].why
