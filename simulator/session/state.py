"""What a session knows, and the few things that all its parts do: fire an event, tell Claude, tell the person."""

import os
from collections import deque
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from simulator import javascript, models
from simulator.configuration.configuration import Configuration
from simulator.configuration.document import as_object
from simulator.configuration.settings import SettingsFile
from simulator.errors import InputError
from simulator.events import EVENTS, NOTIFICATIONS, Event
from simulator.handlers.host import Host
from simulator.hooks.dispatch import Dispatcher
from simulator.hooks.outcome import Outcome, Situation
from simulator.hooks.selection import Scope, match_value
from simulator.javascript import Json
from simulator.permissions.policy import Policy, read_rules
from simulator.permissions.rules import Behavior, Rule
from simulator.scenario.steps import DEFAULT_SUMMARY
from simulator.session.checks import Checks
from simulator.session.driver import Question, Response
from simulator.session.options import Options
from simulator.session.recorder import Recorder
from simulator.session.stage import Stage
from simulator.session.thread import Job, Thread, Worktree
from simulator.session.watch_list import WatchList
from simulator.trace.entries import (
    Added,
    Answered,
    Context,
    ContextKind,
    HookWords,
    Note,
    Notice,
    NoticeLevel,
    Origin,
    Status,
)
from simulator.workspace.project import branch_of

MAX_CONTEXT = 10_000  # text-over-10000-characters-becomes-a-preview
PREVIEW = 2000
# What hooksim itself reads from a payload, to select a hook and to start it.
_TEXT_FIELDS = ("session_id", "cwd", "transcript_path", "agent_transcript_path", "agent_type", "tool_name")


