"""What is typed into the input line: a prompt, a slash command or a tool call."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from pydantic_core import ValidationError

from simulator.common import models
from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.common.wording import nearest
from simulator.scenario.parts import PROJECT
from simulator.scenario.reading import read_part
from simulator.scenario.steps import Step
from simulator.scenario.stock.reaching import steps_reaching
from simulator.session.commands import COMMANDS
from simulator.tools.catalog import PATH_KEYS, TOOLS, is_a_tool, tool_named

_CALL = re.compile(r"([A-Z]\w*|mcp__[\w.-]+)\((.*)\)", re.DOTALL)
_NEED_A_MODE = ("PermissionRequest", "PermissionDenied", "Interrupt", "Notification")
_BLANKS: dict[object, object] = {str: "", int: 1, float: 0, bool: False, list: [], dict: {}}


class Completion(NamedTuple):
    text: str
    caret: int
    about: str = ""


def parse_typed(text: str) -> Step:
    """`!ls`, `Read(.env)` and `Edit({…})` are calls of Claude's; the rest, the person says. Raises InputError."""
    text = text.strip()
    if text.startswith("!"):
        if not text[1:].strip():
            raise InputError("Type a command after the !, such as !git push -f")
        return _call("Bash", {"command": text[1:].strip()})
    if found := _CALL.fullmatch(text):
        if is_a_tool(found[1]):
            return _call(found[1], _input(found[1], found[2].strip()))
        if meant := nearest(found[1], TOOLS, cutoff=0.75):
            raise InputError(f"There is no tool named {found[1]}. Did you mean {meant}?")
    return Step(user=text)


def steps_that_fire(event: str) -> list[Step] | None:
    """None for an event that no steps reach in the middle of a session, such as one that needs a flag at launch."""
    part = steps_reaching(event, "clear" if event in ("SessionStart", "SessionEnd") else None)
    if not part["steps"] or part["session"].keys() - {"permission_mode", "model"} or event == "InstructionsLoaded":
        return None
    files = [{"write": part["files"]}] if part["files"] else []
    mode = [{"mode": part["session"]["permission_mode"]}] if event in _NEED_A_MODE else []
    return [read_part(Step, step) for step in (*files, *mode, *part["steps"])]


def completions(text: str, more_tools: Iterable[str] = ()) -> list[Completion]:
    if text.startswith("/model "):
        known = [_whole(f"/model {alias}", name) for alias, name in models.ALIASES.items()]
    elif text.startswith("/"):
        known = [_whole("/model " if name == "model" else f"/{name}") for name in COMMANDS]
    else:
        checked = (tool.name for tool in TOOLS.values() if tool.is_checked)
        known = [_template(name) for name in dict.fromkeys([*checked, *more_tools])] if text else []
    return [each for each in known if each.text.lower().startswith(text.lower()) and each.text != text]


def _whole(text: str, about: str = "") -> Completion:
    return Completion(text, len(text), about)


def _template(name: str) -> Completion:
    tool = tool_named(name)
    if len(tool.required) == 1 and tool.required.get(tool.subject or "") is str:
        return Completion(f"{name}()", len(name) + 1, tool.subject or "")
    text = f"{name}({json.dumps(_blanks(name))})"
    return Completion(text, text.find('""') + 1 or len(text) - 2)


def _blanks(name: str) -> Json:
    required = tool_named(name).required
    return {key: kind[0] if isinstance(kind, tuple) else _BLANKS[kind] for key, kind in required.items()}


def _input(name: str, inside: str) -> Json:
    subject = tool_named(name).subject
    if inside.startswith("{") and not (name == "Bash" and not inside[1:].lstrip().startswith('"')):
        try:
            given: Json = json.loads(inside)
        except (ValueError, RecursionError) as error:
            raise InputError(f"The input of {name} is not valid JSON: {error}") from None
    elif subject and inside:
        given = _blanks(name) | {subject: inside}
    elif inside or tool_named(name).required:
        raise InputError(f"Give {name} its input, as in {name}({json.dumps(_blanks(name))})")
    else:
        given = {}
    for key in PATH_KEYS:  # the model writes whole paths
        if isinstance(path := given.get(key), str) and not path.startswith(("/", "~", PROJECT)):
            given[key] = f"{PROJECT}/{path}"
    return given


def _call(name: str, given: Json) -> Step:
    try:
        return read_part(Step, {"each": {name: [given]}})
    except ValidationError as error:
        raise InputError(error.errors()[0]["msg"]) from None
