"""An imported scenario as the bytes of its file."""

import json
import re
from typing import Any

import yaml

from simulator.common.javascript import Json
from simulator.common.yaml_document import is_plain_text
from simulator.scenario.save import to_yaml
from simulator.sessions.lines import ReadProgress

LONG_SESSION = 1_000  # steps
_ODD_BREAK = re.compile("[\x85\u2028\u2029]")
_STEPS_AT_A_TIME = 50  # YAML's writer holds a node for every value that it is given


class _QuickDumper(yaml.CSafeDumper):
    """Several times as fast as `to_yaml`, and less pretty: it escapes emoji, and does not indent lists."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        style = '"' if _ODD_BREAK.search(text) else "|" if "\n" in text else None if is_plain_text(text) else "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_QuickDumper.add_representer(str, _QuickDumper.represent_text)


def scenario_file(data: Json, progress: ReadProgress | None = None, as_json: bool = False) -> bytes:
    if as_json:
        return json.dumps(data, ensure_ascii=True).encode() + b"\n"
    steps, head = data["steps"], to_yaml({key: value for key, value in data.items() if key != "steps"})
    write, parts = _quick_yaml if len(steps) > LONG_SESSION else to_yaml, [f"{head}steps:\n".encode()]
    for start in range(0, len(steps), _STEPS_AT_A_TIME):
        text = write({"steps": steps[start : start + _STEPS_AT_A_TIME]}).removeprefix("steps:\n")
        parts.append((text[:-4] if text.endswith("\n...\n") else text).encode())  # the document goes on
        if progress:
            progress(start, len(steps))
    return b"".join(parts)


def _quick_yaml(value: Any) -> str:
    return yaml.dump(value, Dumper=_QuickDumper, sort_keys=False, allow_unicode=True, width=1_000_000)
