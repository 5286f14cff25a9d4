"""A trace as JSON: printed, saved, and opened again."""

import json
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from simulator.errors import InputError
from simulator.trace.trace import FORMAT, Trace

MAX_BYTES = 1_000_000_000


def dump_trace(trace: Trace, masked: bool = True) -> bytes:
    """ASCII only, so that no control character of a hook's reaches a terminal that this is printed to."""
    data = _as_json(trace)
    return _as_json(trace.secrets.masked(trace)) if masked and trace.secrets.may_be_in(data.decode()) else data


def _as_json(trace: Trace) -> bytes:
    return to_json(trace, ensure_ascii=True, inf_nan_mode="null").replace(b"\x7f", b"\\u007f") + b"\n"


def is_trace(file: Path) -> bool:
    """Tells a saved trace from a scenario, which may be JSON too."""
    try:
        with file.open("rb") as stream:
            head = stream.read(2000)
        value = from_json(head.decode(json.detect_encoding(head), "ignore"), allow_partial=True)
    except (OSError, ValueError):
        return False
    return isinstance(value, dict) and value.keys() >= {"format", "hooksim"}


def load_trace(file: Path) -> Trace:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise InputError(f"a trace may be at most {MAX_BYTES // 10**6:,} MB", file)
        value = json.loads(file.read_bytes())
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file) from None
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "it is not JSON")
        raise InputError(f"this is not a whole trace: {cause}", file, getattr(error, "lineno", None)) from None
    if not isinstance(value, dict) or "entries" not in value:
        raise InputError("this is not a trace; save one with `hooksim run SCENARIO --save FILE`", file)
    if value.get("format") != FORMAT:
        raise InputError(f"this hooksim reads traces of format {FORMAT}, not {value.get('format')}", file)
    try:
        return TypeAdapter(Trace).validate_python(value)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"this trace is damaged at {'.'.join(map(str, fault['loc']))}: {fault['msg']}", file) from None
