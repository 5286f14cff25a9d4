"""The entries of a trace, in the order in which things happen. They never change once they are emitted."""

from dataclasses import dataclass, field
from typing import Any, Literal

from simulator.javascript import Json
from simulator.trace.hooks import Decision, Hook, HookRun, Problem, Skip

# A call is allowed or denied with no question; "asked" is a permission prompt, whatever its answer.
Verdict = Literal["allowed", "asked", "denied", "deferred", "invalid", "skipped"]
Origin = Literal["person", "command", "hook", "task", "teammate"]
ContextKind = Literal["prompt", "reminder", "feedback", "instructions", "skill", "command", "summary"]
# "display" repeats a Reply's `shown`, and "refusal" is what the person sees of a CallEnded.
NoticeLevel = Literal["info", "warning", "error", "display", "refusal"]
QuestionKind = Literal["permission", "model", "directory", "worktree", "elicitation", "verdict"]


@dataclass(frozen=True, kw_only=True)
class _Entry:
    agent_id: str | None = None  # the subagent in whose conversation it happens
    call_id: str | None = None  # the tool call that it is part of


@dataclass(frozen=True, kw_only=True)
class Configured(_Entry):
    """The configuration was loaded, or loaded again. It lists hooks that cannot run, too."""

    kind: Literal["configuration"] = "configuration"
    hooks: tuple[Hook, ...]
    problems: tuple[Problem, ...]
    rules: dict[str, list[str]] = field(default_factory=dict)  # permission rules, under allow, ask and deny
    silenced: tuple[str, ...] = ()  # the findings that a settings file asks hooksim to leave out


@dataclass(frozen=True, kw_only=True)
class Status(_Entry):
    """Emitted whenever one of these changes."""

    kind: Literal["status"] = "status"
    model: str
    permission_mode: str
    cwd: str
    branch: str | None
    title: str | None


@dataclass(frozen=True, kw_only=True)
class StepBegan(_Entry):
    kind: Literal["step"] = "step"
    path: str  # of its line in the trace's script; empty for a step that is off script
    text: str
    caption: str = ""


@dataclass(frozen=True, kw_only=True)
class NotReached(_Entry):
    kind: Literal["not_reached"] = "not_reached"
    path: str
    text: str


@dataclass(frozen=True, kw_only=True)
class Prompt(_Entry):
    """Text is submitted: by the person, or for them. Hooks may still reject it."""

    kind: Literal["prompt"] = "prompt"
    text: str
    origin: Origin = "person"


@dataclass(frozen=True, kw_only=True)
class Context(_Entry):
    """Text other than a tool's result enters Claude's context. It goes out with the next request."""

    kind: Literal["context"] = "context"
    text: str
    form: ContextKind
    hook: str | None = None


@dataclass(frozen=True)
class AddedText:
    text: str


@dataclass(frozen=True)
class AddedResult:
    text: str
    is_error: bool


@dataclass(frozen=True, kw_only=True)
class Request(_Entry):
    """A request to the model, with what is new to it."""

    kind: Literal["request"] = "request"
    agent: str | None  # the subagent's type
    added: tuple[AddedResult | AddedText, ...]


@dataclass(frozen=True, kw_only=True)
class Reply(_Entry):
    kind: Literal["reply"] = "reply"
    text: str
    shown: str | None = None  # what a MessageDisplay hook put in its place
    is_error: bool = False  # an API error
    assumed: bool = False  # the script had run out


@dataclass(frozen=True, kw_only=True)
class CallBegan(_Entry):
    kind: Literal["call"] = "call"
    path: str
    tool: str
    input: Json
    text: str  # such as Bash(npm test)
    caption: str = ""


@dataclass(frozen=True)
class Ruling:
    """One link of the chain that decides a call."""

    by: Literal["tool", "hook", "rule", "mode", "classifier", "person"]
    verdict: Literal["allow", "ask", "deny", "defer"]
    why: str
    hook: str | None = None


@dataclass(frozen=True, kw_only=True)
class CallEnded(_Entry):
    kind: Literal["result"] = "result"
    tool: str
    input: Json  # after any rewrite
    verdict: Verdict
    ran: bool
    chain: tuple[Ruling, ...]  # the last link decided
    summary: str
    text: str  # what Claude is told
    is_error: bool
    response: Any = None  # as PostToolUse got it
    assumed: bool = False  # nobody scripted its output
    wrote: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Fired(_Entry):
    """An event, and all that its hooks did. What they told anyone follows as entries of its own."""

    kind: Literal["event"] = "event"
    event: str
    match: str | None  # what matchers saw
    payload: Json
    summary: str
    runs: tuple[HookRun, ...] = ()  # in the order in which they finished
    skipped: tuple[Skip, ...] = ()
    decision: Decision | None = None
    halted: bool = False
    decided_by: str | None = None
    seconds: float = 0
    late: bool = False  # this is the end of a background hook of an earlier event

    @property
    def title(self) -> str:
        return f"{self.event}:{self.match}" if self.match else self.event


@dataclass(frozen=True, kw_only=True)
class Notice(_Entry):
    """Text that Claude Code shows the person because of a hook or a command."""

    kind: Literal["notice"] = "notice"
    text: str
    level: NoticeLevel = "info"
    hook: str | None = None


@dataclass(frozen=True, kw_only=True)
class Terminal(_Entry):
    """A hook's terminalSequence, allow-listed and rebuilt."""

    kind: Literal["terminal"] = "terminal"
    sequence: str
    hook: str


@dataclass(frozen=True, kw_only=True)
class Answered(_Entry):
    kind: Literal["question"] = "question"
    about: QuestionKind
    text: str
    answer: str
    content: Json | None = None


@dataclass(frozen=True, kw_only=True)
class AgentBegan(_Entry):
    kind: Literal["agent"] = "agent"
    agent: str
    description: str
    background: bool


@dataclass(frozen=True, kw_only=True)
class AgentEnded(_Entry):
    kind: Literal["agent_end"] = "agent_end"
    report: str


@dataclass(frozen=True, kw_only=True)
class Forgot(_Entry):
    """Claude's context is emptied: all that came before is gone, but for the last `kept` additions."""

    kind: Literal["forgot"] = "forgot"
    cause: Literal["manual", "auto", "clear", "restart"]
    kept: int = 0  # Context and CallEnded entries that had not been sent yet
    summary: str = ""


@dataclass(frozen=True, kw_only=True)
class Note(_Entry):
    """A remark of hooksim's own, which Claude Code would not make."""

    kind: Literal["note"] = "note"
    text: str
    level: Literal["info", "warning"] = "info"


@dataclass(frozen=True, kw_only=True)
class Checked(_Entry):
    """One expectation of the scenario, and how it fared."""

    kind: Literal["check"] = "check"
    path: str
    line: int
    subject: str
    passed: bool
    expected: str
    happened: str


Entry = (
    Configured
    | Status
    | StepBegan
    | NotReached
    | Prompt
    | Context
    | Request
    | Reply
    | CallBegan
    | CallEnded
    | Fired
    | Notice
    | Terminal
    | Answered
    | AgentBegan
    | AgentEnded
    | Forgot
    | Note
    | Checked
)
