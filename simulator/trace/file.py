"""A trace as JSON."""

from pydantic_core import to_json

from simulator.trace.trace import Trace


def dump_trace(trace: Trace) -> bytes:
    """ASCII only, so that no control character of a hook's reaches a terminal that this is printed to."""
    return to_json(trace, ensure_ascii=True, inf_nan_mode="null").replace(b"\x7f", b"\\u007f") + b"\n"
