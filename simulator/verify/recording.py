"""A case's recording: what the real Claude Code did with it, kept beside it as CASE.json."""

import json
import re
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

from simulator.common.javascript import map_leaves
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
        requests.append({"agent": request["agent"], "added": map_leaves(kept, _shortened)})
    terminal = None if seen.terminal is None else marked_sequences(seen.terminal)
    return replace(seen, events=map_leaves(seen.events, _shortened), requests=requests, terminal=terminal)


def compare_with_recording(case: Path, simulated: Observation) -> list[Discrepancy]:
    return compare(read_recording(case), abridged(simulated), with_suggestions="suggestion" in case.stem)


def _shortened(text: object) -> object:
    if not isinstance(text, str) or len(text) <= _LONGEST:
        return text
    cut = next((found.start() for found in MARKER.finditer(text) if found.start() < _KEPT < found.end()), _KEPT)
    return " … ".join([text[:cut], *MARKER.findall(text[cut:])])
