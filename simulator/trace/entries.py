"""The entries of a trace, in the order in which things happen. They never change once they are emitted."""

from typing import Any, Literal

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.trace.hooks import Decision, Hook, HookRun, Problem, Skip, SkippedRule

# A call is allowed or denied with no question; "asked" is a permission prompt, whatever its answer.
Verdict = Literal["allowed", "asked", "denied", "deferred", "invalid", "skipped"]
RulingVerdict = Literal["allow", "ask", "deny", "defer"]
Origin = Literal["person", "command", "hook", "task", "teammate"]
ContextKind = Literal["prompt", "reminder", "feedback", "instructions", "skill", "command", "summary"]
# "display" repeats a Reply's `shown`, and "refusal" is what the person sees of a CallEnded.
NoticeLevel = Literal["info", "warning", "error", "display", "refusal"]
WordsKind = Literal["success", "additional context", "blocking error", "stopped continuation"]
QuestionKind = Literal["permission", "model", "directory", "worktree", "elicitation", "verdict"]


class _Entry(Struct, frozen=True, kw_only=True, tag_field="kind"):
    agent_id: str | None = None  # the subagent in whose conversation it happens
    call_id: str | None = None  # the tool call that it is part of

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def is_echo(self) -> bool:
        """A prompt and a refusal each come twice, for the person and for Claude. A view of both leaves this one out."""
        return False

    @property
    def is_refusal(self) -> bool:
        return False


class Configured(_Entry, frozen=True, kw_only=True, tag="configuration"):
    """The configuration was loaded, or loaded again. It lists hooks that cannot run, too."""

    hooks: tuple[Hook, ...]
    problems: tuple[Problem, ...]
    rules: dict[str, list[str]] = {}  # permission rules, under allow, ask and deny
    skipped_rules: tuple[SkippedRule, ...] = ()  # those under ask and deny that have no effect
    silenced: tuple[str, ...] = ()  # the findings that a settings file asks hooksim to leave out
    lacks_server_policy: bool = False  # Claude Code would ask a server for policy, and none is cached on this machine

    @property
    def modules(self) -> list[Problem]:
        """One for each hooks module: Claude Code loads those, and hooksim does not play them."""
        return [problem for problem in self.problems if problem.name == "hooks-module"]

    @property
    def unplayed(self) -> list[str]:
        """The names of what Claude Code obeys and hooksim does not play. Each could change any verdict."""
        has_helper = any(problem.name == "policy-not-read" for problem in self.problems)
        return [module.file for module in self.modules] + (["the policyHelper"] if has_helper else [])


class Discovered(_Entry, frozen=True, kw_only=True, tag="discovered"):
    """A real session ran a hook that today's configuration does not have."""

    hook: Hook


class Status(_Entry, frozen=True, kw_only=True, tag="status"):
    """Emitted whenever one of these changes."""

    model: str
    permission_mode: str
    cwd: str
    branch: str | None
    title: str | None


class StepBegan(_Entry, frozen=True, kw_only=True, tag="step"):
    path: str  # of its line in the trace's script; empty for a step that is off script
    text: str
    caption: str = ""


class NotReached(_Entry, frozen=True, kw_only=True, tag="not_reached"):
    path: str
    text: str


class Prompt(_Entry, frozen=True, kw_only=True, tag="prompt"):
    """Text is submitted: by the person, or for them. Hooks may still reject it."""

    text: str
    origin: Origin = "person"


class HookWords(Struct, frozen=True):
    """The parts of a reminder in which Claude Code passes on what a hook said."""

    label: str  # such as PostToolUse:Edit
    kind: WordsKind
    content: str

    @property
    def text(self) -> str:
        heading = "blocking error from command" if self.kind == "blocking error" else self.kind
        return f"{self.label} hook {heading}: {self.content}"


class Context(_Entry, frozen=True, kw_only=True, tag="context"):
    """Text other than a tool's result enters Claude's context. It goes out with the next request."""

    text: str
    form: ContextKind
    hook: str | None = None
    words: HookWords | None = None

    @property
    def is_echo(self) -> bool:
        return self.form == "prompt" and not self.agent_id


class Added(Struct, frozen=True, omit_defaults=True):
    text: str
    is_error: bool | None = None  # only a tool's result has it


class Request(_Entry, frozen=True, kw_only=True, tag="request"):
    """A request to the model, with what is new to it."""

    agent: str | None  # the subagent's type
    added: tuple[Added, ...]


class Reply(_Entry, frozen=True, kw_only=True, tag="reply"):
    text: str
    shown: str | None = None  # what a MessageDisplay hook put in its place
    is_error: bool = False  # an API error
    assumed: bool = False  # the script had run out


