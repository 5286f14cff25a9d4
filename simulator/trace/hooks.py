"""What a trace says of hooks: how each is configured, and what came of each run."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePath
from typing import Any, Literal

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.common.modes import Behavior
from simulator.trace.containment import HeldBack, account_of
from simulator.trace.naming import name_from_text

# "record" is for a hook that a real session ran, and that today's settings do not have.
Source = Literal["managed", "user", "project", "local", "flag", "plugin", "skill", "agent", "record"]
Audience = Literal["claude", "person", "terminal"]
Decision = Literal["allow", "ask", "defer", "block"]
SkipReason = Literal[
    "matcher", "if", "duplicate", "disabled", "dropped", "unsupported", "inactive", "muted", "managed", "inferred"
]
ProblemName = Literal[
    "unreadable-file",
    "invalid-json",
    "invalid-setting",
    "invalid-hook",
    "unknown-event",
    "misplaced-event",
    "not-loaded",
    "launch-folder",
    "hooks-module",
    "policy-not-read",
]
CAVEATS = ("launch-folder", "hooks-module", "policy-not-read")  # problems that limit what a run shows
# "unknown" is a run of which a real session recorded only the start.
RunStatus = Literal["ok", "blocked", "failed", "timed out", "cancelled", "not started", "background", "unknown"]
# Why a run failed. "too early" is before MCP servers connect, and "handler" is whatever else its type can meet with.
FailureCause = Literal["exit code", "signal", "bad output", "cut short", "contained", "too early", "handler"]

MAX_KEPT_OUTPUT = 100_000  # characters of each stream, and of each effect's value
_SCRIPT_NAME = re.compile(r"[\w.-]+\.(sh|bash|py|[cm]?js|ts|rb|ps1)\b")
_HARMLESS = ("stdout", "stderr", "suppressOutput")


class Location(Struct, frozen=True):
    """A place in the user's own files, never in the workspace's copy of them."""

    file: str
    line: int = 1

    def __str__(self) -> str:
        is_a_transcript = self.file.endswith(".jsonl") and self.line == 1  # no line of it is meant
        return self.file if is_a_transcript else f"{self.file}:{self.line}"


class ScriptFile(Struct, frozen=True):
    """A text file that a hook's command names."""

    path: str  # in the workspace
    location: Location  # of its first line
    text: str


class Skip(Struct, frozen=True):
    hook: str
    reason: SkipReason
    why: str


class Hook(Struct, frozen=True):
    id: str  # the same from run to run, while its place in its file is
    event: str
    matcher: str | None
    spec: Json  # the handler, as written
    text: str  # its command, URL, prompt or server/tool
    source: Source
    location: Location  # where its handler begins
    matcher_line: int
    owner: str | None = None  # the plugin, skill or agent that brings it
    root: str | None = None  # what CLAUDE_PLUGIN_ROOT is for it
    plugin_id: str | None = None  # NAME@MARKETPLACE
    off: Skip | None = None  # why it can never run
    scripts: tuple[ScriptFile, ...] = ()
    paths: tuple[str, ...] = ()  # that its skill waits for
    is_unnamed: bool = False  # it stands for whichever hooks of its event a real session's record does not name
    text_line: int = 0  # of its command, URL or prompt; 0 where that is not known

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def position(self) -> tuple[str, int, str]:
        """For listing hooks as they are written, whichever finished first."""
        return self.location.file, self.location.line, self.id

    @property
    def place(self) -> Location:
        """Where to send a reader: to its command, rather than to the brace before that."""
        return Location(self.location.file, self.text_line or self.location.line)

    @property
    def source_location(self) -> Location:
        """Where its code is: in its first script, or else in its settings."""
        return self.scripts[0].location if self.scripts else self.place

    @property
    def type(self) -> str:
        return str(self.spec.get("type", "no type"))

    @property
    def name(self) -> str:
        """Short enough for a sentence."""
        if self.is_unnamed:
            return "an unnamed hook"
        if self.source == "record" and (script := _SCRIPT_NAME.search(self.text[:500])):
            return script[0]
        if self.type in ("prompt", "agent"):  # unquoted, its words would run into the sentence
            return f"“{name_from_text(self.text)}”"
        return PurePath(self.scripts[0].path).name if self.scripts else name_from_text(self.text)

    @property
    def name_in_a_test(self) -> str:
        """An expectation names a hook by a part of its text, which a shortened name is not."""
        return self.name if self.name in self.text else self.text

    @property
    def quoted(self) -> str:
        """As Claude Code quotes it after exit 2."""
        return self.text.replace("${CLAUDE_PLUGIN_ROOT}", self.root) if self.root else self.text

    @property
    def source_label(self) -> str:
        if self.source == "record":
            return "Record" if self.is_unnamed else "Not in today's settings"
        label = "--settings" if self.source == "flag" else self.source.capitalize()
        return f"{label} {self.owner}" if self.owner else label


