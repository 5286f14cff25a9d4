"""What Claude Code would drop from the configuration, a line each. This text has yet to be made safe to show."""

from collections.abc import Collection

from screens.text import short_path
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
