"""A finding that is repeated in many places is said once."""

from collections.abc import Iterable

from simulator.analysis.diagnosis.finding import Finding
from simulator.analysis.diagnosis.mistake import MISTAKES


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in findings:
        own = () if MISTAKES[finding.name].of_many else (finding.message, finding.fix)
        groups.setdefault((finding.name, finding.severity, *own), []).append(finding)
    return list(groups.values())


def message_of(group: list[Finding]) -> str:
    is_varied = len({finding.message for finding in group}) > 1
    return MISTAKES[group[0].name].of_many if is_varied else group[0].message
