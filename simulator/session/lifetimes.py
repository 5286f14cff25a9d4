"""A session's state, by how long it lasts. Nothing is reset: `lifecycle` and `turn` make a new one.

What ends with either the process or the conversation is in the main `Thread`. What compaction drops is its `Window`.
"""

from collections import deque
from pathlib import Path

from msgspec import Struct, field

from simulator.common import models
from simulator.common.javascript import Json
from simulator.common.modes import Behavior
from simulator.configuration.settings import SettingsFile
from simulator.permissions.rules import Rule
from simulator.session.context.transcript import new_id
from simulator.session.thread import Job, Worktree
from simulator.session.watch_list import WatchList
from simulator.trace.entries import Origin


class QueuedPrompt(Struct):
    """It starts a turn by itself."""

    text: str
    origin: Origin
    is_waking: bool = False  # it comes from a background hook that exited with code 2


class Process(Struct, kw_only=True):
    """What outlives /clear, but no restart (granted-permissions-last-for-the-process)."""

    is_open: bool = False  # between SessionStart and SessionEnd
    model_setting: str = models.DEFAULT
    model: str = models.DEFAULT
    effort: str | None = None
    mode: str = "default"
    mode_before_plan: str = "default"
    bypass_available: bool = False
    has_run_a_command: bool = False
    granted: dict[Behavior, list[Rule]] = {}
    added_folders: list[Path] = []
    held_settings: dict[Path, SettingsFile | None] = {}  # as they were before a change that a hook blocked
    watched: WatchList = field(default_factory=WatchList)
    worktree: Worktree | None = None
    crons: list[Json] = []
    jobs: deque[Job] = field(default_factory=deque)
    running_jobs: list[Json] = []
    queued_prompts: deque[QueuedPrompt] = field(default_factory=deque)
    handbacks: list[str] = []  # reports that join the turn under way


class Conversation(Struct, kw_only=True):
    """What a resume brings back, and /clear does not."""

    id: str = field(default_factory=new_id)
    title: str | None = None
    last_reply_at: float | None = None
    tasks: dict[str, Json] = {}
    task_count: int = 0
    todos: list[Json] = []
    crons: list[Json] = []  # those that were scheduled in it

    def fork(self) -> "Conversation":
        """A fork has all that the transcript tells, but not the task list (tasks-stay-with-the-session-id)."""
        return Conversation(title=self.title, last_reply_at=self.last_reply_at, todos=self.todos, crons=self.crons)


class Turn(Struct):
    """What lasts from one prompt to the next."""

    prompt_id: str | None = None
    rules: list[Rule] = []  # a skill's allowed tools
    idle_since: float | None = None  # when Claude stopped, until the person is notified of it
