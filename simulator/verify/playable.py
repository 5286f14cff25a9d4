"""Turns a scenario into one that the real program can play, or says why there is none. Both sides play the result."""

from copy import deepcopy

from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Call, Step, walk
from simulator.session.options import Options
from simulator.session.turn import split_command
from simulator.verify.real.api import API_ERRORS
from simulator.verify.sides import Unplayable

LONGEST_WAIT = 65  # seconds; enough for the idle notification
TABLE_PROMPT = "Try these calls, one by one."
_TEAMS = "CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS"
_COMMANDS = {"login": "needs an account", "logout": "needs an account", "resume": "opens a picker of conversations"}


def playable(scenario: Scenario, options: Options) -> tuple[Scenario, list[str]]:
    """A copy, and remarks on how it differs from the original."""
    if len(options.settings) > 1:
        raise Unplayable("Claude Code takes only one --settings file")
    if scenario.session.mode == "interactive" and not scenario.session.trusted:
        raise Unplayable("without trust, an interactive session never starts")
    if scenario.session.mute:
        raise Unplayable("Claude Code cannot mute a hook, as `mute` asks")
    copy, remarks = deepcopy(scenario), []
    for item, _ in walk(copy.steps):
        if obstacle := _call_obstacle(item, scenario) if isinstance(item, Call) else _step_obstacle(item, scenario):
            raise Unplayable(f"line {item.place.line}: {obstacle}")
        if isinstance(item, Step) and item.notify:
            remarks.append(f"Line {item.place.line} is left out: nothing here can bring about {item.notify}.")
            item.notify, item.wait = None, 0
        if item.wait and item.wait > LONGEST_WAIT:
            remarks.append(f"Line {item.place.line}: both sides wait {LONGEST_WAIT} s, and not {item.wait:g}.")
            item.wait = LONGEST_WAIT
    if not scenario.is_standalone or options.project:
        remarks.append("Neither side loads your user settings or this machine's managed ones.")
    copy.steps, copy.standalone = _without_tables(copy.steps), True
    return copy, remarks


def _step_obstacle(step: Step, scenario: Scenario) -> str | None:
    command, _ = split_command(step.user or "")
    if step.fallback:
        return "Claude Code cannot be made to fall back to another model at a chosen moment"
    if step.api_error and step.api_error not in API_ERRORS:
        return f"no reply of the scripted model brings about the error {step.api_error}"
    if scenario.session.mode == "interactive" and command in _COMMANDS:
        return f"/{command} {_COMMANDS[command]}"
    if scenario.session.mode == "interactive" and step.mode == "dontAsk":
        return "the person has no key that switches to dontAsk mode"
    return None


def _call_obstacle(call: Call, scenario: Scenario) -> str | None:
    has_teams = scenario.session.mode == "interactive" and _TEAMS in repr([scenario.session.env, scenario.files])
    if call.tool == "Agent" and call.input.get("name") and has_teams:
        return "a teammate runs beside the session on its own time, which a script cannot follow"
    if call.tool == "ExitPlanMode" and scenario.session.mode == "interactive":
        return "ExitPlanMode shows a plan file, whose name Claude Code makes up during the session"
    if call.elicit and call.elicit.url:
        return "a request to open a link needs a browser"
    return None


def _without_tables(steps: list[Step]) -> list[Step]:
    """A row becomes a reply with one call. A table that no reply follows gets a turn of its own."""
    plain: list[Step] = []
    for index, step in enumerate(steps):
        if not step.each:
            plain.append(step)
            continue
        following = next((later for later in steps[index:] if not later.each), None)
        if not (following and following.is_reply):
            plain.append(Step(user=TABLE_PROMPT, place=step.place))
        plain += [Step(tools=[row], place=row.place) for row in step.tools]
    return plain
