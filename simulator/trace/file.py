"""A trace as JSON: printed, saved, and opened again."""

import json
import os
from pathlib import Path
from typing import Any, get_args

from msgspec import ValidationError, convert
from pydantic_core import from_json

from simulator.common.ascii_json import ascii_json
from simulator.common.errors import InputError, reading_input
from simulator.common.javascript import as_text
from simulator.trace import entries as e
from simulator.trace.secrets import Secrets, texts_in
from simulator.trace.trace import FORMAT, Trace
from simulator.trace.upgrade import upgrade

MAX_BYTES = 1_000_000_000
_KINDS = {kind.__struct_config__.tag for kind in get_args(e.Entry)}
_SUPPLIED = "supplied"  # lists what looks like a token, but came from the scenario


def dump_trace(trace: Trace, masked: bool = True) -> bytes:
    text = ascii_json(trace)
    if masked and trace.secrets.may_be_in(text):
        text = ascii_json(trace.secrets.masked(trace))
    if spared := trace.secrets.spared_in(text):
        text = f'{text[:-1]},"{_SUPPLIED}":{json.dumps(spared)}}}'
    return text.encode() + b"\n"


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
        advice = "; a newer release may" if isinstance(stated, int) and stated > FORMAT else ""
        raise InputError(f"this hooksim reads traces of format {FORMAT}, not {str(stated)[:20]}{advice}", file)
    trace = _validated(value, file)
    upgrade(trace)
    if fault := _inconsistency(trace):
        raise InputError(f"this trace is damaged at {fault}", file)
    trace.secrets = _secrets_of(trace, list(texts_in(value.get(_SUPPLIED))))
    return trace


def _read(file: Path) -> Any:
    try:
        with reading_input(file), file.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            data = b"" if size > MAX_BYTES else stream.read(MAX_BYTES + 1)
        if max(size, len(data)) > MAX_BYTES:
            raise InputError(f"a trace may be at most {MAX_BYTES // 10**6:,} MB", file)
        text = data.decode(json.detect_encoding(data))
        if not text.lstrip().startswith("{"):
            return None
        return from_json(text, allow_inf_nan=False)
    except UnicodeDecodeError:
        return None
    except (ValueError, TypeError) as error:
        if "trailing characters" in str(error):
            raise InputError("this is not a trace. If it is a transcript, `hooksim import` reads it", file) from None
        raise InputError(f"this is not a whole trace: {error}", file) from None


def _validated(value: dict[str, Any], file: Path) -> Trace:
    """A later release may add kinds of entry without changing the format. Those are left out, with a note."""
    for index, entry in enumerate(value["entries"] if isinstance(value["entries"], list) else ()):
        if isinstance(entry, dict) and isinstance(kind := entry.get("kind"), str) and kind not in _KINDS:
            value["entries"][index] = {"kind": "note", "text": f"This release cannot show an entry of kind {kind}."}
    try:
        return convert(value, Trace, strict=False)
    except ValidationError as error:
        cause, _, path = str(error).partition(" - at `$.")
        raise InputError(f"this trace is damaged at {path.rstrip('`') or 'its top'}: {cause}", file) from None


def _inconsistency(trace: Trace) -> str | None:
    """What every view relies on."""
    known: set[str] = set()
    running: set[str | None] = set()
    for index, entry in enumerate(trace.entries):
        if isinstance(entry, e.Configured):
            known |= {hook.id for hook in entry.hooks}
        elif isinstance(entry, e.Discovered):
            known.add(entry.hook.id)
        elif isinstance(entry, e.Fired) and not known.issuperset(entry.hooks):
            return f"entries[{index}]: it names a hook that is not configured"
        elif isinstance(entry, e.CallEnded) and not entry.chain:
            return f"entries[{index}]: nothing decides this call"
        elif isinstance(entry, e.AgentBegan):
            running.add(entry.agent_id)
        elif isinstance(entry, e.AgentEnded) and entry.agent_id not in running:
            return f"entries[{index}]: a subagent ends that never began"
    return None


def _secrets_of(trace: Trace, supplied: list[str]) -> Secrets:
    def scripted() -> str:
        prompts = (prompt.text for prompt in trace.of(e.Prompt) if prompt.origin == "person")
        replies, inputs = (reply.text for reply in trace.of(e.Reply)), [call.input for call in trace.of(e.CallBegan)]
        return "\n".join([*supplied, *prompts, *replies, *texts_in(inputs)])

    secrets = Secrets(str if trace.record else scripted, trace.entries)
    if trace.record:
        secrets.distrust_the_script()
    secrets.learn_variables(os.environ)
    for hook in trace.hooks().values():
        headers = hook.spec.get("headers")
        for header in headers.values() if isinstance(headers, dict) else ():
            secrets.learn(as_text(header))
    launches = (run.launch for event in trace.of(e.Fired) for run in event.runs if run.launch)
    for name, value in {pair for launch in launches for pair in launch.env.items()}:
        secrets.learn_variables({name: value})
    return secrets
