"""A finding that is repeated in many places is said once."""

from collections.abc import Iterable

from simulator.analysis.diagnosis.finding import Finding
from simulator.common.wording import listing

MAX_NAMED = 10


def grouped(findings: Iterable[Finding]) -> list[list[Finding]]:
    groups: dict[tuple[str, ...], list[Finding]] = {}
    for finding in findings:
        own = (finding.of_many,) if finding.of_many else (finding.message, finding.fix)
        groups.setdefault((finding.name, finding.severity, *own), []).append(finding)
    return list(groups.values())


def message_of(group: list[Finding]) -> str:
    is_varied = len({finding.message for finding in group}) > 1
    if not is_varied:
        return group[0].message
    subjects = list(dict.fromkeys(f"`{finding.subject}`" for finding in group if finding.subject))
    if len(subjects) > MAX_NAMED:
        subjects[MAX_NAMED - 1 :] = [f"{len(subjects) - MAX_NAMED + 1} more"]
    return group[0].of_many + (f" They are {listing(subjects)}." if subjects[1:] else "")
