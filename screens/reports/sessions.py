"""`hooksim sessions`: the sessions, and then the totals of each hook."""

import shlex
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from rich.cells import cell_len
from rich.console import Console

from screens.reports.console import PIPE_WIDTH, open_console
from screens.reports.costs import print_cells, print_costs
from screens.story.costs import Cells, CostTable, on_lower_bounds
from screens.story.rows import Tone
from screens.story.sessions import SESSION_HEADER, headline_of, session_row, spans_projects
from screens.text import a_few_of, short_path, visible
from simulator.analysis.costs import HookCost
from simulator.common.javascript import Json
from simulator.common.wording import count
from simulator.sessions.recent import projects_folder
from simulator.sessions.skimming import SessionTotals
from simulator.sessions.survey import Survey

MAX_LISTED = 20
MIN_TITLE_WIDTH = 40


def print_survey(survey: Survey) -> None:
    console, sessions = open_console(), survey.sessions
    console.print(f"{headline_of(survey)}\n", style="bold")
    _print_sessions(console, survey)
    if older := sessions[MAX_LISTED:]:
        console.print(f"and {count(len(older), 'older one')}, which --format json lists", style="dim")
    console.print()
    print_costs(console, survey.hooks, survey.never_seen, stacks=False, more=list(_remarks(survey, console.width)))
    newest = sessions[0]
    name = (
        newest.id[:8] if Path(newest.file).is_relative_to(projects_folder()) else shlex.quote(short_path(newest.file))
    )
    console.print(f"Open one with `hooksim {visible(name)}`, or browse them with --app.", style="dim", soft_wrap=True)


def _remarks(survey: Survey, width: int) -> Iterator[tuple[str, Tone]]:
    sessions = survey.sessions
    if survey.gone:
        yield visible(f"Not in today's settings: {a_few_of(survey.gone, 10)}."), "plain"
    if any(session.refusals or session.failures for session in sessions):
        yield (
            "A session's Refused and Failed count hooks' runs on any event, and its Failed includes timeouts.",
            "quiet",
        )
    if (logged := sum(session.has_debug_log for session in sessions)) < len(sessions):
        yield on_lower_bounds(len(sessions), logged), "quiet"
    if len(CostTable(survey.hooks, width).header()) < len(CostTable(survey.hooks, PIPE_WIDTH).header()):
        yield "A wider terminal has more columns, as does --format json.", "quiet"


def _print_sessions(console: Console, survey: Survey) -> None:
    """Where the titles would be cut to a few words, each has a line of its own."""
    names_projects = spans_projects(survey)
    rows = [session_row(session, names_projects) for session in survey.sessions[:MAX_LISTED]]
    room = console.width - _width_of(SESSION_HEADER)
    is_cramped = room < MIN_TITLE_WIDTH and any(_width_of(row) > console.width for row in rows)
    print_cells(console, SESSION_HEADER)
    for *figures, title in rows:
        for cells in (figures, [title]) if is_cramped else ([*figures, title],):
            print_cells(console, cells)


def _width_of(cells: Cells) -> int:
    return sum(cell_len(text) for text, _ in cells)


def survey_as_json(survey: Survey) -> Json:
    return {
        "sessions": list(map(_session, survey.sessions)),
        "hooks": list(map(_hook, survey.hooks)),
        "never_seen": [{"command": hook.text, "event": hook.event} for hook in survey.never_seen],
    }


def _session(session: SessionTotals) -> Json:
    started, ended = (
        datetime.fromtimestamp(at, UTC).isoformat() if at else None for at in (session.started, session.ended)
    )
    names = ("id", "file", "project", "title", "calls", "runs", "refusals", "failures", "waited_ms", "has_debug_log")
    return {name: getattr(session, name) for name in names} | {"started": started, "ended": ended}


def _hook(cost: HookCost) -> Json:
    return {
        "command": cost.command or None,
        "event": cost.event,
        "runs": cost.runs,
        "refusals": cost.refusals,
        "failures": cost.failures,
        "timeouts": cost.timeouts,
        "median_ms": cost.percentile(0.5),
        "p95_ms": cost.percentile(0.95),
        "total_ms": sum(milliseconds * runs for milliseconds, runs in cost.times.items()),
        "waited_ms": cost.waited_ms,
        "context_characters": cost.context_characters,
        "context_tokens": cost.context_tokens,
        "is_lower_bound": cost.is_lower_bound,
        "runs_by_day": {day: runs for day, runs in sorted(cost.runs_by_day.items()) if day},
        "worst_in": cost.worst_in,
    }
