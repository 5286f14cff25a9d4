"""Works `claude -p` over stream-json, one turn at a time."""

import json
import subprocess
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from simulator.common.javascript import Json
from simulator.scenario.parts import Interruption
from simulator.scenario.steps import HOST_REFUSAL, Call, Step
from simulator.verify.real import processes
from simulator.verify.real.launch import RealLaunch
from simulator.verify.real.model import ScriptedModel

_FLAGS = ("-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose", "--include-hook-events")
_QUIET = 0.2  # for events that Claude Code does not wait for
_OWN_TURN_STARTS_WITHIN = 10
_BACKGROUND_COMMAND_ENDS_WITHIN = 10


class PrintMode:
    def __init__(self, launch: RealLaunch, model: ScriptedModel) -> None:
        self._launch, self._model = launch, model
        self._process: subprocess.Popen[str] | None = None
        self._output: SimpleQueue[Json | None] = SimpleQueue()
        self._is_open = self._is_busy = False
        self._in_background: dict[str, str] = {}  # tool_use_ids, by the task's id
        self._withdrawn: set[str] = set()  # requests for permission that a hook has answered

    def start(self, restart: str, has_replies: bool) -> None:
        launch = self._launch
        with (launch.logs / "stderr.txt").open("a") as stderr:
            self._process = subprocess.Popen(
                [*launch.command(restart), *_FLAGS],
                env=launch.env,
                cwd=launch.cwd,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                encoding="utf-8",
            )
        threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        self._is_open, self._is_busy, self._in_background = True, False, {}
        if has_replies:  # they belong to a turn that a hook starts
            self._await_own_turn()
            self._settle()

    def type_in(self, step: Step) -> None:
        self._send({"type": "user", "message": {"role": "user", "content": step.user}})
        self._is_busy = True
        self._settle()

    def switch_mode(self, mode: str) -> None:
        request = {"subtype": "set_permission_mode", "mode": mode}
        self._send({"type": "control_request", "request_id": "mode", "request": request})
        while self._is_open and self._hear(None) != "control_response":
            pass

    def wait(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while self._is_open and (left := end - time.monotonic()) > 0:
            self._hear(left)
        self._settle()

    def interrupt(self, how: Interruption) -> None:
        if how == "esc":  # as the Agent SDK's interrupt() does
            self._send({"type": "control_request", "request_id": "esc", "request": {"subtype": "interrupt"}})
        else:
            processes.terminate(self._launch)

    def leave(self) -> None:
        if self._process and self._process.stdin:
            with suppress(BrokenPipeError):
                self._process.stdin.close()
            while self._is_open:
                self._hear(None)
            self._process.wait()

    def last_words(self) -> str:
        return (self._launch.logs / "stderr.txt").read_text(errors="replace")

    def _settle(self) -> None:
        """Waits out the turn, then what it left in the background and the turns that their reports start."""
        while True:
            while self._is_open and (self._hear(None if self._is_busy else _QUIET) or self._is_busy):
                pass
            if not (self._is_open and self._in_background):
                return
            task, use_id = next(iter(self._in_background.items()))
            subagent = self._model.subagents.get(use_id)
            if subagent:
                subagent.gate.set()
            patience = None if subagent else _BACKGROUND_COMMAND_ENDS_WITHIN
            while self._is_open and task in self._in_background and self._hear(patience):
                pass
            if self._in_background.pop(task, None) is None:
                self._await_own_turn()

    def _await_own_turn(self) -> None:
        while self._is_open and not self._is_busy and self._hear(_OWN_TURN_STARTS_WITHIN) not in (None, "result"):
            pass

    def _hear(self, timeout: float | None) -> str | None:
        """Acts on the next line of output, and gives back its type."""
        try:
            line = self._output.get(timeout=timeout)
        except Empty:
            return None
        if line is None:
            self._is_open = self._is_busy = False
            return None
        kind, subtype = str(line.get("type")), line.get("subtype")
        self._is_busy = kind != "result" and (self._is_busy or subtype == "init")
        if kind == "control_cancel_request":
            self._withdrawn.add(line["request_id"])
        elif kind == "control_request" and line["request"]["subtype"] == "can_use_tool":
            self._give_permission(line)
        elif kind == "control_request":
            self._fill_in(line)
        elif subtype == "task_started" and line.get("is_backgrounded"):
            self._in_background[line["task_id"]] = line.get("tool_use_id", "")
        elif subtype == "task_started" and (subagent := self._model.subagents.get(line.get("tool_use_id", ""))):
            subagent.gate.set()
        elif subtype == "task_notification":
            self._in_background.pop(line["task_id"], None)
        return kind

    def _fill_in(self, question: Json) -> None:
        form = self._model.form_in(question["request"].get("message", ""))
        answer: Json = {"action": form.action if form else "cancel"}
        if form and form.content is not None:
            answer["content"] = form.content
        self._respond(question, answer)

    def _give_permission(self, question: Json) -> None:
        """As the permission host. Like the person, it does not answer while a hook might."""
        request, asked_at = question["request"], time.monotonic()
        call = self._model.calls[request["tool_use_id"]]
        while self._is_open and question["request_id"] not in self._withdrawn:
            is_quiet = self._hear(_QUIET * 2) is None and not processes.is_running_a_program(self._launch)
            if is_quiet and time.monotonic() - asked_at >= call.wait:
                return self._respond(question, _permission_for(call, request))
        return None

    def _respond(self, question: Json, answer: Json) -> None:
        response = {"subtype": "success", "request_id": question["request_id"], "response": answer}
        self._send({"type": "control_response", "response": response})

    def _send(self, message: Json) -> None:
        assert self._process and self._process.stdin
        with suppress(BrokenPipeError, ValueError):  # a hook can keep the session from starting
            print(json.dumps(message), file=self._process.stdin, flush=True)

    def _read(self, stdout: IO[str]) -> None:
        with (self._launch.logs / "stream.jsonl").open("a", buffering=1) as log:
            for line in stdout:
                log.write(line)
                with suppress(ValueError):
                    self._output.put(json.loads(line))
        self._output.put(None)


def _permission_for(call: Call, request: Json) -> Json:
    if call.answer == "deny":
        return {"behavior": "deny", "message": HOST_REFUSAL}
    answer = {"behavior": "allow", "updatedInput": request["input"]}
    if call.tool == "AskUserQuestion":
        picked = {one["question"]: call.output or one["options"][0]["label"] for one in request["input"]["questions"]}
        answer["updatedInput"] = request["input"] | {"answers": picked}
    if call.answer == "always":
        answer["updatedPermissions"] = request.get("permission_suggestions", [])
    return answer
