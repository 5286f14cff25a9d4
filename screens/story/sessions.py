"""How a real session reads as a row of a list."""

import time
from pathlib import PurePath

from screens.story.costs import Cells, time_text
from screens.text import visible
from simulator.common.wording import count, one_line
from simulator.sessions.skimming import SessionTotals
from simulator.sessions.survey import Survey

SESSION_HEADER: Cells = [("Last active   Session   Calls    Runs  Refused  Failed    Waited", "quiet")]


def session_row(session: SessionTotals, names_project: bool) -> Cells:
    when = time.strftime("%d %b %H:%M", time.localtime(session.ended)) if session.ended else ""
    runs = f"{session.runs:,}" if session.has_debug_log else f"≥{session.runs:,}" if session.runs else "–"
    project = f"{PurePath(session.project).name}: " if names_project else ""
    return [
        (f"{when:<14}{visible(session.id)[:8]:<8}", "quiet"),
        (f"{session.calls:>7,}{runs:>8}", "plain"),
        (f"{session.refusals or '·':>9}", "bad" if session.refusals else "quiet"),
        (f"{session.failures or '·':>8}", "warning" if session.failures else "quiet"),
        (f"{time_text(session.waited_ms or None):>10}", "plain"),
        (f"  {visible(one_line(project + session.title, 80))}", "tool"),
    ]


def spans_projects(survey: Survey) -> bool:
    return len({session.project for session in survey.sessions}) > 1


def headline_of(survey: Survey) -> str:
    calls, runs = sum(session.calls for session in survey.sessions), sum(cost.runs for cost in survey.hooks)
    since = time.strftime(" since %d %b %Y %H:%M", time.localtime(survey.since)) if survey.since else ""
    return f"{count(len(survey.sessions), 'session')}{since} · {count(calls, 'call')} · {count(runs, 'hook run')} seen"
