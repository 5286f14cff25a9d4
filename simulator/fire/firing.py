"""One event on request: the short session in which it would naturally fire."""

import json
import os
from pathlib import Path, PurePath

from msgspec import Struct
from msgspec.structs import replace

from simulator.analysis.samples import past_rules
from simulator.common import models
from simulator.common.errors import InputError
from simulator.common.events import EVENTS, Event
from simulator.common.javascript import Json
from simulator.common.wording import listing, suggestion
from simulator.configuration.document import read_text
from simulator.configuration.settings import Settings
from simulator.fire.only_event import OnlyEvent
from simulator.scenario.load import parse_scenario
from simulator.scenario.parts import PROJECT
from simulator.scenario.scenario import Scenario
from simulator.scenario.stock.fitting import calls_in, fitted
from simulator.scenario.stock.reaching import steps_reaching
from simulator.session.turn import split_command
from simulator.tools.catalog import CURRENT_NAMES, PATH_KEYS, TOOLS, tool_named

PATIENCE = 30  # seconds that a background hook is given to end


class FiringRequest(Struct, frozen=True, kw_only=True):
    """What is to be fired. All that is left out is filled in with something usual."""

    event: Event
    match: str | None = None  # the tool, for an event about a call
    file: str | None = None  # relative to the project, or absolute
    input: Json = {}
    output: str | None = None
    prompt: str | None = None
    reply: str | None = None
    session: Json = {}
    overrides: Json = {}

    @property
    def has_call(self) -> bool:
        return self.event.is_about_a_call or self.event.name == "PostToolBatch"


def event_named(name: str) -> Event:
    spelt = {known.lower(): event for known, event in EVENTS.items()}
    if event := spelt.get(name.lower().replace("-", "").replace("_", "")):
        return event
    raise InputError(f"there is no event named {name}.{suggestion(name, EVENTS) or f' There are {listing(EVENTS)}.'}")


def plan_firing(firing: FiringRequest, project: Path, settings: Settings) -> tuple[Scenario, OnlyEvent]:
    """The scenario to play, and the driver under which only this event runs its hooks."""
    event, overrides = firing.event, dict(firing.overrides)
    if firing.has_call and isinstance(overrides.get("tool_input"), dict):  # so that rules and `if` see it too
        firing = replace(firing, input=firing.input | overrides.pop("tool_input"))
    match = _match_of(firing, overrides)
    if firing.has_call:
        part = _around_call(firing, match or "Bash", project)
    elif not (part := steps_reaching(event.name, match))["steps"]:
        # No scripted session gets this value, so the usual one is played and the payload changed.
        part, match, overrides = steps_reaching(event.name), None, {str(event.matches): match} | overrides
    _put_words(firing, part["steps"])
    part = fitted(part, project)
    _fit_to(settings, firing, part)
    part["session"] |= firing.session
    part["steps"].append({"wait": PATIENCE})
    scenario = parse_scenario(json.dumps(part), Path(event.name))
    return scenario, OnlyEvent(event.name, _as_matched(event, match), overrides)


def _fit_to(settings: Settings, firing: FiringRequest, part: Json) -> None:
    """The steps that reach the events of a prompt need a command and a mode that bring one."""
    if "command" not in firing.input:
        past_rules(part, {kind: settings.joined("permissions", kind) or [] for kind in ("deny", "allow")})
    is_any_call = firing.has_call and not firing.event.name.startswith("Permission")
    if (is_any_call or not calls_in(part)) and part["session"]["permission_mode"] == "default":
        part["session"]["permission_mode"] = settings.mode_to_try_in


def _match_of(firing: FiringRequest, overrides: Json) -> str | None:
    event, match = firing.event, firing.match
    if match is None and isinstance(overrides.get(event.matches or ""), str) and event.matches != "file_path":
        match = overrides[str(event.matches)]
    if firing.has_call:
        is_about_a_file = firing.file is not None or "file_path" in firing.input
        return match or (("Edit" if "old_string" in firing.input else "Write") if is_about_a_file else "Bash")
    if event.name == "FileChanged":
        return firing.file or match
    if event.name == "UserPromptExpansion" and firing.prompt is not None:
        return split_command(firing.prompt)[0] or match
    if match is not None and event.values and match not in event.values:
        raise InputError(f"the {event.matches} of {event.name} is {listing(event.values, 'or')}, not {match}")
    return match


def _as_matched(event: Event, match: str | None) -> str | None:
    if match is None or not event.matches:
        return None
    if event.matches == "to_model":
        return models.canonical(models.resolve(match)) or models.resolve(match)
    return PurePath(match).name if event.matches == "file_path" else CURRENT_NAMES.get(match, match)


def _around_call(firing: FiringRequest, tool: str, project: Path) -> Json:
    tool = CURRENT_NAMES.get(tool, tool)
    file = firing.file or next((firing.input[key] for key in PATH_KEYS if isinstance(firing.input.get(key), str)), None)
    if file is not None and Path(os.path.normpath(project / file)).is_relative_to(project) and file[:1] != "~":
        file = os.path.relpath(project / file, project)
    takes_a_file = tool_named(tool).takes_a_file
    if firing.file is not None and not takes_a_file:
        raise InputError(f"{tool} takes no file; give its parameters with --input")
    subject = file if takes_a_file else firing.input.get("command") if tool == "Bash" else None
    event = firing.event.name if firing.event.is_about_a_call else "PostToolUse"
    part = steps_reaching(event, tool, subject if isinstance(subject, str) else None)
    if not part["steps"]:
        advice = suggestion(tool, TOOLS) or " An MCP tool is named as in mcp__server__tool."
        raise InputError(f"{event} never fires for a tool named {tool}.{'' if tool in TOOLS else advice}")
    for call in [call for call in calls_in(part) if tool in call][-1:]:
        given = {key: value for key, value in firing.input.items() if not (takes_a_file and key in PATH_KEYS)}
        call[tool] |= _for_real_file(tool, call[tool], given, part["files"], project, event) | given
        if firing.output is not None:
            call["error" if "error" in call else "output"] = firing.output
    return part


def _for_real_file(tool: str, stock: Json, given: Json, files: Json, project: Path, event: str) -> Json:
    """A file that the project has is used as it is, so that a formatter or a linter sees the real thing."""
    name = str(stock.get("file_path", "")).removeprefix(f"{PROJECT}/")
    text = read_text(project / name) if name and not name.startswith(("/", "~")) else None
    if text is None:
        if name in files and isinstance(given.get("old_string"), str):
            files[name] = given["old_string"]
        return {}
    files.pop(name, None)
    if tool == "Edit" and "old_string" not in given:
        line = next((line for line in text.splitlines()[:1000] if line.strip() and text.count(line) == 1), text)
        return {"old_string": line, "new_string": line + "\n"}
    return {"content": text} if tool == "Write" and event == "PostToolUse" else {}


def _put_words(firing: FiringRequest, steps: list[Json]) -> None:
    if firing.prompt is not None:
        is_command = firing.event.name == "UserPromptExpansion"
        for step in [step for step in steps if "user" in step and step["user"].startswith("/") == is_command][:1]:
            step["user"] = (
                f"{step['user']} {firing.prompt}" if is_command and firing.prompt[:1] != "/" else firing.prompt
            )
    if firing.reply is not None:
        own = calls_in({"steps": steps})[0]["steps"] if firing.event.name == "SubagentStop" else steps
        for step in [step for step in own if "claude" in step][:1]:
            step["claude"] = firing.reply
