"""One recorded call as a scenario that expects what happened then."""

from typing import get_args

from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.common.modes import Mode
from simulator.common.wording import one_line
from simulator.scenario.save import to_yaml
from simulator.sessions.calls import RecordedCall
from simulator.sessions.texts import path_mover, rewritten
from simulator.trace import entries as e
from simulator.trace.index import Index

MAX_OUTPUT = 2000


def call_as_test(index: Index, at: int) -> tuple[str, str]:
    """A name and the YAML for the call that this entry is part of, masked. Raises InputError."""
    call = index.call_at(at)
    if not (call and call.end):
        raise InputError("Move to a call that has a result, or to one of its rows.")
    began, ended = call.start, call.end
    recorded = RecordedCall.of({"name": began.tool, "input": began.input})
    if ended.ran:
        output = index.trace.secrets.mask(ended.text)[:MAX_OUTPUT]
        recorded.take_result({"content": output, "is_error": ended.is_error}, {})
    refused_by_the_person = {"answer": "deny"} if ended.chain[-1].by == "person" and not ended.ran else {}
    written = recorded.written | refused_by_the_person | {"expect": _expectation(ended, index)}
    status, prompt = index.latest(e.Status, at), index.latest(e.Prompt, at)
    session = {"mode": "print"} if index.trace.mode == "print" else {}
    is_named = status and status.permission_mode in get_args(Mode)
    session["permission_mode"] = status.permission_mode if status and is_named else "default"
    typed = prompt.text if prompt and prompt.origin == "person" and not prompt.text.startswith(("/", "!")) else "Go on"
    data: Json = {"name": began.text, "description": f"From a real session. {ended.summary}.", "session": session}
    data["steps"] = [{"user": typed}, {"tools": [written]}]
    move, mask = path_mover(index.trace.workspace), index.trace.secrets.mask
    data = rewritten({key: value for key, value in data.items() if value}, lambda text: move(mask(text)))
    data["name"], data["steps"][0]["user"] = one_line(data["name"], 70), one_line(data["steps"][0]["user"], 200)
    return data["name"], to_yaml(data)


def _expectation(ended: e.CallEnded, index: Index) -> object:
    decider = ended.chain[-1]
    if decider.by == "unknown":  # it ran, with or without a prompt
        return ["allowed", "asked"]
    if ended.verdict == "skipped":
        raise InputError("This call was never tried, so there is nothing to expect of it.")
    hook = index.hooks.get(decider.hook or "")
    if hook is None or hook.source == "record":  # it is unnamed, or not in today's settings
        return ended.verdict
    return {"outcome": ended.verdict, "by": hook.name_in_a_test}
