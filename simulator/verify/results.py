"""Calls that the engine only scripts really run under Claude Code, and may give something else.

That is nobody's fault. The engine is then given the real result, so that what still differs is a real difference.
"""

import re

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.scenario.scenario import Scenario
from simulator.scenario.steps import Call, walk
from simulator.tools.catalog import mcp_server, tool_named
from simulator.tools.results import blocks_text
from simulator.verify.comparison import quoted
from simulator.verify.sides import PlayedSession


class Surprise(Struct, frozen=True):
    call: str
    line: int
    scripted: str
    real: str
    in_files: bool = False


def adopt_real_results(scenario: Scenario, session: PlayedSession) -> list[Surprise]:
    """Changes the scenario's calls to say what really came of them. `scenario` has ${PROJECT} filled in."""
    surprises = []
    for call in (item for item, _ in walk(scenario.steps) if isinstance(item, Call)):
        if (ending := session.seen.ending(call.place.path)) is None or call.input.get("run_in_background"):
            continue
        scripted, succeeded = _outcome(call), not _fails(call)
        said = "has no result" if succeeded and call.output is None else scripted
        _adopt_result(call, ending)
        if _outcome(call) != scripted:
            surprises.append(Surprise(call.text, call.place.line, said, _outcome(call)))
        if succeeded and _fails(call):
            call.git = None
        if call.place.path in session.changes:
            surprises += _adopt_changes(call, session.changes[call.place.path])
    return surprises


def _adopt_result(call: Call, ending: Json) -> None:
    response, error = ending.get("tool_response"), ending.get("error")
    if call.tool == "Bash" and isinstance(response, dict):  # exit 1 from grep, diff or test counts as a success
        call.output, call.error = response.get("stdout", ""), None
        call.exit_code = int("returnCodeInterpretation" in response)
    elif call.tool == "Bash" and (failure := re.fullmatch(r"Exit code (\d+)\n?(.*)", error or "", re.DOTALL)):
        call.output, call.exit_code, call.error = failure[2], int(failure[1]), None
    elif tool_named(call.tool).reaches_out:
        call.error, call.recorded = error, response
        call.output = call.output if error else _text_of(response)
    elif mcp_server(call.tool) and not call.elicit:
        call.error, call.output = error, blocks_text(response) if response else ""
    elif call.error is not None and error is None:
        call.error = None


def _text_of(response: object) -> str:
    return str(response["result"]) if isinstance(response, dict) and "result" in response else quoted(response)


def _adopt_changes(call: Call, changes: dict[str, str | None]) -> list[Surprise]:
    """Where both change a file, the script's content stands: a hook may have changed the real one since."""
    scripted = sorted(call.writes)
    call.writes = {name: call.writes.get(name, content) for name, content in changes.items()}
    if scripted == sorted(changes):
        return []
    said = [f"changes {listing(names) or 'no file'}" for names in (scripted, sorted(changes))]
    return [Surprise(call.text, call.place.line, said[0], said[1], in_files=True)]


def _fails(call: Call) -> bool:
    return bool(call.exit_code) or call.error is not None


def _outcome(call: Call) -> str:
    if call.error is not None:
        return f"fails with {quoted(call.error.strip())}"
    output = (call.output or "").strip()
    gives = f"gives {quoted(output) if output else 'nothing'}"
    return f"exits {call.exit_code} and {gives}" if call.exit_code else gives
