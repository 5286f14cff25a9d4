"""The main conversation of a record, or a subagent's. It holds each thing back until all that belongs to it is in."""

from collections import deque
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.common.systems import relative
from simulator.common.wording import one_line
from simulator.sessions.record.call import BEFORE, CallOnRecord
from simulator.sessions.record.clues import Clue, Sighting
from simulator.sessions.record.events import RecordedEvent, Stage
from simulator.tools.catalog import describe_call
from simulator.trace import entries as e
from simulator.trace.trace import ScriptLine

Held = e.Entry | RecordedEvent | CallOnRecord
_ON_A_PROMPT = ("UserPromptSubmit", "UserPromptExpansion", "PreCompact")
# An event that is not awaited may come after its call, and a step of the turn may come with no call.
_WITHIN_A_CALL = {name for name, event in EVENTS.items() if event.by_a_tool and event.is_awaited and not event.loop}


class Outline(Struct):
    """The steps and calls of the record, as a scenario's script would list them."""

    lines: list[ScriptLine] = []
    origins: dict[str, str] = {}  # by path: the id of the call, or of the line with which the step begins


class RecordedThread:
    def __init__(
        self, stage: Stage, outline: Outline, claim: Callable[[CallOnRecord], None], common: Json, path: str = ""
    ) -> None:
        """`claim` gives a call its logged runs. `common` is what every payload holds. `path` is of the Agent call."""
        self.common, self.agent_id = common, common.get("agent_id")
        self.latest: Literal["prompt", "text", "calls", "results", "stop"] = "stop"
        self.latest_time = 0.0
        self.message_id: object = None
        self.last_text = ""
        self.has_ended = False
        self._stage, self._outline, self._claim = stage, outline, claim
        self._prefix, self._depth = f"{path}.steps." if path else "steps.", path.count(".tools.")
        self._steps = self._calls = 0
        self._call_id: str | None = None  # of the latest
        self._held: deque[Held] = deque()
        self._open: dict[str, RecordedEvent] = {}  # that more clues may come for
        self._closed: deque[RecordedEvent] = deque(maxlen=12)  # the latest first
        self._unsent: list[e.Added] = []
        self._was_sent_back = False

    def hold(self, item: Held) -> None:
        if isinstance(item, e.Reply) and not self._held:
            self._stage.emit(item)
        else:
            self._held.append(item)

    def hold_once(self, item: RecordedEvent | CallOnRecord) -> None:
        """It may have been published already, and then has more to say."""
        if item not in reversed(self._held):
            self.hold(item)

    def event(self, label: str, time: float, **fields: object) -> RecordedEvent:
        """The firing of this event that is under way, or a new one."""
        name = label.partition(":")[0]
        if name not in self._open:
            own = {"stop_hook_active": self._was_sent_back} if name in ("Stop", "SubagentStop") else {}
            call_id = self._call_id if name in _WITHIN_A_CALL and self.latest in ("calls", "results") else None
            self._open[name] = RecordedEvent(label, time, self._stage, self.common | own, call_id)
        event = self._open[name]
        event.payload, event.is_only_logged = event.payload | fields, False
        self.hold_once(event)
        return event

    def begin_session(self, source: str, time: float) -> None:
        """The log may have said already how it began, and knows better."""
        started = self._open.get("SessionStart")
        if started and source != "startup" and started.label != f"SessionStart:{source}":
            self.close("SessionStart")
        self.event(f"SessionStart:{source}", time)

    def add(self, clue: Clue, time: float) -> None:
        event = self._open.get(clue.event)
        is_known = event and event.has_logged(clue)
        if not is_known and (earlier := next((each for each in self._closed if each.has_logged(clue)), None)):
            self.close(clue.event)  # the log was ahead of the transcript, as it is for someone who is watching
            self._open[clue.event] = earlier
        elif event and not event.runs and ":" in clue.label:  # what it was about had only been assumed
            event.label = clue.label
        elif event and event.is_followed_by(clue):
            self.close(clue.event)
        is_logged = isinstance(clue, Sighting) and clue.witnesses == ["debug log"]
        is_only_logged = is_logged and (clue.event not in self._open or self._open[clue.event].is_only_logged)
        event = self.event(clue.label, time)
        event.is_only_logged = is_only_logged
        event.add(clue)

    def close(self, name: str) -> None:
        """No more clues are to come for this firing."""
        if event := self._open.pop(name, None):
            self._closed.appendleft(event)
            self.hold_once(event)

    def begin_prompt(self, text: str, origin: e.Origin, line_id: str, time: float) -> None:
        """The line of a prompt that was blocked, or of a command, is written after its hooks have been logged."""
        names = [name for name in _ON_A_PROMPT if name in self._open and self._open[name].is_only_logged]
        early = [self._open.pop(name) for name in names]
        self._held = deque(item for item in self._held if item not in early)
        self.end_turn(time)
        self.begin_step(text, line_id)
        self._stage.emit(e.Prompt(text=text, origin=origin, agent_id=self.agent_id))
        self._open |= {event.event.name: event for event in early}
        self._held.extend(early)
        self.latest, self._was_sent_back = "prompt", False

    def begin_step(self, text: str, line_id: str) -> None:
        path = f"{self._prefix}{self._steps}"
        self._steps, self._calls, text = self._steps + 1, 0, one_line(text, 200)
        self._outline.origins[path] = line_id
        if text:
            self._outline.lines.append(ScriptLine(path, 0, text, self._depth))
        self._stage.emit(e.StepBegan(path=path, text=text, agent_id=self.agent_id))

    def begin_reply(self, text: str, line_id: str) -> None:
        self.release()
        self._stage.emit(
            e.Request(agent=self.common.get("agent_type"), added=tuple(self._unsent), agent_id=self.agent_id)
        )
        self._unsent = []
        self.begin_step(text, line_id)

    def add_call(self, call: CallOnRecord) -> None:
        call.path = f"{self._prefix}{self._steps - 1}.tools.{self._calls}"
        self._calls, self._call_id = self._calls + 1, call.id
        self._outline.origins[call.path] = call.id
        self.hold(call)

    def begin_call(self, call: CallOnRecord) -> None:
        if call.has_begun:
            return
        call.has_begun = True
        text = relative(describe_call(call.tool, call.input), self.common.get("cwd"))
        self._outline.lines.append(ScriptLine(call.path, 0, text, self._depth))
        self._stage.emit(
            e.CallBegan(
                path=call.path, tool=call.tool, input=call.input, text=text, agent_id=self.agent_id, call_id=call.id
            )
        )

    def end_turn(self, time: float) -> None:
        if self.latest == "text":
            self.event("SubagentStop" if self.agent_id else "Stop", time, last_assistant_message=self.last_text)
            self.latest = "stop"
        self.release()

    def release(self) -> None:
        """Publishes all that is held: the conversation has moved on."""
        for name in list(self._open):
            self.close(name)
        while self._held:
            self._publish(self._held.popleft(), is_over=True)

    def show(self, until: CallOnRecord | None = None) -> None:
        """Publishes what is known so far. A call that is under way stays held, and so do those that wait behind it."""
        waiting: deque[Held] = deque()
        while self._held:
            item = self._held.popleft()
            if self._awaits_its_summary(item):
                waiting += [item, *self._held]
                break
            if isinstance(item, CallOnRecord) and not item.has_a_result:
                if not waiting or item is until or item.has_begun:
                    self.begin_call(item)
                    self._claim(item)
                    item.publish_events(*BEFORE, is_over=False)
                waiting.append(item)
            else:
                self._publish(item, is_over=item not in self._open.values())
        self._held = waiting

    def _awaits_its_summary(self, item: Held) -> bool:
        """Only that names the hook which blocked a stop, and it is written just after the block."""
        return isinstance(item, RecordedEvent) and item is self._open.get("Stop") and not item.is_only_logged

    def tell(self, entries: list[e.Context]) -> None:
        for entry in entries:
            self._unsent.append(e.Added(entry.text))
            self._stage.emit(entry)

    def _publish(self, item: Held, is_over: bool) -> None:
        if isinstance(item, RecordedEvent):
            self.tell(item.publish(is_over))
            self._was_sent_back |= item.event.name in ("Stop", "SubagentStop") and item.outcome.blocked
        elif isinstance(item, CallOnRecord):
            self.begin_call(item)
            self._claim(item)
            if end := item.publish():
                self._unsent.append(e.Added(end.text, end.is_error))
                self._stage.emit(end)
            self.tell(item.told)
            item.told = []
        elif isinstance(item, e.Context):
            self.tell([item])
        else:
            self._stage.emit(item)