def hooks_named(name: str, hooks: Collection[Hook]) -> set[str]:
    """By any part of their text, perhaps with an event, as in `log.sh on Stop`.

    But `observe.py` does not mean `log-observe.py` if a hook has that very file.
    """
    holding = [hook for hook in hooks if name in hook.text]
    if not holding and (scoped := re.fullmatch(r"(?s)(.+) on (\w+)", name)):
        return hooks_named(scoped[1], [hook for hook in hooks if hook.event == scoped[2]])
    whole = rf"(?<![\w.-]){re.escape(name)}(?![\w.-])"
    exact = [hook for hook in holding if PurePath(name).suffix and re.search(whole, hook.text)]
    return {hook.id for hook in exact or holding}


def name_apart(name: str, hook: Hook, others: Collection[Hook]) -> str:
    """With the hook's event, where the bare name would mean a hook of another event too."""
    elsewhere = [other for other in others if other.event != hook.event]
    return f"{name} on {hook.event}" if hooks_named(name, elsewhere) else name


class Problem(Struct, frozen=True):
    """Something in the configuration that Claude Code would drop, or that hooksim does not follow."""

    name: ProblemName
    location: Location
    cause: str
    loss: str
    fix: str = ""
    hooks: tuple[str, ...] = ()  # that are lost to it
    lacks: Literal["group", "list of groups"] | None = None  # what a handler should have stood in
    file: str = ""  # as a scenario would name it. `location` is in the scenario, if that wrote the file
    absent_plugin: str = ""  # NAME@MARKETPLACE, of one that is enabled but not installed


class SkippedRule(Struct, frozen=True):
    """A permission rule that is malformed, so that Claude Code reads its file without it."""

    text: str
    behavior: Behavior
    location: Location
    why: str


DECIDING_FIELDS = ("exit 2", "decision", "permissionDecision", "verdict", "timeout")  # of an effect


class Effect(Struct, frozen=True):
    """What was made of one part of a hook's output."""

    field: str  # a JSON field, or "exit 2", "stdout", "stderr"
    value: str  # in short, on one line
    fate: Literal["applied", "overruled", "ignored"]
    why: str
    told: tuple[Audience, ...] = ()
    whole: Any = None  # the value as it was given; a huge one is kept as the ends of its text
    refused: bool = False  # a terminalSequence that is not on the allow-list

    @property
    def is_lost(self) -> bool:
        """Whether the hook meant something by it that did not happen."""
        return self.fate == "ignored" and self.field not in _HARMLESS


class Launch(Struct, frozen=True):
    """Enough to start a command hook again by hand."""

    argv: tuple[str, ...]
    cwd: str
    env: dict[str, str] = {}  # beyond what it inherited


class FileChange(Struct, frozen=True):
    """It has no lines for a file that is binary, large, or of a kind that holds secrets."""

    path: str  # relative to the workspace
    how: Literal["created", "changed", "deleted"]
    before: str = ""  # the lines that differ, with a few around them
    after: str = ""


