"""A whole scenario."""

from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import field
from msgspec.structs import replace

from simulator.common.javascript import KeyPath
from simulator.common.modes import Mode
from simulator.scenario.expectation import Expectation
from simulator.scenario.parts import PROJECT, Files, JsonObject, Name, Part, Texts, keys_of, limited
from simulator.scenario.servers import ServerReply
from simulator.scenario.steps import Step, walk
from simulator.trace.trace import ScriptLine

T = TypeVar("T")


class SessionOptions(Part, kw_only=True):
    """How Claude Code is started."""

    mode: Literal["interactive", "print"] = "interactive"
    """print is `claude -p`."""
    permission_host: bool = False
    """In print mode: a program answers permission prompts, as the Agent SDK's canUseTool does."""
    model: str | None = None
    restore_model: bool = False
    """On a resume or a fork, go back to the model last in use, as Claude Code does when no --model is given."""
    permission_mode: Mode | None = None
    effort: Literal["low", "medium", "high", "xhigh", "max"] | None = None
    agent: str | None = None
    name: str | None = None
    setup: Literal["init", "init-only", "maintenance"] | None = None
    """With init-only, Claude Code exits after SessionStart, and has no screen."""
    start_in: Name | None = None
    """The folder of the project that Claude Code is started in."""
    trusted: bool = True
    """Whether the person has accepted Claude Code's trust dialog for the project."""
    worktree: Name | None = None
    plugins: list[Name] = []
    """Plugin folders, as with --plugin-dir."""
    add_dirs: list[Name] = []
    env: dict[Name, Name] = {}
    git: bool = False
    """Make the workspace a repository with one commit."""
    mute: Texts = []
    """Hooks that do not run here, each named by any part of its command, URL or prompt."""

    def check(self) -> None:
        if self.setup == "init-only":
            self.mode = "print"
        if self.permission_host and self.mode != "print":
            raise ValueError("only print mode has a permission host; add `mode: print`", "permission_host")


class Verdict(Part, kw_only=True):
    """Answers, once, the first prompt or agent hook whose prompt contains `match`."""

    match: str = ""
    ok: bool
    reason: str = ""
    impossible: bool = False
    """On Stop: the condition can never be met, so Claude may stop."""


class Scenario(Part, kw_only=True):
    """A script for the person and the model. Real hooks decide what happens between its lines."""

    format: Annotated[int, limited(ge=1)] = 1
    name: str = ""
    description: str = ""
    project: Name | None = None
    """The folder whose hooks and files to use, relative to this file; or none. Default: the current project."""
    standalone: bool = False
    """Load neither this machine's user settings nor its managed ones, and use a scratch home."""
    files: Files = {}
    """Written into the workspace first: text, or a mapping that is written as JSON."""
    managed: JsonObject | None = None
    """Stands in for managed-settings.json."""
    session: SessionOptions = field(default_factory=SessionOptions)
    verdicts: list[Verdict] = []
    servers: list[ServerReply] = []
    """Answers to hooks' requests. The first that fits is used, as often as it fits."""
    steps: list[Step]
    expect: Expectation | None = None
    """What is expected of the whole session."""
    file: Path | None = None
    lines: dict[KeyPath, int] = {}

    @property
    def is_standalone(self) -> bool:
        return self.standalone or self.project == "none"

    def written_paths(self) -> list[str]:
        """All that `files`, `write` and `writes` name."""
        written = (item.write if isinstance(item, Step) else item.writes for item, _ in walk(self.steps))
        return [*self.files, *(path for files in written for path in files or ())]

    def expected_paths(self) -> list[str]:
        """All that an expectation's `files` name."""
        expectations = (self.expect, *(item.expect for item, _ in walk(self.steps)))
        return [path for expectation in expectations if expectation for path in expectation.files]

    def outline(self) -> tuple[ScriptLine, ...]:
        items = ((item, depth) for item, depth in walk(self.steps) if item.text or item.caption)
        return tuple(ScriptLine(*item.place, item.text, depth, item.caption) for item, depth in items)


def bind(value: T, project: str, placeholder: str = PROJECT) -> T:
    """The value with ${PROJECT} filled in wherever it stands; the same object if it stands nowhere."""
    given: Any = value
    if isinstance(given, str):
        return cast(T, given.replace(placeholder, project))
    if isinstance(given, list):
        items = [bind(item, project, placeholder) for item in given]
        return value if all(new is old for new, old in zip(items, given, strict=True)) else cast(T, items)
    if isinstance(given, dict):
        pairs = {bind(key, project, placeholder): bind(item, project, placeholder) for key, item in given.items()}
        return value if pairs == given else cast(T, pairs)
    if isinstance(given, Part):
        held = {key: item for key in keys_of(type(given)) if (item := getattr(given, key))}
        bound = {key: bind(item, project, placeholder) for key, item in held.items()}
        changed = {key: item for key, item in bound.items() if item is not held[key]}
        return cast(T, replace(given, **changed)) if changed else value
    return value
