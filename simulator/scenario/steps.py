"""The steps of a script, and the tool calls in them."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, Literal

from simulator.common.events import API_FAILURES, NOTIFICATIONS
from simulator.common.modes import Mode
from simulator.common.wording import count, listing, one_line, suggestion
from simulator.scenario import typos
from simulator.scenario.expectation import Expectation
from simulator.scenario.parts import (
    PROJECT,
    Files,
    Interrupt,
    JsonObject,
    JsonValue,
    Name,
    Part,
    Place,
    Seconds,
    TextOrJson,
    YesOrNo,
    keys_of,
    limited,
    offered,
)
from simulator.tools.catalog import describe_call, mcp_server, tool_named

DEFAULT_SUMMARY = "Summary of the conversation."
HOST_REFUSAL = "The permission host refused this call."
ONLY_MAIN_IS_INTERRUPTED = "`interrupt` is played only in the main conversation, and not in a subagent's"
_A_CALL = "write it as `Bash: {command: ls}`"
ACTIONS = ("user", "api_error", "write", "wait", "restart", "git", "notify", "mode", "fallback", "each", "interrupt")


class Elicit(Part, kw_only=True):
    """What an MCP server asks for during a call, and the person's answer."""

    message: str
    requested_schema: JsonObject | None = None
    url: str | None = None
    """Makes it a request to open this link, and not a form."""
    action: Literal["accept", "decline", "cancel"] = "accept"
    content: JsonObject | None = None


class GitChange(Part, kw_only=True):
    """A change to the workspace's repository. It is made in the order of these keys."""

    switch: Name | None = None
    """The branch to go to. It is created if there is none of that name."""
    add: list[Name] = []
    """Paths to stage."""
    commit: Name | None = None
    """The message of a commit of what is staged."""
    tag: Name | None = None


class Call(Part, kw_only=True):
    """One tool call, written as `ToolName: {input}`, and what becomes of it if it runs."""

    tool: str
    input: JsonObject
    output: str | None = None
    """What the tool gives back. Bash, web and MCP tools never really run."""
    exit_code: int = 0
    error: str | None = None
    """The tool fails with this text."""
    recorded: JsonValue = None
    """The response that the tool gave in a real session. It stands in where the files have since changed."""
    writes: Files = {}
    """Files that the command would have changed."""
    git: GitChange | None = None
    """What the command would have done to the repository."""
    answer: Literal["allow", "always", "deny"] = "allow"
    """What the person says if a permission prompt appears. always is "Yes, and don't ask again"."""
    wait: Seconds = 0
    """How long the person takes to answer."""
    interrupt: Interrupt | None = None
    """While the call runs, the person presses Esc, or the process gets SIGTERM."""
    steps: list["Step"] = []
    """For Agent, or a Skill that forks: the subagent's own replies."""
    elicit: Elicit | None = None
    classifier: str | None = None
    """In auto mode: the rule under which the classifier refuses the call."""
    expect: Expectation | None = None
    caption: str = ""
    place: Place = Place()

    @classmethod
    def expand(cls, value: Any) -> Any:
        if isinstance(value, str):
            raise ValueError(f"a call needs a colon after its tool; {_A_CALL}")
        if not isinstance(value, dict) or value.keys() >= {"tool", "input"}:
            return value
        keys = keys_of(cls).keys() - {"tool", "input"}
        names = [key for key in value if key not in keys]
        if not names:
            advice = f"if `{next(iter(value))}` belongs to the call above, remove its '- '" if value else _A_CALL
            raise ValueError(f"this call names no tool; {advice}")
        if len(names) > 1:
            raise typos.stray_key(names, keys)
        name, rest = names[0], {key: item for key, item in value.items() if key in keys}
        if "recorded" not in rest and rest.get("expect") != "invalid":
            typos.refuse_misspelt_tool(name)
            typos.refuse_checks_in_input(name, value)
        return {**rest, "tool": name, "input": _as_input(name, value[name])}

    def check(self) -> None:
        takes_time = tool_named(self.tool).reaches_out or mcp_server(self.tool) or self.tool == "Bash"
        if self.interrupt and (not takes_time or self.input.get("run_in_background")):
            raise ValueError("only a command, a web tool or an MCP tool runs long enough to interrupt", "interrupt")
        if any(item.interrupt for item, _ in walk(self.steps)):
            raise ValueError(ONLY_MAIN_IS_INTERRUPTED, "steps")

    @property
    def text(self) -> str:
        return describe_call(self.tool, self.input).replace(PROJECT + "/", "")


def _as_input(name: str, given: Any) -> Any:
    """`Bash: npm test` is short for `Bash: {command: npm test}`."""
    tool = tool_named(name)
    if isinstance(given, str) and (subject := tool.subject):
        described = {"description": str(given)} if tool.command_key and "description" in tool.required else {}
        return {subject: str(given), **described}
    if isinstance(given, dict | None):
        return given or {}
    raise ValueError(f"the input of {name} must be a mapping", name)