class HookRun(Struct, frozen=True):
    hook: str
    status: RunStatus
    exit_code: int | None = None
    stdout: str = ""
    stderr: str = ""
    started: float = 0  # seconds after the event's first hook did
    seconds: float = 0
    decision: Decision | None = None  # what it asked for, whether or not that counted
    effects: tuple[Effect, ...] = ()
    failure: str = ""  # in plain words, when it did not end well
    launch: Launch | None = None
    prompt: str = ""  # what a prompt or agent hook asked the model
    assumed: bool = False  # a verdict that nobody scripted
    doubt: str = ""  # why its `if` passed without really matching
    changed_files: tuple[str, ...] = ()  # while it ran, relative to the workspace
    file_changes: tuple[FileChange, ...] = ()  # what became of them; an older trace has only their names
    remark: str = ""  # its part of the event's summary, where no hook decided
    cause: FailureCause | None = None  # of the failure
    held_back: tuple[HeldBack, ...] = ()
    output: Json = {}  # stdout, if that is one JSON object, valid or not, and is not huge
    seen_in: Literal["transcript", "debug log"] | None = None  # for a run of a real session
    is_timed: bool = True  # a transcript does not always give the time
    is_reconstructed: bool = False  # its output was not recorded; `output` is what its consequences show

    def effect(self, field: str, fate: str = "applied") -> Effect | None:
        return next((effect for effect in self.effects if (effect.field, effect.fate) == (field, fate)), None)

    def is_echoed(self, effect: Effect, beside: Sequence["HookRun"]) -> bool:
        """Whether this is its decision, and counts as overruled only because one of these runs gave it too."""
        winners = (run for run in beside if any(run.effect(name) for name in DECIDING_FIELDS))
        is_its_decision = [one for one in self.effects if one.field in DECIDING_FIELDS] == [effect]
        return is_its_decision and effect.fate == "overruled" and any(run.decision == self.decision for run in winners)

    @property
    def has_failed(self) -> bool:
        return self.status in ("failed", "timed out", "not started")

    @property
    def last_words(self) -> str:
        """The last line of its stderr, or else of its stdout. If it failed, that is likeliest to say why."""
        return (self.stderr.strip() or self.stdout.strip()).rpartition("\n")[2]

    @property
    def unread(self) -> str:
        """What it printed that only the debug log gets."""
        streams = {"stderr": self.stderr, "stdout": self.stdout}
        return next((text.strip() for name, text in streams.items() if self.effect(name, "ignored")), "")

    @property
    def is_in_doubt(self) -> bool:
        """Whether it might have ended otherwise, had containment held nothing back."""
        return self.cause == "contained" or any(held.leaves_doubt for held in self.held_back)

    @property
    def lacks_a_download(self) -> bool:
        return any(held.deed == "download" and held.leaves_doubt for held in self.held_back)

    @property
    def broke_by_containment(self) -> bool:
        """Then it has neither worked nor failed. A run that is only in doubt may also have a fault of its own."""
        return self.cause == "contained" or self.lacks_a_download

    @property
    def hindrance(self) -> str:
        """For a run that is in doubt: what was held back, and what would let it through."""
        return self.failure if self.cause == "contained" else account_of([h for h in self.held_back if h.leaves_doubt])

    @property
    def specific(self) -> Json:
        specific = self.output.get("hookSpecificOutput")
        return specific if isinstance(specific, dict) else {}

    @property
    def reason(self) -> str:
        """The hook's own words for why it decided or halted, in JSON or on stderr."""
        if any(effect.field == "exit 2" for effect in self.effects):  # whatever its JSON says
            return self.stderr
        given = [
            self.specific.get("permissionDecisionReason"),
            self.output.get("reason"),
            self.output.get("stopReason"),
        ]
        if isinstance(self.specific.get("decision"), dict):
            given.append(self.specific["decision"].get("message"))
        if self.exit_code == 2:
            given.append(self.stderr)
        return next((text for text in given if text and isinstance(text, str)), "")
