"""An imported scenario as the bytes of its file."""

import json

from simulator.common.javascript import Json
from simulator.scenario.save import to_yaml
from simulator.sessions.lines import ReadProgress

LONG_SESSION = 1_000  # steps
_STEPS_AT_A_TIME = 50  # YAML's writer holds a node for every value that it is given


def scenario_file(data: Json, progress: ReadProgress | None = None, as_json: bool = False) -> bytes:
    if as_json:
        return json.dumps(data, ensure_ascii=True).encode() + b"\n"
    steps, head = data["steps"], to_yaml({key: value for key, value in data.items() if key != "steps"})
    is_long, parts = len(steps) > LONG_SESSION, [f"{head}steps:\n".encode()]
    for start in range(0, len(steps), _STEPS_AT_A_TIME):
        text = to_yaml({"steps": steps[start : start + _STEPS_AT_A_TIME]}, quickly=is_long).removeprefix("steps:\n")
        parts.append((text[:-4] if text.endswith("\n...\n") else text).encode())  # the document goes on
        if progress:
            progress(start, len(steps))
    return b"".join(parts)
