"""What a session knows, and the few things that all its parts do: fire an event, tell Claude, tell the person."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from simulator.common import javascript, models
from simulator.common.errors import InputError
from simulator.common.events import EVENTS, GUARD_EVENTS, NOTIFICATIONS, Event
from simulator.common.javascript import Json
from simulator.common.modes import Behavior
from simulator.common.wording import clip
from simulator.configuration.configuration import Configuration
from simulator.configuration.document import read_text
from simulator.configuration.places import is_on
from simulator.handlers.host import Host
from simulator.hooks.dispatch import Dispatcher
from simulator.hooks.outcome import Outcome, Situation
from simulator.hooks.selection import Scope, match_value
from simulator.permissions.policy import PermissionPolicy, read_rules
from simulator.permissions.rules import Rule
from simulator.scenario.steps import DEFAULT_SUMMARY
from simulator.session.checks import Checks
from simulator.session.driver import Question, Response
from simulator.session.fixture import Fixture
from simulator.session.lifetimes import Conversation, Process, QueuedPrompt, Turn
from simulator.session.options import Options
from simulator.session.recorder import Recorder
from simulator.session.thread import Job, Thread
from simulator.trace import entries as e
from simulator.trace.hooks import hooks_named
from simulator.workspace.project import REFTABLE_BRANCH, branch_of

MAX_CONTEXT = 10_000  # text-over-10000-characters-becomes-a-preview
PREVIEW = 2000


class Session(Struct, kw_only=True):
    fixture: Fixture
    options: Options
    recorder: Recorder
    host: Host
    dispatcher: Dispatcher
    checks: Checks
    main: Thread
    process: Process = field(default_factory=Process)
    conversation: Conversation = field(default_factory=Conversation)
    turn: Turn = field(default_factory=Turn)

    # These belong to the run, which outlasts every restart.
    clock: float = 0  # simulated seconds
    call_count: int = 0
    cron_count: int = 0
    summary: str = DEFAULT_SUMMARY  # as the latest prompt scripts it
    _rules: dict[Behavior, list[Rule]] = {}
    _muted_by_scenario: set[str] = set()  # hook ids
    _status: e.Status | None = None

    @property
    def configuration(self) -> Configuration:
        return self.host.configuration

    @property
    def interactive(self) -> bool:
        return self.host.interactive

    @property
    def has_permission_host(self) -> bool:
        return self.fixture.scenario.session.permission_host

    @property
    def can_ask(self) -> bool:
        """Whether a permission prompt has anyone to go to."""
        return self.interactive or self.has_permission_host

    @property
    def base_folder(self) -> Path:
        """Where /clear, or a `cd` that leaves the project, puts Claude."""
        return self.process.worktree.path if self.process.worktree else self.fixture.places.project

    def configure(self, configuration: Configuration) -> None:
        self.host.reconfigure(configuration)
        self.dispatcher.reindex()
        self._rules = read_rules(configuration) if self.options.policy else {}
        hooks, names = configuration.hooks, self.fixture.scenario.session.mute
        self._muted_by_scenario = {id for name in names for id in hooks_named(name, hooks)}
        if self.options.hears_every_guard:
            self._muted_by_scenario -= {hook.id for hook in hooks if hook.event in GUARD_EVENTS}
        configuration.confide(self.recorder.trace.secrets)
        self.recorder.emit(configuration.entry())

    def is_set(self, variable: str) -> bool:
        return is_on(self.host.variable(variable))

    def model_of(self, thread: Thread) -> str:
        return thread.overrides.model or self.process.model

    def policy(self, thread: Thread) -> PermissionPolicy:
        folders = [*self.process.added_folders, *([self.process.worktree.path] if self.process.worktree else ())]
        folders += [thread.cwd] if thread.id else []
        granted, mode = self.process.granted.copy(), thread.mode or self.process.mode
        granted["allow"] = granted.get("allow", []) + self.turn.rules + thread.overrides.allowed
        policy = PermissionPolicy(
            self.configuration, mode, thread.cwd, granted, folders, self._rules, mode != self.process.mode
        )
        policy.is_interactive, policy.has_run_a_command = self.interactive, self.process.has_run_a_command
        return policy

    def payload(self, event: Event, thread: Thread, fields: Json, common: tuple[str, ...] | None = None) -> Json:
        payload: Json = {"session_id": self.conversation.id, "transcript_path": self.main.transcript.name}
        payload["cwd"] = str(thread.cwd)
        common = event.common if common is None else common
        if self.turn.prompt_id:
            payload["prompt_id"] = self.turn.prompt_id
        if "permission_mode" in common:
            payload["permission_mode"] = thread.mode or self.process.mode
        if thread.id:
            payload["agent_id"] = thread.id
        if thread.type:
            payload["agent_type"] = thread.type
        if "model" in common:
            name = self.model_of(thread)
            model = models.describe(name)
            if model.effort:
                level = thread.overrides.effort or self.process.effort or model.effort
                payload["effort"] = {"level": "high" if level == "xhigh" and model.is_older else level}
            payload |= {"model": name, "context_window": {"context_window_size": model.window}}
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
        muted, shown = self.options.muted | self._muted_by_scenario, self.recorder.driver.intercept(event, payload)
        if shown is None or not self.options.policy:
            muted = frozenset(hook.id for hook in self.configuration.hooks)
        payload = shown or payload
        agents = [own.definition.name for own in (self.main, thread) if own.definition]
        situation = Situation(
            label=f"{name}:{match_value(event, payload)}" if event.labelled else name,
            interactive=self.interactive,
            spill=self._within_cap,
            agent_id=thread.id,
            call_id=call_id,
            cannot_block=cannot_block,
            overridden=overridden,
            is_automatic=payload.get("trigger") == "auto",
            screen_closed=name == "SessionEnd" and fields["reason"] not in ("clear", "resume"),
            objections=objections or {},
        )
        scope = Scope(self._skills_hearing(name, thread), agents, self.dispatcher.spent, muted, only_managed)
        exported = self._exported(event)
        outcome = await self.dispatcher.fire(event, payload, scope, situation)
        if added := self._exported(event).removeprefix(exported).strip():
            lines = "; ".join(added.splitlines())
            self.note(f"CLAUDE_ENV_FILE now gives Bash commands, and no hook: {clip(lines, 2000)}")
        if outcome.readings and not os.path.isdir(self.fixture.workspace.root):
            names = ", ".join(reading.hook.name for reading in outcome.readings)
            raise InputError(f"a {name} hook ({names}) deleted the workspace, as it would have the real project")
        return outcome

    def _exported(self, event: Event) -> str:
        return read_text(self.host.env_file(event)) or "" if event.env_file else ""

    def _skills_hearing(self, event: str, thread: Thread) -> Collection[str]:
        """The main conversation's skills hear of a subagent's start, but not of its stop."""
        if event == "SubagentStop" and not thread.id:
            return ()
        return (self.main if event == "SubagentStart" else thread).skills

    async def notify(self, kind: str, message: str | None = None) -> None:
        await self.fire("Notification", {"message": message or NOTIFICATIONS[kind], "notification_type": kind})

    def launch(self, job: Job) -> None:
        self.process.jobs.append(job)
        self.process.running_jobs.append(job.listing)

    def queue(self, text: str, origin: e.Origin, is_waking: bool = False) -> None:
        self.process.queued_prompts.append(QueuedPrompt(text, origin, is_waking))

    def tell(self, thread: Thread, *entries: e.Context) -> None:
        for entry in entries:
            thread.window.pending.append(e.Added(entry.text))
            thread.transcript.context(entry)
            self.recorder.emit(entry)

    def keep(self, thread: Thread, text: str, form: e.ContextKind) -> None:
        """Text that stands at the head of the conversation, before replies that Claude still has. It is not new."""
        self.recorder.emit(e.Context(text=text, form=form, agent_id=thread.id))

    def add(self, thread: Thread, text: str, form: e.ContextKind, hook: str | None = None) -> None:
        self.tell(thread, e.Context(text=text, form=form, hook=hook, agent_id=thread.id))

    def show(
        self, text: str, level: e.NoticeLevel = "info", hook: str | None = None, call_id: str | None = None
    ) -> None:
        self.recorder.emit(e.Notice(text=text.rstrip(), level=level, hook=hook, call_id=call_id))

    def print_command(self, text: str, failed: bool = False) -> None:
        """What a built-in command prints, Claude reads with the next prompt."""
        self.show(text, "error" if failed else "info")
        self.add(self.main, f"<local-command-stdout>{text.rstrip()}</local-command-stdout>", "command")

    def note(self, text: str, call_id: str | None = None) -> None:
        self.recorder.emit(e.Note(text=text, call_id=call_id))

    def warn(self, text: str, call_id: str | None = None, spoils_test: bool = False) -> None:
        self.recorder.emit(e.Note(text=text, level="warning", spoils_test=spoils_test, call_id=call_id))

    def halt(
        self, thread: Thread, outcome: Outcome, reason: str | None = None, call_id: str | None = None
    ) -> e.Context:
        """Tells the person that a hook has ended the turn; Claude is to get this with the next prompt."""
        reading = outcome.halter or outcome.decider
        assert reading
        text = reading.halt if reason is None else reason
        if not thread.id:
            self.show(f"{outcome.label} hook stopped Claude\n{text}", "warning", reading.hook.id, call_id)
        words = e.HookWords(outcome.label, "stopped continuation", text or "no reason was given")
        hook = reading.hook.id
        return e.Context(text=words.text, form="reminder", hook=hook, words=words, agent_id=thread.id, call_id=call_id)

    async def ask(self, question: Question, call_id: str | None = None) -> Response:
        response = await self.recorder.ask(question)
        answer, content = response.answer, response.content
        self.recorder.emit(
            e.Answered(about=question.about, text=question.text, answer=answer, content=content, call_id=call_id)
        )
        return response

    def report_status(self) -> None:
        cwd, model, mode, title = self.main.cwd, self.process.model, self.process.mode, self.conversation.title
        branch = branch_of(cwd)
        if branch == REFTABLE_BRANCH:
            branch = self.fixture.workspace.git("branch", "--show-current", cwd=cwd).stdout.strip() or None
        status = e.Status(model=model, permission_mode=mode, cwd=str(cwd), branch=branch, title=title)
        if status != self._status:
            self._status = status
            self.main.transcript.common |= {"cwd": status.cwd, "gitBranch": status.branch or "HEAD"}
            self.recorder.emit(status)

    def _within_cap(self, text: str) -> str:
        return text if javascript.length(text) <= MAX_CONTEXT else self.spill(text)[1]

    def spill(self, text: str) -> tuple[Path, str]:
        """Saves a text that is too long for Claude. Gives back the file, and what Claude gets in its place."""
        file = self.main.transcript.path.with_suffix("") / "tool-results" / f"{os.urandom(6).hex()}.txt"
        self.fixture.workspace.write(file, text)
        preview = text[:PREVIEW]
        preview = preview[:cut] if (cut := preview.rfind("\n")) > PREVIEW // 2 else preview
        head = f"Output too large ({len(text) / 1024:,.1f}KB). It is saved in {file}"
        return file, f"<persisted-output>\n{head}\n\nPreview (first 2KB):\n{preview}\n...\n</persisted-output>"
