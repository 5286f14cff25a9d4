"""Breaks a guard, and sees whether what it refused is still refused. Only the session's record of the hook changes."""

import os
import shlex
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from simulator.analysis.diagnosis.programs import programs_of, starts_of
from simulator.audit.examiner import Examiner
from simulator.audit.records import Breakdown, Failing, Reception
from simulator.audit.variant import Variant
from simulator.common.javascript import Json
from simulator.configuration.code import code_of
from simulator.configuration.handlers import handler_of
from simulator.trace.hooks import Hook

MAX_PROGRAMS = 8
MOMENT = 0.3  # the timeout of a guard that is made to hang; it ends the same way as after ten minutes
OWN_TIMER = 6.0  # how long one that has a timer of its own is waited for
ENDS_IN_EXIT_2 = r"\|\| *exit 2\s*$"
_CATCHES_ERRORS = ENDS_IN_EXIT_2 + r"|\btrap\b.*\b(ERR|exit 2)\b|^\s*except( (Base)?Exception\b.*)?:|\bcatch\b"
_HAS_A_TIMER = r"\bg?timeout +[-\d\"$]|\b(alarm|setitimer|setTimeout|Timer)\(|\bread .*-t "


async def break_guard(hook: Hook, calls: Sequence[Variant], examiner: Examiner) -> AsyncIterator[Breakdown]:
    """`calls` are those that it refuses. A fallback for a missing program may cope with only some of them."""
    call = calls[0]

    async def failing(changes: Json) -> Failing:
        return _failing(hook, await _examine_with(hook, changes, call, examiner))

    async def failing_on_exit_1() -> Failing:
        return "not known" if code_of(hook).has(_CATCHES_ERRORS) else await failing(_in_place("exit 1"))

    folder = _new_folder(examiner)
    examiner.session.fixture.workspace.write(folder / "garbled", "{garbled\n")
    is_a_script = hook.type == "command" and hook.spec.get("shell") != "powershell"
    if is_a_script and (hang := await _starved(hook, call, folder, examiner)):
        crash = await _garbled(hook, call, folder / "garbled", examiner)
        is_by_input = crash == "closed" or bool(crash and code_of(hook).has(_CATCHES_ERRORS))
        yield Breakdown(hook.name, "crash", crash or await failing_on_exit_1(), call, is_by_input=is_by_input)
        yield Breakdown(hook.name, "hang", hang, call)
    else:  # its input cannot break it, so a broken command takes its place
        yield Breakdown(hook.name, "crash", await failing_on_exit_1(), call)
        yield Breakdown(hook.name, "hang", await failing(_in_place("sleep 60") | {"timeout": MOMENT}), call)
    for program in _looked_up_by(hook)[:MAX_PROGRAMS] if is_a_script else ():
        if breakdown := await without_program(hook, program, calls, examiner):
            yield breakdown


async def without_program(hook: Hook, program: str, calls: Sequence[Variant], examiner: Examiner) -> Breakdown | None:
    """None if the program is not on the PATH to begin with."""
    path = examiner.session.host.variable("PATH") or os.defpath
    if (shorter := _path_without(program, path, _new_folder(examiner))) == path:
        return None
    is_unmoved = True
    for call in calls:
        reception = await _examine_with(hook, _after(hook, "PATH=", shorter), call, examiner)
        if _failing(hook, reception) == "open":
            return Breakdown(hook.name, "missing", "open", call, program, is_for_some=call is not calls[0])
        is_unmoved &= reception.guard == hook.id and reception.reason == (await examiner.examine(call)).reason
    return Breakdown(hook.name, "missing", "closed", calls[0], program, is_unmoved=is_unmoved)


def _new_folder(examiner: Examiner) -> Path:
    folder = examiner.session.fixture.workspace.state / f"broken-{os.urandom(4).hex()}"
    folder.mkdir()
    return folder