class Step(Part, kw_only=True):
    """One thing that the person, the model or another program does."""

    user: str | None = None
    """The person types this: a prompt, or a slash command."""
    summary: str = DEFAULT_SUMMARY
    """What a compaction in this step produces."""
    answer: YesOrNo = "allow"
    """The answer to a question that the command raises."""
    claude: str | None = None
    """The text of one reply from the model."""
    tools: list[Call] = []
    """The calls of that reply, which are one batch."""
    context_tokens: Annotated[int, limited(ge=0, le=10**9)] = 1000
    """How full the reply says the context is."""
    api_error: Annotated[str, offered(enum=list(API_FAILURES))] | None = None
    """The model's reply is this error."""
    interrupt: Interrupt | None = None
    """Before the model has replied, the person presses Esc, or the process gets SIGTERM."""
    fallback: str | None = None
    """Claude Code falls back to this model by itself."""
    each: dict[str, list[TextOrJson]] | None = None
    """A table: for each tool, inputs to try one by one against this step's `expect`."""
    write: Files | None = None
    """Another program changes files. null deletes one."""
    git: GitChange | None = None
    wait: Seconds | None = None
    """Time passes, on a simulated clock."""
    restart: Literal["resume", "fork", "new"] | None = None
    """The person quits and starts Claude Code again."""
    mode: Mode | None = None
    """The person switches the permission mode."""
    notify: Annotated[str, offered(enum=list(NOTIFICATIONS))] | None = None
    """Claude Code sends this notification, for a cause outside the session."""
    expect: Expectation | None = None
    caption: str = ""
    """What to tell an audience at this step."""
    place: Place = Place()

    @classmethod
    def expand(cls, value: Any) -> Any:
        if isinstance(value, dict) and isinstance(value.get("each"), dict):
            typos.refuse_checks_in_table(value)
        return value

    def check(self) -> None:
        """A step does one thing."""
        actions = [name for name in ACTIONS if getattr(self, name) is not None]
        if self.given & {"claude", "tools"}:
            actions.append("claude")
        if not actions:
            raise ValueError(f"a step needs a value for one of {listing(('claude', 'tools', *ACTIONS), 'or')}")
        if len(actions) > 1:
            raise ValueError(f"{listing(actions)} are steps of their own; start each with '- '")
        for key, owner in (("summary", "user"), ("answer", "user"), ("context_tokens", "claude")):
            if key in self.given and actions != [owner]:
                raise ValueError(f"{key} belongs to a {owner} step; if it is meant for a call, indent it", key)
        for key, choices in (("api_error", API_FAILURES), ("notify", NOTIFICATIONS)):
            if (value := getattr(self, key)) is not None and value not in choices:
                raise ValueError(f"{key} must be one of {listing(choices, 'or')}.{suggestion(value, choices)}", key)
        if self.each is not None:
            self._fill_table(self.each)
        elif self.expect and (self.expect.input or self.expect.outcome not in (None, "allowed", "blocked")):
            is_refusal = self.expect.outcome == "denied" and not self.tools
            advice = ". Did you mean blocked?" if is_refusal else "; if this is meant for a call, indent it"
            raise ValueError(f"a step is allowed or blocked{advice}", "expect")

    def _fill_table(self, table: dict[str, list[Any]]) -> None:
        for name, rows in table.items():
            typos.refuse_misspelt_tool(name)
            self.tools += [Call(tool=name, input=_as_input(name, row), expect=self.expect) for row in rows]
        if not self.tools:
            raise ValueError("this table has no rows", "each")

    @property
    def is_reply(self) -> bool:
        """Whether it belongs to a turn that is under way."""
        is_empty_reply = self.given & {"claude", "tools"}
        in_its_place = self.api_error or self.fallback or self.interrupt
        return not self.each and bool(self.claude or self.tools or is_empty_reply or in_its_place)

    @property
    def text(self) -> str:
        if self.each:
            return f"Try {count(len(self.tools), 'call')}" + (", one by one" if len(self.tools) > 1 else "")
        if self.user is not None or self.claude or self.tools:
            return one_line(self.user or self.claude or "", 200)
        if self.git:
            changes = self.git.as_data()
            return "git " + ", ".join(f"{key} {' '.join(to) if key == 'add' else to}" for key, to in changes.items())
        if self.write is not None:
            return f"write {', '.join(self.write)}"
        if self.wait is not None:
            return f"wait {self.wait:g} s"
        return next((f"{name} {getattr(self, name)}" for name in ACTIONS if getattr(self, name)), "")


def walk(steps: Sequence[Step], depth: int = 0) -> Iterator[tuple[Step | Call, int]]:
    """Every step and call in order, with how many subagents deep it is."""
    for step in steps:
        yield step, depth
        for call in step.tools:
            yield call, depth
            yield from walk(call.steps, depth + 1)
