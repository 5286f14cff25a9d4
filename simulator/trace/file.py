"""A trace as JSON: printed, saved, and opened again."""

import json
import os
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, from_json, to_json

from simulator.errors import InputError
from simulator.javascript import as_text
from simulator.trace import entries as e
from simulator.trace.secrets import Secrets, texts_in
from simulator.trace.trace import FORMAT, Trace

MAX_BYTES = 1_000_000_000
_SUPPLIED = "supplied"  # lists what looks like a token, but came from the scenario


def dump_trace(trace: Trace, masked: bool = True) -> bytes:
    """ASCII only, so that no control character of a hook's reaches a terminal that this is printed to."""
    text = _as_json(trace)
    if masked and trace.secrets.may_be_in(text):
        text = _as_json(trace.secrets.masked(trace))
    if spared := trace.secrets.spared_in(text):
        text = f'{text[:-1]},"{_SUPPLIED}":{json.dumps(spared)}}}'
    return text.replace("\x7f", "\\u007f").encode() + b"\n"


def _as_json(trace: Trace) -> str:
    try:
        return to_json(trace, ensure_ascii=True, inf_nan_mode="null").decode()
    except (PydanticSerializationError, UnicodeEncodeError):  # a file name or a variable that is not UTF-8
        plain = json.loads(json.dumps(asdict(trace), ensure_ascii=False).encode(errors="replace"))
        return to_json(plain, ensure_ascii=True, inf_nan_mode="null").decode()


def is_trace(file: Path) -> bool:
    """Tells a saved trace from a scenario, which may be JSON too. A tool may have sorted its keys."""
    try:
        with file.open("rb") as stream:
            head = stream.read(2000)
        value = from_json(head.decode(json.detect_encoding(head), "ignore"), allow_partial=True)
    except (OSError, ValueError):
        return False
    return isinstance(value, dict) and not value.keys().isdisjoint(("hooksim", "claude_code", "entries"))


def load_trace(file: Path) -> Trace:
    """It knows what secrets can be told from the trace and this environment, in case it was saved unmasked."""
    value = _read(file)
    if not isinstance(value, dict) or "entries" not in value:
        raise InputError("this is not a trace; save one with `hooksim run SCENARIO --save FILE`", file)
    if (stated := value.get("format")) != FORMAT:
        advice = "; a newer release may" * (isinstance(stated, int) and stated > FORMAT)
        raise InputError(f"this hooksim reads traces of format {FORMAT}, not {str(stated)[:20]}{advice}", file)
    trace = _validated(value, file)
    if fault := _inconsistency(trace):
        raise InputError(f"this trace is damaged at {fault}", file)
    trace.secrets = _secrets_of(trace, list(texts_in(value.get(_SUPPLIED))))
    return trace


def _read(file: Path) -> Any:
    try:
        with file.open("rb") as stream:
            data = b"" if file.stat().st_size > MAX_BYTES else stream.read(MAX_BYTES + 1)
        if max(file.stat().st_size, len(data)) > MAX_BYTES:
            raise InputError(f"a trace may be at most {MAX_BYTES // 10**6:,} MB", file)
        text = data.decode(json.detect_encoding(data))
        if not text.lstrip().startswith("{"):
            return None
        return from_json(text, allow_inf_nan=False)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file) from None
    except UnicodeDecodeError:
        return None
    except (ValueError, TypeError) as error:
        if "trailing characters" in str(error):
            raise InputError("this is not a trace. If it is a transcript, `hooksim import` reads it", file) from None
        raise InputError(f"this is not a whole trace: {error}", file) from None


@cache
def _adapter() -> TypeAdapter[Trace]:
    return TypeAdapter(Trace)


def _validated(value: dict[str, Any], file: Path) -> Trace:
    """A later release may add kinds of entry without changing the format. Those are left out, with a note."""
    try:
        return _adapter().validate_python(value)
    except ValidationError as error:
        faults = error.errors(include_input=False)
    if fault := next((fault for fault in faults if fault["type"] != "union_tag_invalid"), None):
        raise InputError(f"this trace is damaged at {'.'.join(map(str, fault['loc']))}: {fault['msg']}", file)
    for index in (int(fault["loc"][1]) for fault in faults):
        text = f"This release cannot show an entry of kind {value['entries'][index]['kind']}."
        value["entries"][index] = {"kind": "note", "text": text}
    return _adapter().validate_python(value)


def _inconsistency(trace: Trace) -> str | None:
    """What every view relies on."""
    known: set[str] = set()
    running: set[str | None] = set()
    for index, entry in enumerate(trace.entries):
        if isinstance(entry, e.Configured):
            known |= {hook.id for hook in entry.hooks}
        elif isinstance(entry, e.Fired) and not known >= {
            *(r.hook for r in entry.runs),
            *(s.hook for s in entry.skipped),
        }:
            return f"entries.{index}: it names a hook that is not configured"
        elif isinstance(entry, e.CallEnded) and not entry.chain:
            return f"entries.{index}: nothing decides this call"
        elif isinstance(entry, e.AgentBegan):
            running.add(entry.agent_id)
        elif isinstance(entry, e.AgentEnded) and entry.agent_id not in running:
            return f"entries.{index}: a subagent ends that never began"
    return None


def _secrets_of(trace: Trace, supplied: list[str]) -> Secrets:
    def scripted() -> str:
        prompts = (prompt.text for prompt in trace.of(e.Prompt) if prompt.origin == "person")
        replies, inputs = (reply.text for reply in trace.of(e.Reply)), [call.input for call in trace.of(e.CallBegan)]
        return "\n".join([*supplied, *prompts, *replies, *texts_in(inputs)])

    secrets = Secrets(scripted)
    secrets.learn_variables(os.environ)
    for hook in trace.hooks().values():
        headers = hook.spec.get("headers")
        for header in headers.values() if isinstance(headers, dict) else ():
            secrets.learn(as_text(header))
    launches = (run.launch for event in trace.of(e.Fired) for run in event.runs if run.launch)
    for name, value in {pair for launch in launches for pair in launch.env.items()}:
        secrets.learn_variables({name: value})
    return secrets
