"""What follows when a hook lacks a program or its script, as far as its command tells.

Each is a clause to end a sentence with. It is empty on an event where the hook could have stopped nothing.
"""

import re

from simulator.analysis.diagnosis.evidence import is_gate, unguarded
from simulator.common.events import EVENTS, Block
from simulator.configuration.code import MAX_COMMAND, quoting
from simulator.trace.hooks import Hook

_EXITS_2_WITHOUT_ITS_SCRIPT = {  # by how the command starts
    r"(/usr/\S*)?python[\d.]* ": "Python exits 2, which blocks every time",
    r"uv run( -\S+| python3?)* \S*[/.]": "uv exits 2, which blocks every time",
    r"(\S*/)?sh (?!-)": "the hook fails, which under dash blocks every time",
}


def not_known(hook: Hook) -> str:
    """Code that goes on after a failure may take it for a reason to refuse."""
    return ", and whether the hook then blocks depends on the rest of its code" if is_gate(hook.event) else ""


def without_its_program(hook: Hook) -> str:
    """For one that its command starts itself."""
    return _outcome(hook, unguarded(hook.event))


def without_its_script(hook: Hook) -> str:
    command = hook.text[:500]
    if _is_pardoned(hook):
        return without_its_program(hook)
    for start, said in _EXITS_2_WITHOUT_ITS_SCRIPT.items():
        if re.match(start, command):
            return _outcome(hook, said)
    # These may exit 2, but what is missing may also be the interpreter itself, such as that of a .venv.
    return "" if re.search(r"""\b(python[\d.]*|perl)["']? """, command) else without_its_program(hook)


def _is_pardoned(hook: Hook) -> bool:
    """There exit 2 does not block if stderr speaks of a missing file.

    stop-exit-2-that-says-no-such-file-does-not-block, missing-script-blocks-a-prompt-unless-from-a-plugin
    """
    is_a_stop = EVENTS[hook.event].block is Block.KEEPS_WORKING or hook.event == "TaskCompleted"
    return is_a_stop or (hook.event, hook.source) == ("UserPromptSubmit", "plugin")


def _outcome(hook: Hook, by_itself: str) -> str:
    if not is_gate(hook.event):
        return ""
    command, *ending = re.split(r"\|\| *(exit [012]|true|:)\s*$", hook.text[:MAX_COMMAND])
    has_inner_shell, marks = re.search(r"sh -\w*c ", command), quoting(command)
    joints = re.finditer(r"[;|\n`]|\$\(|(?<!>)&(?!>)", command.rstrip())
    if any(has_inner_shell or (marks[joint.start()] == " " and "args" not in hook.spec) for joint in joints):
        return not_known(hook)
    if not ending:
        return f", and {by_itself}"
    if ending[0] != "exit 2":
        return f", and {unguarded(hook.event)}"
    return ", and the command exits 2" + ("" if _is_pardoned(hook) else ", which blocks every time")
