"""The scripted model: it gives the scenario's replies, and notes what each request tells it."""

import json
import threading
from collections import deque
from collections.abc import Iterable

from msgspec import Struct, field

from simulator.common.javascript import Json
from simulator.configuration.definitions import DEFAULT_AGENT
from simulator.scenario.parts import Interruption
from simulator.scenario.steps import DEFAULT_SUMMARY, Call, Elicit, Step
from simulator.session.turn import split_command
from simulator.tools.results import blocks_text
from simulator.verify.real.api import Message
from simulator.verify.real.launch import RealLaunch
from simulator.verify.real.progress import StepLog
from simulator.verify.real.side_effects import SideEffects
from simulator.verify.tap import Tap

_OUT_OF_SCRIPT = "Done."


class ScriptedThread(Struct):
    agent: str | None
    replies: deque[Step] = field(default_factory=deque)
    unanswered: list[Json] = []  # what a failed request held, which the next one repeats
    # A subagent waits here, so that one in the background runs after the turn that launched it, as in the engine.
    gate: threading.Event = field(default_factory=threading.Event)
    is_waiting: bool = False


class ScriptedModel:
    def __init__(self, launch: RealLaunch, side_effects: SideEffects, progress: StepLog, tap: Tap) -> None:
        scenario, definitions, log = launch.scenario, launch.configuration.definitions, launch.logs / "requests.jsonl"
        self.calls: dict[str, Call] = {}  # by tool_use_id
        self.requests: list[Json] = []
        self.subagents: dict[str, ScriptedThread] = {}  # by the tool_use_id that launched each
        self.interrupted_replies: deque[Interruption] = deque()  # Claude Code is waiting for each, in vain
        self._verdicts, self._side_effects, self._log = list(scenario.verdicts), side_effects, log
        self._main, self._definitions, self._tap = ScriptedThread(None), definitions, tap
        self._progress = progress
        self._holds_forks = scenario.session.mode == "interactive"  # only there are they in the background
        self._openings: dict[str, ScriptedThread] = {}  # of forked skills
        self._forked: ScriptedThread | None = None  # until its first request
        self._summary = DEFAULT_SUMMARY
        self._unread_summary: str | None = None  # it is new, though it may stand before replies that were kept
        self._failing: str | None = None  # an API error holds for the turn, through the client's retries
        self._lock = threading.Lock()

    def begin_turn(self, step: Step, replies: Iterable[Step]) -> None:
        self._main.replies, self._failing, self._summary = deque(replies), None, step.summary
        self._fork(split_command(step.user or "")[0], self._main.replies, f"typed {len(self.subagents)}")

    def _fork(self, name: str, replies: deque[Step], key: str) -> None:
        self._forked = None
        if (skill := self._definitions.skill(name.strip().removeprefix("/"))) and skill.forks:
            agent = self._definitions.runner_of(skill) or DEFAULT_AGENT
            self._forked = self.subagents[key] = ScriptedThread(agent, replies)
            if not self._holds_forks:
                self._forked.gate.set()

    def held_subagent(self) -> ScriptedThread | None:
        """The first that waits at its gate."""
        return next((one for one in list(self.subagents.values()) if one.is_waiting and not one.gate.is_set()), None)

    def form_in(self, text: str) -> Elicit | None:
        """The latest request of an MCP server's that this text quotes."""
        forms = (call.elicit for call in reversed(list(self.calls.values())) if call.elicit)
        return next((form for form in forms if " ".join(form.message.split()) in " ".join(text.split())), None)

    def answer(self, purpose: str, body: Json) -> Message:
        tools = {tool["name"] for tool in body.get("tools", [])}
        subagent = self._subagent_of(body) if purpose == "subagent" and "StructuredOutput" not in tools else None
        if subagent:
            subagent.is_waiting = True
            subagent.gate.wait()
        with self._lock:
            with self._log.open("a") as log:
                print(json.dumps({"purpose": purpose, **body}), file=log)
            if purpose == "compaction":
                self._unread_summary = self._summary
                return _saying(f"<summary>{self._summary}</summary>")
            if "StructuredOutput" in tools:  # an agent hook
                return Message(
                    [_tool_use(f"toolu_verdict{len(self.requests)}", "StructuredOutput", self._verdict(body))]
                )
            if '"ok"' in json.dumps(body.get("output_config", {})):  # a prompt hook
                return _saying(json.dumps(self._verdict(body)))
            if purpose == "subagent":
                return self._reply(subagent or ScriptedThread("unscripted"), body)
            if purpose == "main":
                return Message(error=self._failing) if self._failing else self._reply(self._main, body)
            if "<severity>" in blocks_text(body["messages"][-1]["content"]):
                return _saying(self._severity(body))
            return _saying("n/a")

    def _subagent_of(self, body: Json) -> ScriptedThread | None:
        opening = blocks_text(body["messages"][0]["content"])
        launches = reversed(list(self.calls.items()))
        tasks = {use_id: str(call.input.get("prompt")) for use_id, call in launches if call.tool == "Agent"}
        fitting = [use_id for use_id, task in tasks.items() if task in opening]
        if self._forked and not any(message["role"] == "assistant" for message in body["messages"]):
            self._openings[opening], self._forked = self._forked, None
        by_task = self.subagents[max(fitting, key=lambda use_id: len(tasks[use_id]))] if fitting else None
        return self._openings.get(opening, by_task)

    def _reply(self, conversation: ScriptedThread, body: Json) -> Message:
        self._side_effects.end(conversation.agent)
        added = _since_last_reply(body["messages"])
        if conversation is self._main and (summary := self._unread_summary):
            self._unread_summary = None
            if summary in blocks_text(body["messages"][0]["content"]) and not any(summary in i["text"] for i in added):
                added.insert(0, {"text": summary})
        step = conversation.replies.popleft() if conversation.replies else Step(claude=_OUT_OF_SCRIPT)
        place = {"after": self._tap.count(), "calls": [call.place.path for call in step.tools]}
        self.requests.append({"agent": conversation.agent, "added": _without(added, conversation.unanswered), **place})
        self._progress.begin(step, self.requests[-1]["added"])
        conversation.unanswered = added if step.api_error or step.interrupt else []
        if step.interrupt:
            self.interrupted_replies.append(step.interrupt)
            return Message(never_comes=True)
        if step.api_error:
            self._failing = step.api_error if conversation is self._main else self._failing
            return Message(error=step.api_error)
        self._side_effects.begin(conversation.agent, step.tools)
        blocks = _saying(step.claude).blocks if step.claude else []
        return Message(blocks + [self._use(call, conversation) for call in step.tools], step.context_tokens)

    def _use(self, call: Call, conversation: ScriptedThread) -> Json:
        use_id = f"toolu_{len(self.calls) + 1:06}"
        self.calls[use_id] = call
        if call.tool == "Agent":
            named = str(call.input.get("subagent_type", DEFAULT_AGENT))
            subagent = ScriptedThread(self._definitions.agent_type(named) or named, deque(call.steps))
            self._forked = None
            self.subagents[use_id] = subagent
            if conversation is not self._main:
                subagent.gate.set()
        elif call.tool == "Skill":
            self._fork(str(call.input.get("skill")), deque(call.steps), use_id)
        return _tool_use(use_id, call.tool, call.input)

    def _verdict(self, body: Json) -> Json:
        asked = _whole_text(body)
        for verdict in self._verdicts:
            if verdict.match in asked:
                self._verdicts.remove(verdict)
                return {"ok": verdict.ok, "reason": verdict.reason} | (
                    {"impossible": True} if verdict.impossible else {}
                )
        return {"ok": True, "reason": ""}

    def _severity(self, body: Json) -> str:
        """Auto mode's classifier judges the call that comes last in the transcript that it is sent."""
        asked = _whole_text(body)

        def position(call: Call) -> int:
            first = str(next(iter(call.input.values()), ""))
            return max(asked.rfind(first), asked.rfind(json.dumps(first)[1:-1]))

        judged = max(reversed(self.calls.values()), key=position, default=None)
        if judged and judged.classifier:
            return f"<severity>95</severity><category>{judged.classifier}</category>"
        return "<severity>1</severity>"


