"""One tool call on its way through the session."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.hooks.outcome import Outcome
from simulator.scenario.steps import Call
from simulator.session.interruptions import TurnEnder
from simulator.session.state import Session
from simulator.session.thread import Thread
from simulator.tools.catalog import mcp_server
from simulator.tools.results import without_middle
from simulator.tools.tool import Tool
from simulator.trace.entries import Context, HookWords, Ruling, Verdict


class ToolCall(Struct):
    session: Session
    thread: Thread
    scripted: Call
    tool: Tool
    id: str
    as_written: Json  # PostToolBatch shows this
    input: Json  # as hooks see it
    chain: list[Ruling] = []
    verdict: Verdict = "allowed"
    names_a_tool: bool = False  # that the session has
    ran: bool = False
    content: Any = ""  # of its result: text, or an MCP tool's blocks
    is_error: bool = False
    context: list[Context] = []  # what Claude is told beside the result
    ends_turn: bool = False
    turn_ender: TurnEnder | None = None  # it also skips the rest of the batch

    @property
    def path(self) -> Path:
        return Path(self.input[str(self.tool.path_key)])

    @property
    def path_as_written(self) -> str:
        """Hooks get an absolute path, but a response keeps the model's spelling (file-paths-reach-hooks-absolute)."""
        written = str(self.as_written[str(self.tool.path_key)])
        is_same = self.session.configuration.places.expand(written, self.thread.cwd) == self.path
        return written if is_same else str(self.path)

    @property
    def scripted_writes(self) -> dict[Path, object]:
        """Its `writes`, whose paths start at the worktree, or else at the workspace's root."""
        fixture, tree = self.session.fixture, self.thread.worktree or self.session.process.worktree
        start = tree.path if tree else fixture.workspace.root
        return {fixture.places.expand(name, start): content for name, content in self.scripted.writes.items()}

    async def fire(self, event: str, fields: Json, **circumstances: Any) -> Outcome:
        own = {"tool_name": self.tool.name, "tool_input": self.input, **fields}
        if server := mcp_server(self.tool.name):
            known = self.session.configuration.servers.get(server)
            own["mcp_server"] = {"name": server, "source": known.source if known else "user"}
        return await self.session.fire(event, own, self.thread, call_id=self.id, **circumstances)

    async def fire_for_managed(self, event: str, fields: Json, why: str) -> Outcome:
        """Managed hooks get some events that other hooks do not (managed-hooks-wrap-the-whole-call)."""
        if any(hook.source == "managed" and not hook.off for hook in self.session.dispatcher.candidates(event)):
            return await self.fire(event, fields, only_managed=f"only managed hooks get {event} {why}")
        return Outcome()

    async def fail(self, error: str) -> None:
        error = without_middle(error)
        self.content, self.is_error = error, True
        outcome = await self.fire("PostToolUseFailure", {"error": error, "is_interrupt": False, **self.timing})
        self.context += outcome.for_claude

    @property
    def timing(self) -> Json:
        """What every event after a call says of it."""
        return {"tool_use_id": self.id, "duration_ms": 1}

    def refuse(self, text: str, ruling: Ruling | None = None, verdict: Verdict = "denied") -> None:
        """A call that was asked about stays so, whatever the answer."""
        self.chain += [ruling] if ruling else []
        self.verdict = "asked" if self.verdict == "asked" else verdict
        self.content, self.is_error = text, True

    def remind(self, text: str, hook: str | None = None, words: HookWords | None = None) -> None:
        own = Context(text=text, form="reminder", hook=hook, words=words, agent_id=self.thread.id, call_id=self.id)
        self.context.append(own)

    def note(self, text: str) -> None:
        self.session.note(text, self.id)
