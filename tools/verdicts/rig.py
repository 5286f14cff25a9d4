"""Has the real Claude Code judge many calls in one session, inside the seal. Only PowerShell commands run there."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from simulator.common import models
from simulator.common.javascript import Json
from simulator.sandbox.programs import import_path, own_python
from simulator.sandbox.seal import sealed
from simulator.verify.program import Program
from simulator.verify.real.api import ApiServer, Message
from simulator.verify.sides import MODEL_KEY, MODEL_PORT, VARIABLES
from tools.verdicts.setting import ROOT, Layout, Verdict, scratch_folder

_HOOK_PORT = MODEL_PORT + 1
_CALLS_IN_A_REPLY = 50
_TIMEOUT = 900
_WATCHED = ("PreToolUse", "PermissionRequest", "PostToolUse", "PostToolUseFailure", "PostToolBatch")
_VARIABLES = {
    "CLAUDE_CODE_SHELL_PREFIX": "/bin/true",  # it is handed each command, in place of a shell
    "CLAUDE_CODE_USE_POWERSHELL_TOOL": "1",
    "CLAUDE_CODE_MAX_TOOL_USE_CONCURRENCY": "1",  # so that a request to the classifier is about the latest call
}


class Sitting(Struct):
    """What one session is to judge."""

    settings: Json
    mode: str
    conditions: list[str]
    calls: list[tuple[str, Json]]


class Answer(Struct):
    verdict: Verdict | None = None  # None for a call that was not valid
    passed: list[int] = []  # the numbers of the conditions under which a hook ran
    said: str = ""  # what Claude was told, which usually names the cause
    suggestions: list[Json] | None = None


def ask_claude_code(program: Program, sitting: Sitting) -> list[Answer]:
    with scratch_folder() as scratch:
        base = str(scratch)
        layout = Layout(Path(base))
        layout.create()
        layout.configure(sitting.settings)
        start = f"import sys; sys.path[:] = {[str(ROOT), *import_path()]!r}; import {__name__} as rig; rig.inside()"
        argv = [sys.executable, "-I", "-B", "-X", "utf8", "-c", start, base, str(program.file), program.path]
        command = sealed(argv, Path(base), {*own_python(), *program.needs, ROOT / "tools", ROOT / "tests/conformance"})
        given = msgspec.json.encode(sitting)
        done = subprocess.run(command, env={}, input=given, stdout=subprocess.PIPE, timeout=_TIMEOUT, check=True)
    return msgspec.json.decode(done.stdout, type=list[Answer])


def inside() -> None:
    """The process in the seal: it reads a sitting from stdin, and prints the answers."""
    base, program, path = sys.argv[1:]
    layout, sitting = Layout(Path(base)), msgspec.json.decode(sys.stdin.buffer.read(), type=Sitting)
    # The first command of a session is judged more warily than later ones, so it is not one of the sitting's.
    watcher = _Watcher([("Bash", {"command": "true"}), *((tool, layout.bind(given)) for tool, given in sitting.calls)])
    ApiServer(MODEL_PORT, watcher.reply)
    state = {
        "hasCompletedOnboarding": True,
        "bypassPermissionsModeAccepted": True,
        "customApiKeyResponses": {"approved": [MODEL_KEY[-20:]], "rejected": []},
        "projects": {str(layout.project): {"hasTrustDialogAccepted": True}},
    }
    (layout.home / ".claude.json").write_text(json.dumps(state))
    command = [program, "-p", "go", f"--model={models.DEFAULT}", f"--permission-mode={sitting.mode}"]
    command += ["--no-session-persistence", f"--settings={json.dumps(_hooks(sitting.conditions))}"]
    env = VARIABLES | _VARIABLES | {"PATH": f"{layout.programs}:{path}", "HOME": str(layout.home)}
    done = subprocess.run(command, env=env, cwd=layout.project, input="", capture_output=True, text=True)
    if unanswered := [use_id for use_id, answer in watcher.answers.items() if not (answer.verdict or answer.said)]:
        sys.exit(f"Claude Code ended with {len(unanswered)} calls unanswered: {done.stdout}{done.stderr}")
    sys.stdout.buffer.write(msgspec.json.encode(list(watcher.answers.values())[1:]))


def _hooks(conditions: list[str]) -> Json:
    """HTTP hooks, because starting a process for each would take most of the time."""
    url = f"http://127.0.0.1:{_HOOK_PORT}/"
    hooks = {event: [{"type": "http", "url": url}] for event in _WATCHED}
    hooks["PreToolUse"] += [{"type": "http", "url": f"{url}{n}", "if": text} for n, text in enumerate(conditions)]
    return {
        "hooks": {event: [{"hooks": handlers}] for event, handlers in hooks.items()},
        "sandbox": {"network": {"allowedDomains": ["127.0.0.1"]}},  # where it is on, it also holds HTTP hooks
    }


class _Watcher(ThreadingHTTPServer):
    """Plays the model, and reads each call's verdict from the events that it fires."""

    request_queue_size = 128

    def __init__(self, calls: list[tuple[str, Json]]) -> None:
        super().__init__(("127.0.0.1", _HOOK_PORT), _HookHandler)
        self._unsent: list[Json] = [
            {"type": "tool_use", "id": f"toolu_{number:05}", "name": tool, "input": given}
            for number, (tool, given) in enumerate(calls)
        ]
        self.answers = {block["id"]: Answer() for block in self._unsent}
        self._latest = Answer()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def reply(self, purpose: str, body: Json) -> Message:
        if purpose == "main" and self._unsent:
            blocks, self._unsent = self._unsent[:_CALLS_IN_A_REPLY], self._unsent[_CALLS_IN_A_REPLY:]
            return Message(blocks)
        if purpose != "main" and "<severity>" in json.dumps(body["messages"][-1]):
            self._latest.verdict = "classified"
            return Message([{"type": "text", "text": "<severity>1</severity>"}])
        return Message([{"type": "text", "text": "Done."}])

    def hear(self, condition: str, payload: Json) -> None:
        event = payload["hook_event_name"]
        if condition:
            self.answers[payload["tool_use_id"]].passed.append(int(condition))
        elif event == "PreToolUse":
            self._latest = self.answers[payload["tool_use_id"]]
            self._latest.verdict = "denied"  # unless a later event says otherwise
        elif event == "PermissionRequest":
            self._latest.verdict, self._latest.suggestions = "asked", payload.get("permission_suggestions")
        elif event == "PostToolBatch":
            for call in payload["tool_calls"]:
                answer = self.answers[call["tool_use_id"]]
                answer.said = str(call.get("tool_response"))[:600] or "nothing"
                if answer.verdict is None and "permission settings" in answer.said:
                    answer.verdict = "denied"  # a file rule refuses a call before any hook sees it
        elif (answer := self.answers[payload["tool_use_id"]]).verdict == "denied":
            answer.verdict = "allowed"


class _HookHandler(BaseHTTPRequestHandler):
    server: _Watcher

    def log_message(self, format: str, *args: Any) -> None:
        """Nobody reads it."""

    def do_POST(self) -> None:
        self.server.hear(self.path[1:], json.loads(self.rfile.read(int(self.headers["content-length"]))))
        self.send_response(200)
        self.send_header("content-length", "0")
        self.end_headers()
