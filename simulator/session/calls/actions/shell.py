"""Bash. The command never runs: its output is scripted, and only its `cd` is followed."""

import os
import re
from contextlib import suppress
from pathlib import Path

from simulator.common.javascript import Json
from simulator.permissions.bash.operands import paths_in
from simulator.permissions.shell import Line, split
from simulator.session import watching
from simulator.session.calls.actions.git_operations import git_operation
from simulator.session.calls.actions.registry import action
from simulator.session.calls.tool_call import ToolCall
from simulator.session.thread import Job, task_notification
from simulator.tools.results import Result

MAX_OUTPUT = 30_000
# exit-1-from-grep-or-diff-is-a-success
_EXIT_1_MEANS = {
    **dict.fromkeys(("grep", "rg", "egrep", "fgrep", "git grep"), ("No matches found", "no_match")),
    **dict.fromkeys(("diff", "git diff"), ("Files differ", "files_differ")),
    **dict.fromkeys(("test", "["), ("Condition is false", "condition_false")),
    "find": ("Some directories were inaccessible", "partial"),
}
_SILENT = re.compile("cd|chgrp|chmod|chown|cp|export|ln|mkdir|mv|rm|rmdir|touch|unset|wait")


@action("Bash")
async def run(call: ToolCall) -> Result:
    scripted, line = call.scripted, split(call.input["command"])
    call.session.process.has_run_a_command = True
    output, words = (scripted.output or "").strip("\n").rstrip(), line.commands[-1].words if line.commands else []
    programs = [command.words[0] if command.words else "" for command in line.commands]
    is_silent = bool(programs) and all(map(_SILENT.fullmatch, programs))
    response: Json = {"stdout": output, "stderr": "", "interrupted": False, "isImage": False}
    assumed = scripted.output is None and not scripted.exit_code and not is_silent
    if call.input.get("run_in_background"):
        return _start_in_background(call, response | {"stdout": "", "noOutputExpected": False})
    meaning = _EXIT_1_MEANS.get(" ".join(words[:2])) or _EXIT_1_MEANS.get("".join(words[:1]))
    if scripted.exit_code == 1 and meaning:
        response |= {"returnCodeInterpretation": meaning[0], "exitMeaning": meaning[1]}
    elif scripted.exit_code:
        return Result(error=f"Exit code {scripted.exit_code}\n{output[:MAX_OUTPUT]}".rstrip())
    elif not call.thread.id and (folder := _final_folder(call, line)) != call.thread.cwd:
        response["stderr"] = await _change_folder(call, folder)  # cd-in-a-subagent-fires-nothing
    response["noOutputExpected"] = is_silent
    if operation := git_operation(line, output):
        response["gitOperation"] = operation
    if len(output) <= MAX_OUTPUT:
        return Result(response, assumed=assumed)
    file, preview = call.session.spill(output)
    saved = {
        "stdout": output[:MAX_OUTPUT],
        "persistedOutputPath": str(file),
        "persistedOutputSize": len(output.encode()),
    }
    return Result(response | saved, preview)


def _final_folder(call: ToolCall, line: Line) -> Path:
    workspace, cwd = call.session.fixture.workspace, call.thread.cwd
    made = False
    for command in (command for command in line.commands if command.words and not command.in_subshell):
        made |= command.words[0] in ("mkdir", "git", "cp", "tar", "unzip")
        if command.words[0] not in ("cd", "pushd") or command.words[1:] == ["-"]:
            continue
        name = paths_in(["cd", *command.words[1:]])[0].replace("$PWD", str(cwd)).replace("$HOME", "~")
        target = call.session.configuration.places.expand(name, cwd)
        if made and workspace.holds(target) and not os.path.lexists(target) and os.path.isdir(cwd):
            with suppress(OSError):
                target.mkdir(parents=True)
        if not os.path.isdir(target):
            # A table's row, and a cd out of the workspace, would not have moved the next call either.
            would_last = workspace.holds(target) and ".each." not in call.scripted.place.path
            is_mendable = would_last and not re.search(r"[$`*]", name) and call.scripted.recorded is None
            why = f"There is no folder {name} here, so the working folder stays as it is."
            advice = " Add a file in it under `files`, or give the call an `exit_code`." if is_mendable else ""
            call.session.warn(why + advice, call.id, spoils_test=is_mendable)
            break
        cwd = target
    return cwd


async def _change_folder(call: ToolCall, folder: Path) -> str:
    """Gives back what the shell adds to stderr. A `cd` out of the project fires CwdChanged, but is undone
    (cd-outside-the-project-fires-but-is-reset)."""
    session, old = call.session, call.thread.cwd
    stays = session.policy(call.thread).is_inside(folder) and session.fixture.workspace.holds(folder)
    stays &= not session.is_set("CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR")
    call.thread.cwd = folder if stays else session.base_folder
    session.report_status()
    outcome = await session.fire("CwdChanged", {"old_cwd": str(old), "new_cwd": str(folder)}, call_id=call.id)
    watching.rewatch(session, outcome)
    return "" if stays else f"\nShell cwd was reset to {call.thread.cwd}"


def _start_in_background(call: ToolCall, response: Json) -> Result:
    session, command = call.session, call.input["command"]
    task_id, description = f"b{call.id[-6:]}", call.input.get("description") or command
    file = session.fixture.workspace.state / "tasks" / f"{task_id}.output"

    async def finish() -> None:
        session.fixture.workspace.write(file, call.scripted.output or "")
        status = "failed" if call.scripted.exit_code else "completed"
        summary = f'Background command "{description}" {status} (exit code {call.scripted.exit_code})'
        session.queue(task_notification(task_id, call.id, file, status, summary), "task")

    listing = {"id": task_id, "type": "shell", "status": "running", "description": description, "command": command}
    session.launch(Job(listing, finish))
    response |= {"backgroundTaskId": task_id, "backgroundOutputPath": str(file)}
    return Result(response, f"The command is running in the background as {task_id}. Its output goes to {file}")