def _saying(text: str) -> Message:
    return Message([{"type": "text", "text": text}])


def _tool_use(use_id: str, name: str, given: Json) -> Json:
    return {"type": "tool_use", "id": use_id, "name": name, "input": given}


def _whole_text(body: Json) -> str:
    return "\n".join(blocks_text(message["content"]) for message in body["messages"])


def _since_last_reply(messages: list[Json]) -> list[Json]:
    last = max((index for index, message in enumerate(messages) if message["role"] == "assistant"), default=-1)
    added: list[Json] = []
    for content in (message["content"] for message in messages[last + 1 :]):
        for block in _saying(content).blocks if isinstance(content, str) else content:
            if block["type"] == "tool_result":
                added.append({"text": blocks_text(block.get("content") or ""), "is_error": bool(block.get("is_error"))})
            elif block["type"] == "text":
                added.append({"text": block["text"]})
    return added


def _without(added: list[Json], repeated: list[Json]) -> list[Json]:
    left = [dict(item) for item in added]
    for old in repeated:
        text = old["text"].strip()
        if item := next((item for item in left if item.keys() == old.keys() and text in item["text"]), None):
            item["text"] = item["text"].replace(text, "", 1)
            if "is_error" in item or not item["text"].strip():
                left.remove(item)
    return left
