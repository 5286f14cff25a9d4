"""Which conversation each line of a record belongs to, and the beginnings and ends of subagents."""

from pathlib import Path

from simulator.common.javascript import Json
from simulator.configuration.definitions import DEFAULT_AGENT
from simulator.configuration.document import as_object, read_object
from simulator.sessions.lines import content_of, string, text_of
from simulator.sessions.record.call import CallOnRecord, LoggedRuns
from simulator.sessions.record.clues import Sighting
from simulator.sessions.record.events import Stage
from simulator.sessions.record.thread import Outline, RecordedThread
from simulator.sessions.subagents import agent_of
from simulator.trace import entries as e

_LAUNCHERS = ("Agent", "Skill")
# Where the log does not say whose a run is, it is of the thread whose latest line was of this kind.
_FOLLOWS = {"SubagentStart": "prompt", "SubagentStop": "text", "TeammateIdle": "text", "PostToolBatch": "results"}


class Threads:
    def __init__(self, stage: Stage, logged: LoggedRuns) -> None:
        self.outline = Outline()
        self.main = RecordedThread(stage, self.outline, self._claim, {})
        self.calls: dict[str, CallOnRecord] = {}
        self._stage, self._logged = stage, logged
        self._under_way: list[CallOnRecord] = []
        self._agents: dict[str, RecordedThread] = {}
        self._launched_by: dict[str, RecordedThread] = {}  # by the id of the call
        self._reported: set[str] = set()
        self._of_line: dict[str, RecordedThread] = {}  # for subagents whose lines stand among the rest

    def running(self) -> list[RecordedThread]:
        """The subagents first."""
        return [*(thread for thread in reversed(self._agents.values()) if not thread.has_ended), self.main]

    def owner_of(self, call: CallOnRecord) -> RecordedThread:
        return self._agents[call.agent_id] if call.agent_id else self.main

    def add_call(self, thread: RecordedThread, call: CallOnRecord) -> None:
        self.calls[call.id] = call
        self._under_way.append(call)
        thread.add_call(call)

    def awaited_by(self, file: Path) -> str:
        """The id of the call that started this subagent, if that call's line is still to come."""
        if agent_of(file) in self._agents:
            return ""
        call_id = string(read_object(file.with_suffix(".meta.json")).get("toolUseId"))
        return "" if call_id in self.calls else call_id

    def of_file(self, file: Path, line: Json, time: float) -> RecordedThread:
        agent = agent_of(file)
        if agent not in self._agents:
            about = read_object(file.with_suffix(".meta.json"))
            self._begin(agent, self.calls.get(string(about.get("toolUseId"))), about, line, time)
        return self._agents[agent]

    def of_progress(self, line: Json, inner: Json, time: float) -> RecordedThread:
        call_id = string(line.get("parentToolUseID"))
        agent = string(as_object(line.get("data")).get("agentId")) or f"of-{call_id}"
        if agent in self._agents:
            return self._agents[agent]
        return self._launched_by.get(call_id) or self._begin(agent, self.calls.get(call_id), {}, inner, time)

    def of_sidechain(self, line: Json, time: float) -> RecordedThread:
        own, agent = string(line.get("uuid")), string(line.get("agentId"))
        thread = self._agents.get(agent) or self._of_line.get(string(line.get("parentUuid")))
        self._of_line[own] = thread or self._begin(agent or f"of-{own}", None, {}, line, time)
        return self._of_line[own]

    def of_logged(self, run: Sighting) -> RecordedThread:
        threads = self.running() if run.event == "PostToolBatch" else self.running()[:-1]
        fitting = [thread for thread in threads if thread.latest == _FOLLOWS.get(run.event)]
        return max(fitting, key=lambda thread: thread.latest_time, default=self.main)

    def end_subagent_of(self, call_id: str, time: float) -> None:
        if thread := self._launched_by.get(call_id):
            self.end(thread, time)

    def end(self, thread: RecordedThread, time: float) -> None:
        thread.end_turn(time)
        thread.has_ended = True
        if thread.agent_id and thread.agent_id not in self._reported:  # one that is resumed ends again
            self._reported.add(thread.agent_id)
            self._stage.emit(e.AgentEnded(report=thread.last_text, agent_id=thread.agent_id))

    def _begin(self, agent: str, call: CallOnRecord | None, about: Json, first: Json, time: float) -> RecordedThread:
        call = call or self._launcher_of(text_of(content_of(first)))
        given = call.input if call else {}
        if call:
            self.owner_of(call).show(until=call)
        kind = string(about.get("agentType")) or string(given.get("subagent_type")) or DEFAULT_AGENT
        common = self.main.common | {"agent_id": agent, "agent_type": kind}
        is_first = call is not None and not call.has_a_subagent
        path = call.path if call and is_first else f"steps.{agent}.tools.0"
        thread = self._agents[agent] = RecordedThread(self._stage, self.outline, self._claim, common, path)
        if call and is_first:
            call.has_a_subagent, self._launched_by[call.id] = True, thread
        description = string(about.get("description")) or string(given.get("description"))
        background = about.get("requestShape") == "background" or given.get("run_in_background") is True
        call_id = call.id if call else None
        self._stage.emit(
            e.AgentBegan(agent=kind, description=description, background=background, agent_id=agent, call_id=call_id)
        )
        thread.event(f"SubagentStart:{kind}", time)
        thread.latest, thread.latest_time = "prompt", time
        return thread

    def _launcher_of(self, prompt: str) -> CallOnRecord | None:
        """Older releases do not say which call started a subagent, but its first line is that call's prompt."""
        calls = [call for call in self.calls.values() if call.tool in _LAUNCHERS and not call.has_a_subagent]
        by_prompt = (call for call in reversed(calls) if call.input.get("prompt") == prompt)
        forks = (call for call in reversed(calls) if call.tool == "Skill" and not call.has_a_result)
        return next(by_prompt, None) or next(forks, None)

    def _claim(self, call: CallOnRecord) -> None:
        self._under_way = [each for each in self._under_way if not each.is_published][-100:]
        self._logged.claim(call, self._under_way)