class Session(Struct, kw_only=True):
    stage: Stage
    options: Options
    recorder: Recorder
    host: Host
    dispatcher: Dispatcher
    checks: Checks
    main: Thread
    id: str = ""
    prompt_id: str | None = None
    title: str | None = None
    model_setting: str = models.DEFAULT
    model: str = models.DEFAULT
    effort: str | None = None
    mode: str = "default"
    mode_before_plan: str = "default"
    bypass_available: bool = False
    is_open: bool = False  # between SessionStart and SessionEnd

    clock: float = 0  # simulated seconds
    last_reply_at: float | None = None
    cache_is_stale: bool = True
    idle_since: float | None = None
    context_tokens: int = 0
    summary: str = DEFAULT_SUMMARY
    start_context: set[str] = field(default_factory=set)  # what SessionStart hooks have told this conversation
    switch_outcome: Outcome | None = None  # of the last PostModelSwitch, until the next request
    replies_follow_instructions: bool = False  # as after a resume, or a compaction in the middle of a turn
    instructions_due: str | None = None  # the load_reason with which they are to be loaded again

    rules: dict[Behavior, list[Rule]] = {}
    granted: dict[Behavior, list[Rule]] = {}
    turn_rules: list[Rule] = []  # a skill's allowed tools, until the next prompt
    woken_skills: set[str] = field(default_factory=set)  # by a file that fits their `paths`
    added_folders: list[Path] = []
    held_settings: dict[Path, SettingsFile | None] = {}
    watched: WatchList = field(default_factory=WatchList)
    worktree: Worktree | None = None
    tasks: dict[str, Json] = {}
    task_count: int = 0
    todos: list[Json] = []
    crons: list[Json] = []
    cron_count: int = 0
    jobs: deque[Job] = field(default_factory=deque)
    running_jobs: list[Json] = []
    queued_prompts: deque[tuple[str, Origin]] = field(default_factory=deque)  # that start turns by themselves
    call_count: int = 0
    classifier_refusals: int = 0  # in a row
    handbacks: list[str] = []  # reports that join the turn under way
    _status: Status | None = None
    _only_event_fired: bool = False

    @property
    def configuration(self) -> Configuration:
        return self.host.configuration

    @property
    def interactive(self) -> bool:
        return self.host.interactive

    def configure(self, configuration: Configuration) -> None:
        self.host.reconfigure(configuration)
        self.dispatcher.reindex()
        self.rules = read_rules(configuration) if self.options.policy else {}
        configuration.confide(self.recorder.trace.secrets)
        self.recorder.emit(configuration.entry())

    def is_set(self, variable: str) -> bool:
        return (self.host.variable(variable) or "").lower() in ("1", "true", "yes", "on")

    def policy(self, thread: Thread) -> Policy:
        folders = [*self.added_folders, *([self.worktree.path] if self.worktree else ())]
        folders += [thread.cwd] if thread.id else []
        granted, mode = self.granted.copy(), thread.mode or self.mode
        granted["allow"] = granted.get("allow", []) + self.turn_rules + thread.allowed
        return Policy(self.configuration, mode, thread.cwd, granted, folders, self.rules, mode != self.mode)

    def payload(self, event: Event, thread: Thread, fields: Json, common: tuple[str, ...] | None = None) -> Json:
        payload: Json = {"session_id": self.id, "transcript_path": self.main.transcript.name, "cwd": str(thread.cwd)}
        common = event.common if common is None else common
        if self.prompt_id:
            payload["prompt_id"] = self.prompt_id
        if "permission_mode" in common:
            payload["permission_mode"] = thread.mode or self.mode
        if thread.id:
            payload["agent_id"] = thread.id
        if thread.type:
            payload["agent_type"] = thread.type
        if "model" in common:
            model = models.describe(thread.model or self.model)
            if model.effort:
                level = thread.effort or self.effort or model.effort
                payload["effort"] = {"level": "high" if level == "xhigh" and model.is_older else level}
            payload |= {"model": thread.model or self.model, "context_window": {"context_window_size": model.window}}
        return payload | {"hook_event_name": event.name} | fields

    async def fire(
        self,
        name: str,
        fields: Json,
        thread: Thread | None = None,
        *,
        common: tuple[str, ...] | None = None,
        call_id: str | None = None,
        cannot_block: str = "",
        overridden: str = "",
        only_managed: str = "",
        objections: dict[str, Callable[[Any], str]] | None = None,
    ) -> Outcome:
        """The person is told here. What is meant for Claude is left in the outcome, for the caller to place."""
        event, thread = EVENTS[name], thread or self.main
        payload = self.payload(event, thread, fields, common)
        muted = self.options.muted
        if self._is_the_only_event(event, payload):
            payload = _usable(_overridden(payload, self.options.overrides))
        elif not self.options.policy or (self.options.only_event and not self._sets_up_only_event(name)):
            muted = frozenset(hook.id for hook in self.configuration.hooks)
        agents = [own.definition.name for own in (self.main, thread) if own.definition]
        situation = Situation(
            label=f"{name}:{match_value(event, payload)}" if event.labelled else name,
            interactive=self.interactive,
            spill=self._within_cap,
            agent_id=thread.id,
            call_id=call_id,
            cannot_block=cannot_block,
            overridden=overridden,
            screen_closed=name == "SessionEnd" and fields["reason"] not in ("clear", "resume"),
            objections=objections or {},
        )
        scope = Scope(self._skills_hearing(name, thread), agents, self.dispatcher.spent, muted, only_managed)
        outcome = await self.dispatcher.fire(event, payload, scope, situation)
        if outcome.readings and not os.path.isdir(self.stage.workspace.root):
            names = ", ".join(reading.hook.name for reading in outcome.readings)
            raise InputError(f"a {name} hook ({names}) deleted the workspace, as it would have the real project")
        return outcome

    def _skills_hearing(self, event: str, thread: Thread) -> Collection[str]:
        """The main conversation's skills hear of a subagent's start, but not of its stop."""
        if event == "SubagentStop" and not thread.id:
            return ()
        return (self.main if event == "SubagentStart" else thread).skills

    def _is_the_only_event(self, event: Event, payload: Json) -> bool:
        if event.name != self.options.only_event or self._only_event_fired:
            return False
        self._only_event_fired = self.options.only_match in (None, match_value(event, payload))
        return self._only_event_fired

    def _sets_up_only_event(self, name: str) -> bool:
        return (name, self.options.only_event) == ("WorktreeCreate", "WorktreeRemove")

    async def notify(self, kind: str, message: str | None = None) -> None:
        await self.fire("Notification", {"message": message or NOTIFICATIONS[kind], "notification_type": kind})

    def launch(self, job: Job) -> None:
        self.jobs.append(job)
        self.running_jobs.append(job.listing)

    def tell(self, thread: Thread, *entries: Context) -> None:
        for entry in entries:
            thread.pending.append(Added(entry.text))
            thread.transcript.context(entry)
            self.recorder.emit(entry)

    def keep(self, thread: Thread, text: str, form: ContextKind) -> None:
        """Text that stands at the head of the conversation, before replies that Claude still has. It is not new."""
        self.recorder.emit(Context(text=text, form=form, agent_id=thread.id))

    def add(self, thread: Thread, text: str, form: ContextKind, hook: str | None = None) -> None:
        self.tell(thread, Context(text=text, form=form, hook=hook, agent_id=thread.id))

    def show(self, text: str, level: NoticeLevel = "info", hook: str | None = None, call_id: str | None = None) -> None:
        self.recorder.emit(Notice(text=text.rstrip(), level=level, hook=hook, call_id=call_id))

    def print_command(self, text: str, failed: bool = False) -> None:
        """What a built-in command prints, Claude reads with the next prompt."""
        self.show(text, "error" if failed else "info")
        self.add(self.main, f"<local-command-stdout>{text.rstrip()}</local-command-stdout>", "command")

    def note(self, text: str, warning: bool = False, call_id: str | None = None) -> None:
        self.recorder.emit(Note(text=text, level="warning" if warning else "info", call_id=call_id))

    def halt(self, thread: Thread, outcome: Outcome, reason: str | None = None, call_id: str | None = None) -> Context:
        """Tells the person that a hook has ended the turn; Claude is to get this with the next prompt."""
        reading = outcome.halter or outcome.decider
        assert reading
        text = reading.halt if reason is None else reason
        if not thread.id:
            self.show(f"{outcome.label} hook stopped Claude\n{text}", "warning", reading.hook.id, call_id)
        words = HookWords(outcome.label, "stopped continuation", text or "no reason was given")
        hook = reading.hook.id
        return Context(text=words.text, form="reminder", hook=hook, words=words, agent_id=thread.id, call_id=call_id)

    async def ask(self, question: Question, call_id: str | None = None) -> Response:
        response = await self.recorder.ask(question)
        answer, content = response.answer, response.content
        self.recorder.emit(
            Answered(about=question.about, text=question.text, answer=answer, content=content, call_id=call_id)
        )
        return response

    def report_status(self) -> None:
        cwd = self.main.cwd
        status = Status(
            model=self.model, permission_mode=self.mode, cwd=str(cwd), branch=branch_of(cwd), title=self.title
        )
        if status != self._status:
            self._status = status
            self.main.transcript.common |= {"cwd": status.cwd, "gitBranch": status.branch or "HEAD"}
            self.recorder.emit(status)

    def _within_cap(self, text: str) -> str:
        return text if javascript.length(text) <= MAX_CONTEXT else self.spill(text)[1]

    def spill(self, text: str) -> tuple[Path, str]:
        """Saves a text that is too long for Claude. Gives back the file, and what Claude gets in its place."""
        file = self.main.transcript.path.with_suffix("") / "tool-results" / f"{os.urandom(6).hex()}.txt"
        self.stage.workspace.write(file, text)
        preview = text[:PREVIEW]
        preview = preview[:cut] if (cut := preview.rfind("\n")) > PREVIEW // 2 else preview
        head = f"Output too large ({len(text) / 1024:,.1f}KB). It is saved in {file}"
        return file, f"<persisted-output>\n{head}\n\nPreview (first 2KB):\n{preview}\n...\n</persisted-output>"


def _overridden(value: Any, override: Any) -> Any:
    if not (isinstance(value, dict) and isinstance(override, dict)):
        return override
    return value | {key: _overridden(value.get(key), item) for key, item in override.items()}


def _usable(payload: Json) -> Json:
    """Any other field may be given a wrong type, to see what a hook makes of that."""
    for name in _TEXT_FIELDS:
        if not isinstance(payload.get(name, ""), str):
            raise InputError(f"--set: {name} must be text, as in {name}='\"1\"'")
    if not isinstance(payload.get("tool_input", {}), dict):
        raise InputError("--set: tool_input must be an object, as in tool_input.command=ls")
    if "effort" in payload and not isinstance(as_object(payload["effort"]).get("level"), str):
        raise InputError("--set: effort must be an object with a level, as in effort.level=high")
    return payload