class CallBegan(_Entry, frozen=True, kw_only=True, tag="call"):
    path: str
    tool: str
    input: Json
    text: str  # such as Bash(npm test)
    caption: str = ""


class Ruling(Struct, frozen=True):
    """One link of the chain that decides a call."""

    # "unknown" is for a real session whose record does not say, not even whether the person was asked.
    by: Literal["tool", "hook", "rule", "mode", "classifier", "person", "unknown"]
    verdict: RulingVerdict
    why: str
    hook: str | None = None
    rule: str | None = None  # such as Bash(git push *), where one permission rule gave it
    assumed: bool = False  # the scenario does not say what the classifier answers
    more_rules: tuple[str, ...] = ()  # that allow the other commands of its line


OVERRIDDEN = "blocked, but Claude stops"  # in the summary of a Stop that has been refused too often
RAN_AND_FAILED = "; it ran and failed"  # how the summary of such a call ends


class CallEnded(_Entry, frozen=True, kw_only=True, tag="result"):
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

    @property
    def is_refusal(self) -> bool:
        return not self.ran and self.verdict in ("denied", "asked")


class Fired(_Entry, frozen=True, kw_only=True, tag="event"):
    """An event, and all that its hooks did. What they told anyone follows as entries of its own."""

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
    # In the record of a real session: today's hooks that match, though no run of them was seen. They are not runs.
    inferred: tuple[str, ...] = ()
    time: float = 0  # when its hooks started, in seconds since 1970

    @property
    def title(self) -> str:
        return f"{self.event}:{self.match}" if self.match else self.event

    @property
    def is_refusal(self) -> bool:
        return self.decision == "block" or self.halted

    @property
    def rivals(self) -> list[HookRun]:
        """Several runs that gave the deciding answer, by their hooks' ids. A race picks the one that is heard."""
        agreeing = [run for run in self.runs if self.decision and run.decision == self.decision]
        is_a_race = any(effect.fate == "overruled" for run in agreeing for effect in run.effects)
        return sorted(agreeing, key=lambda run: run.hook) if is_a_race and len(agreeing) > 1 else []

    @property
    def hooks(self) -> list[str]:
        """Those that ran, those that may have, and then those that did not."""
        return [*(run.hook for run in self.runs), *self.inferred, *(skip.hook for skip in self.skipped)]

    def run_of(self, hook: str | None) -> HookRun | None:
        return next((run for run in self.runs if run.hook == hook), None)


class Notice(_Entry, frozen=True, kw_only=True, tag="notice"):
    """Text that Claude Code shows the person because of a hook or a command."""

    text: str
    level: NoticeLevel = "info"
    hook: str | None = None

    @property
    def is_echo(self) -> bool:
        return self.level == "refusal"


class Terminal(_Entry, frozen=True, kw_only=True, tag="terminal"):
    """A hook's terminalSequence, allow-listed and rebuilt."""

    sequence: str
    hook: str


class Answered(_Entry, frozen=True, kw_only=True, tag="question"):
    about: QuestionKind
    text: str
    answer: str
    content: Json | None = None


class AgentBegan(_Entry, frozen=True, kw_only=True, tag="agent"):
    agent: str
    description: str
    background: bool


class AgentEnded(_Entry, frozen=True, kw_only=True, tag="agent_end"):
    report: str


class Forgot(_Entry, frozen=True, kw_only=True, tag="forgot"):
    """Claude's context is emptied: all that came before is gone, but for the last `kept` additions."""

    cause: Literal["manual", "auto", "clear", "restart"]
    kept: int = 0  # Context and CallEnded entries that had not been sent yet
    summary: str = ""


class Note(_Entry, frozen=True, kw_only=True, tag="note"):
    """A remark of hooksim's own, which Claude Code would not make."""

    text: str
    level: Literal["info", "warning"] = "info"
    spoils_test: bool = False  # the script asks for what cannot happen, so what follows is not what its author meant


class Checked(_Entry, frozen=True, kw_only=True, tag="check"):
    """One expectation of the scenario, and how it fared."""

    path: str
    line: int
    subject: str
    passed: bool
    expected: str
    happened: str
    implied: bool = False  # nobody wrote it: a test needs its hooks to work and its settings to load
    is_of_outcome: bool = False  # it is an `outcome` or a `by`
    is_blind_to_refusals: bool = False  # its expectation asks only which hooks ran, or how long they took
    file: str = ""  # that it is about, as `files` names it, if that exists


Entry = (
    Configured
    | Discovered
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


def follows_a_call(entry: Entry) -> bool:
    return isinstance(entry, Fired) and entry.event.startswith("PostTool")