async def _garbled(hook: Hook, call: Variant, file: Path, examiner: Examiner) -> Failing | None:
    """How it fails if its input is not JSON. None for a guard that takes no notice, and refuses in its usual words."""
    reception = await _examine_with(hook, _after(hook, "exec <", file), call, examiner)
    is_unmoved = reception.guard == hook.id and reception == await _examine_with(hook, {}, call, examiner)
    return None if is_unmoved else _failing(hook, reception)


async def _starved(hook: Hook, call: Variant, folder: Path, examiner: Examiner) -> Failing | None:
    """How it fails if its input never ends. None for a guard that refuses without reading it."""
    os.mkfifo(folder / "endless")
    allowed, has_timer = handler_of(hook).timeout or float("inf"), code_of(hook).has(_HAS_A_TIMER)
    timeout = min(allowed, OWN_TIMER if has_timer else MOMENT)
    starving = _after(hook, "exec <>", folder / "endless") | {"timeout": timeout}
    reception = await _examine_with(hook, starving, call, examiner)
    if reception.guard == hook.id and reception.is_stopped and not has_timer:
        return None
    failing = _failing(hook, reception)
    may_be_cut_short = has_timer and timeout < allowed and reception.fate != "passed"
    return "not known" if failing == "open" and may_be_cut_short else failing


def _failing(hook: Hook, reception: Reception) -> Failing:
    """It gets no credit for what a rule or a later event refuses, once it has let the call by."""
    is_anothers = reception.fate == "refused" and reception.guard != hook.id
    return "closed" if reception.is_stopped and not is_anothers else "open"


def _looked_up_by(hook: Hook) -> list[str]:
    """An interpreter that a first line names by its whole path cannot be hidden."""
    started = {start.program for start in starts_of(hook)}
    first_words = [script.text[:200].removeprefix("#!").split()[:1] for script in hook.scripts[:1]]
    fixed = {os.path.basename(word) for words in first_words for word in words} - started
    return [program for program in programs_of(hook) if program not in fixed]


async def _examine_with(hook: Hook, changes: Json, call: Variant, examiner: Examiner) -> Reception:
    """The other hooks of its event are left out, since one that refused too would hide how this one fails."""
    session = examiner.session
    hooks = session.configuration.hooks
    working = list(hooks)
    spec = {key: value for key, value in (hook.spec | changes).items() if value is not None}
    hooks[:] = [*(one for one in hooks if one.event != hook.event), replace(hook, spec=spec)]
    session.dispatcher.reindex()
    try:
        return await examiner.examine_anew(call)
    finally:
        hooks[:] = working
        session.dispatcher.reindex()


def _in_place(command: str) -> Json:
    return {"type": "command", "command": command, "args": None, "shell": None}


def _after(hook: Hook, start: str, value: Path | str) -> Json:
    """The handler's fields that put this line of shell before its own command, so that `|| exit 2` still counts."""
    line = start + shlex.quote(str(value))
    if "args" not in hook.spec:
        return {"command": f"{line}\n{hook.spec['command']}"}
    return {"command": "/bin/sh", "args": ["-c", f'{line}\nexec "$@"', "sh", hook.spec["command"], *hook.spec["args"]]}


def _path_without(program: str, path: str, scratch: Path) -> str:
    """Each folder that holds the program gives way to one with links to all else in it."""
    stand_ins: dict[str, str] = {}
    for folder in path.split(os.pathsep):
        real = os.path.realpath(folder)
        if os.path.isabs(folder) and real not in stand_ins and os.path.exists(os.path.join(real, program)):
            stand_in = scratch / f"without-{program}-{len(stand_ins)}"
            stand_in.mkdir()
            for name in set(os.listdir(real)) - {program}:
                os.symlink(f"{real}/{name}", f"{stand_in}/{name}")
            stand_ins[real] = str(stand_in)
    return os.pathsep.join(stand_ins.get(os.path.realpath(folder), folder) for folder in path.split(os.pathsep))
