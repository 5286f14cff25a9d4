"""Corrected texts that end a hook early. Stdin can be read only once, so each leaves the payload for the rest."""

import re
from pathlib import PurePath

from simulator.analysis.diagnosis.edits import Edit, end_of_header, lines_after, new_field, with_folders_quoted
from simulator.analysis.diagnosis.fields import payload_variable
from simulator.configuration.code import code_of
from simulator.trace.hooks import Hook

_FEED = 'printf %s "$hook_input" |'
# On one line: pasted with an indent, a plain here-document would never end, and the guard below it would never run.
_HAND_ON = r"""eval "$(printf 'exec <<END\n$hook_input\nEND')" """
_HAND_ON_IN_BASH = 'exec <<<"$hook_input" '
_LET_GO = {
    "python": 'if {}.get("stop_hook_active"): raise SystemExit(0)',
    "javascript": "if ({}.stop_hook_active) process.exit(0);",
}


def exit_if(test: str, hook: Hook) -> tuple[str, Edit | str]:
    """Where to write it, and what. `test` is a shell command that reads the payload."""
    opening = ("hook_input=$(cat)", f"if {_FEED} {test}; then exit 0; fi")
    sources = code_of(hook).sources
    if top := end_of_header(hook):
        hand_on = _HAND_ON_IN_BASH if sources[1].language == "bash" else _HAND_ON
        text = "\n".join([*opening, f"{hand_on} # hands the input on to the rest of the script"])
        return f"at the top of {hook.name}, after line {top.location.line}", lines_after(top, text)
    if not sources or sources[0].language != "sh":
        return "once it has read its input", ""
    ending = "\n}" if re.search(r"[#\n]|[;&]\s*$", hook.text) else "; }"
    wrapped = f"{_FEED} {{ {with_folders_quoted(hook.text)}{ending}"
    return "in its command", new_field(hook, "command", "; ".join([*opening, wrapped]))


def letting_go(hook: Hook) -> tuple[str, Edit | str]:
    """The advice and the text for a Stop hook that loops."""
    where, corrected = exit_if("""grep -q '"stop_hook_active": *true'""", hook)
    parsed = payload_variable(hook)
    if parsed and parsed[0].language in _LET_GO and hook.scripts:
        line, name = parsed
        where = f"after line {line.location.line} of {PurePath(line.location.file).name}"
        corrected = lines_after(line, _LET_GO[line.language].format(name))
    advice = f"To send Claude back only once, and then let it stop unchecked, test stop_hook_active {where}"
    return advice + (":" if corrected else "."), corrected
