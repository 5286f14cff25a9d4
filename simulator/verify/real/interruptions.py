"""Presses Esc, or ends the process, at the moments that the script names."""

import re
import threading
import time
from collections.abc import Callable
from pathlib import Path

from simulator.scenario.parts import Interruption
from simulator.scenario.steps import Call
from simulator.verify.real.model import ScriptedModel
from simulator.verify.sides import Unplayable

_UNDER_WAY = 1  # seconds after which a tool that has started is surely at work


class Interruptions:
    def __init__(self, model: ScriptedModel, debug_log: Path, interrupt: Callable[[Interruption], None]) -> None:
        self._model, self._debug_log, self._interrupt = model, debug_log, interrupt
        self._started: set[str] = set()
        self._too_quick: list[Call] = []
        threading.Thread(target=self._watch, daemon=True).start()

    def confirm(self) -> None:
        """Once the session is over."""
        missed = [call for use_id, call in self._awaited() if self._has_logged("start", use_id)]
        for call in self._too_quick + missed:
            advice = "Script one that lasts, such as `sleep 60`"
            raise Unplayable(f"line {call.place.line}: the call was over before it could be interrupted. {advice}")

    def _watch(self) -> None:
        while True:
            time.sleep(0.05)
            if self._model.interrupted_replies:
                self._interrupt(self._model.interrupted_replies.popleft())
            for use_id, call in self._awaited():
                if call.interrupt and self._has_logged("start", use_id):
                    time.sleep(_UNDER_WAY)
                    self._started.add(use_id)
                    if self._has_logged("end", use_id):
                        self._too_quick.append(call)
                    else:
                        self._interrupt(call.interrupt)

    def _awaited(self) -> list[tuple[str, Call]]:
        calls = list(self._model.calls.items())
        return [(use_id, call) for use_id, call in calls if call.interrupt and use_id not in self._started]

    def _has_logged(self, moment: str, use_id: str) -> bool:
        line = rf"tool_dispatch_{moment} tool=\S+ toolUseId={use_id}"
        return bool(re.search(line.encode(), self._debug_log.read_bytes()))
