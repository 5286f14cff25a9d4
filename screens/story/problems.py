"""Where the configuration is at fault, in a few words. This text has yet to be made safe to show."""

from collections import Counter
from collections.abc import Collection

from screens.text import short_path
from simulator.analysis.diagnosis.finding import Finding
from simulator.trace.hooks import Problem


def problem_lines(problems: Collection[Problem]) -> list[str]:
    """Plugins that are not installed can be many, and no file is at fault, so several share one line."""
    absent = [problem for problem in problems if problem.absent_plugin]
    own = [problem for problem in problems if len(absent) == 1 or problem not in absent]
    alike: dict[tuple[str, str, str], list[Problem]] = {}
    for problem in own:
        alike.setdefault((problem.location.file, problem.cause, problem.loss), []).append(problem)
    lines = []
    for first, *others in alike.values():
        place = ", ".join([short_path(str(first.location)), *(str(other.location.line) for other in others)])
        lines.append(f"{place}: {first.cause}. {first.loss}")
    if len(absent) > 1:
        plugins = f"{len(absent)} plugins are enabled but not installed here"
        lines.append(f"{plugins}, so their hooks do not run. `hooksim check` lists them.")
    return lines


def other_places(first: Finding, others: list[Finding]) -> str:
    """Of a mistake that is told once, though it is made several times."""
    elsewhere = [other for other in others if other.location != first.location]
    also = f"Also at {_places(elsewhere)}." if elsewhere else ""
    here = 1 + len(others) - len(elsewhere)
    return f"That line has {here} of them. {also}".strip() if here > 1 else also


def _places(findings: list[Finding]) -> str:
    lines: dict[str, list[str]] = {}
    for place, times in Counter(finding.location for finding in findings).items():
        lines.setdefault(short_path(place.file), []).append(f"{place.line}{f' ({times} of them)' if times > 1 else ''}")
    return "; ".join(f"{file}:{', '.join(numbers)}" for file, numbers in lines.items())
