"""A finding that is repeated in many places is said once."""

from collections.abc import Iterable

from simulator.analysis.diagnosis.finding import Finding


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in findings:
        own = (finding.of_many,) if finding.of_many else (finding.message, finding.fix)
        groups.setdefault((finding.name, finding.severity, *own), []).append(finding)
    return list(groups.values())


def message_of(group: list[Finding]) -> str:
    is_varied = len({finding.message for finding in group}) > 1
    return group[0].of_many if is_varied else group[0].message
