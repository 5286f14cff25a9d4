"""One exchange with the model: the main one, or a subagent's."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from msgspec import Struct, field

from simulator.common.javascript import Json
from simulator.configuration.definitions import Definition
from simulator.permissions.rules import Rule
from simulator.scenario.steps import Call
from simulator.session.context.transcript import Transcript
from simulator.session.script import Script
from simulator.trace.entries import Added, Context


class Worktree(Struct):
    path: Path
    branch: str | None  # None where a hook made it
    came_from: Path
    start: str = ""  # the commit


class Window(Struct, kw_only=True):
    """What the model's context holds. A resume keeps it, and compaction makes a new one."""

    pending: list[Added] = []  # new to the model since its last request
    known_files: dict[Path, str] = {}  # as Claude last saw them
    instructions: set[Path] = set()
    nested_instructions: dict[Path, str] = {}  # those that a file brought, with their text
    instructions_due: str | None = None  # the load_reason with which they are to be loaded again
    replies_follow_instructions: bool = False  # as after a resume, or a compaction in the middle of a turn
    listed_skills: set[str] = set()  # that Claude has been told of
    start_context: set[str] = set()  # what SessionStart hooks have told it
    deferred: Call | None = None  # that a hook put off, which ended the last turn
    tokens: int = 0
    cache_is_stale: bool = True  # until the first reply


class Overrides(Struct, kw_only=True):
    """What a skill or a subagent puts in place of the session's own, until the thread's turn ends."""

    model: str | None = None
    effort: str | None = None
    allowed: list[Rule] = []  # by a forked skill
    disallowed: list[Rule] = []


class Thread(Struct, kw_only=True):
    """The main one is made anew by each restart and each /clear."""

    script: Script
    transcript: Transcript
    cwd: Path
    id: str | None = None  # None for the main one
    type: str | None = None
    definition: Definition | None = None
    window: Window = field(default_factory=Window)
    overrides: Overrides = field(default_factory=Overrides)
    skills: dict[str, str] = {}  # that it has invoked, with their text (a-skills-hooks-end-with-clear-or-a-restart)
    last_text: str = ""

    # Only the main thread has these.
    woken_skills: set[str] = set()  # by a file that fits their `paths`
    switch_context: list[Context] = []  # from the last PostModelSwitch, until the next request
    classifier_refusals: int = 0  # in a row (refusals-are-counted-until-clear-or-a-restart)

    # Only a subagent has these.
    mode: str | None = None  # where it is not the session's
    teammate: Json = {}  # teammate_name and team_name
    api_error: str | None = None  # that ended its turn
    tools_used: list[str] = []
    handed_back: str | None = None
    must_hand_back: bool = False
    worktree: Worktree | None = None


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
