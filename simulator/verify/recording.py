"""A case's recording: what the real Claude Code did with it, kept beside it as CASE.json."""

import json
import re
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from simulator.verify.comparison import Discrepancy, compare
from simulator.verify.hook_words import pieces
from simulator.verify.observation import MARKER, Observation, marked_sequences

# Cases are played with the system's programs alone, so that no machine's own tools show in a recording.
CASE_PATH = "/usr/local/bin:/usr/bin:/bin"
_HOOK_TEXT = re.compile(r"MK_[A-Z0-9]|^\S+ hook ", re.MULTILINE)
_LONGEST, _KEPT = 400, 200


def read_recording(case: Path) -> Observation:
    recorded = json.loads(case.with_suffix(".json").read_bytes())
    del recorded["claude_code"]
    return Observation(**recorded)


def dump_recording(seen: Observation, version: str) -> str:
    """One line for each item, so that a new release's changes read well in a diff."""
    parts = [f' "claude_code": {json.dumps(version)}']
    for key, items in to_builtins(seen).items():
        if isinstance(items, list):
            rows = ",\n".join("  " + json.dumps(item, ensure_ascii=False) for item in items)
            parts.append(f' "{key}": [\n{rows}\n ]' if items else f' "{key}": []')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def abridged(seen: Observation) -> Observation:
    """As a recording holds it: without Claude Code's own prompts, and with long texts cut down to their markers."""
    requests = []
    for request in seen.requests:
        every = (piece for item in request["added"] for piece in pieces(item))
        kept = [piece for piece in every if "is_error" in piece or _HOOK_TEXT.search(piece["text"])]
        requests.append({"agent": request["agent"], "added": _shortened(kept)})
    terminal = None if seen.terminal is None else marked_sequences(seen.terminal)
    return replace(seen, events=_shortened(seen.events), requests=requests, terminal=terminal)


def compare_with_recording(case: Path, simulated: Observation) -> list[Discrepancy]:
    return compare(read_recording(case), abridged(simulated), with_suggestions="suggestion" in case.stem)


def _shortened(value: Any) -> Any:
    if isinstance(value, list):
        return [_shortened(item) for item in value]
    if isinstance(value, dict):
        return {key: _shortened(item) for key, item in value.items()}
    if not isinstance(value, str) or len(value) <= _LONGEST:
        return value
    cut = next((found.start() for found in MARKER.finditer(value) if found.start() < _KEPT < found.end()), _KEPT)
    return " … ".join([value[:cut], *MARKER.findall(value[cut:])])
