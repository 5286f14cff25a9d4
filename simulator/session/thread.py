"""One conversation with the model: the main one, or a subagent's."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from msgspec import Struct, field

from simulator.configuration.definitions import Definition
from simulator.javascript import Json
from simulator.permissions.rules import Rule
from simulator.session.script import Script
from simulator.session.transcript import Transcript
from simulator.trace.entries import Added


class Worktree(Struct):
    path: Path
    branch: str | None  # None where a hook made it
    came_from: Path
    start: str = ""  # the commit


class Thread(Struct, kw_only=True):
    script: Script
    transcript: Transcript
    cwd: Path
    id: str | None = None  # None for the main conversation
    type: str | None = None
    definition: Definition | None = None
    model: str | None = None  # where it is not the session's
    mode: str | None = None  # likewise
    effort: str | None = None  # likewise
    skills: dict[str, str] = {}  # that it has invoked, with their text
    allowed: list[Rule] = []  # by the forked skill that it runs
    disallowed: list[Rule] = []  # by a skill, until the turn ends
    listed_skills: set[str] = field(default_factory=set)  # that it has been told of
    teammate: Json = {}  # teammate_name and team_name
    pending: list[Added] = []  # new to the model since its last request
    known_files: dict[Path, str] = {}  # as Claude last saw them
    instructions: set[Path] = field(default_factory=set)  # that its context holds
    nested_instructions: dict[Path, str] = {}  # those that a file brought, with their text
    api_error: str | None = None  # that ended its turn
    tools_used: list[str] = []
    last_text: str = ""
    handed_back: str | None = None
    must_hand_back: bool = False
    worktree: Worktree | None = None  # of its own


class Job(Struct):
    """Work in the background. It runs once the turn that launched it is over."""

    listing: Json  # its entry in Stop's background_tasks
    run: Callable[[], Awaitable[None]]
    stays_listed: bool = False


def task_notification(task_id: str, call_id: str, file: Path, status: str, summary: str, result: str = "") -> str:
    """The prompt with which a job reports."""
    parts = {"task-id": task_id, "tool-use-id": call_id, "output-file": file, "status": status, "summary": summary}
    lines = (f"<{tag}>{text}</{tag}>" for tag, text in (parts | {"result": result}).items() if text)
    return "\n".join(["<task-notification>", *lines, "</task-notification>"])
