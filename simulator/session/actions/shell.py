"""Bash. The command never runs: its output is scripted, and only its `cd` is followed."""

import os
from contextlib import suppress
from pathlib import Path

from simulator.javascript import Json
from simulator.permissions.commands import paths_in
from simulator.permissions.shell import Line, split
from simulator.session import watching
from simulator.session.actions.registry import action
from simulator.session.thread import Job, task_notification
from simulator.session.use import Use
from simulator.tools.results import Result

MAX_OUTPUT = 30_000
# exit-1-from-grep-or-diff-is-a-success
_EXIT_1_MEANS = {
    **dict.fromkeys(("grep", "rg", "egrep", "fgrep", "git grep"), ("No matches found", "no_match")),
    **dict.fromkeys(("diff", "git diff"), ("Files differ", "files_differ")),
    **dict.fromkeys(("test", "["), ("Condition is false", "condition_false")),
    "find": ("Some directories were inaccessible", "partial"),
}
_SILENT = {
    "cd",
    "chgrp",
    "chmod",
    "chown",
    "cp",
    "export",
    "ln",
    "mkdir",
    "mv",
    "rm",
    "rmdir",
    "touch",
    "unset",
    "wait",
}


@action("Bash")
async def run(use: Use) -> Result:
    call, line = use.call, split(use.input["command"])
    output, words = (call.output or "").strip("\n").rstrip(), line.commands[-1].words if line.commands else []
    is_silent = bool(line.commands) and all(
        command.words[:1] and command.words[0] in _SILENT for command in line.commands
    )
    response: Json = {"stdout": output, "stderr": "", "interrupted": False, "isImage": False}
    assumed = call.output is None and not call.exit_code and not is_silent
    if use.input.get("run_in_background"):
        return _start_in_background(use, response | {"stdout": "", "noOutputExpected": False})
    meaning = _EXIT_1_MEANS.get(" ".join(words[:2])) or _EXIT_1_MEANS.get("".join(words[:1]))
    if call.exit_code == 1 and meaning:
        response |= {"returnCodeInterpretation": meaning[0], "exitMeaning": meaning[1]}
    elif call.exit_code:
        return Result(error=f"Exit code {call.exit_code}\n{output}".rstrip())
    elif not use.thread.id and (folder := _final_folder(use, line)) != use.thread.cwd:  # cd-in-a-subagent-fires-nothing
        response["stderr"] = await _change_folder(use, folder)
    response["noOutputExpected"] = is_silent
    if len(output) <= MAX_OUTPUT:
        return Result(response, assumed=assumed)
    file, preview = use.session.spill(output)
    saved = {
        "stdout": output[:MAX_OUTPUT],
        "persistedOutputPath": str(file),
        "persistedOutputSize": len(output.encode()),
    }
    return Result(response | saved, preview)


def _final_folder(use: Use, line: Line) -> Path:
    workspace, cwd = use.session.stage.workspace, use.thread.cwd
    made = False
    for command in (command for command in line.commands if command.words and not command.in_subshell):
        made |= command.words[0] in ("mkdir", "git", "cp", "tar", "unzip")
        if command.words[0] not in ("cd", "pushd") or command.words[1:] == ["-"]:
            continue
        name = paths_in(["cd", *command.words[1:]])[0].replace("$PWD", str(cwd)).replace("$HOME", "~")
        target = use.session.configuration.places.expand(name, cwd)
        if made and workspace.holds(target) and not os.path.lexists(target) and os.path.isdir(cwd):
            with suppress(OSError):
                target.mkdir(parents=True)
        if not os.path.isdir(target):
            use.note(f"There is no folder {name} here, so the working folder stays as it is.", warning=True)
            break
        cwd = target
    return cwd


async def _change_folder(use: Use, folder: Path) -> str:
    """cd-outside-the-project-fires-but-is-reset. Gives back what the shell adds to stderr."""
    session, old = use.session, use.thread.cwd
    stays = session.policy(use.thread).is_inside(folder) and session.stage.workspace.holds(folder)
    stays &= not session.is_set("CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR")
    use.thread.cwd = folder if stays else session.base_folder
    session.report_status()
    outcome = await session.fire("CwdChanged", {"old_cwd": str(old), "new_cwd": str(folder)}, call_id=use.id)
    watching.rewatch(session, outcome)
    return "" if stays else f"\nShell cwd was reset to {use.thread.cwd}"


def _start_in_background(use: Use, response: Json) -> Result:
    session, command = use.session, use.input["command"]
    task_id, description = f"b{use.id[-6:]}", use.input.get("description") or command
    file = session.stage.workspace.state / "tasks" / f"{task_id}.output"

    async def finish() -> None:
        session.stage.workspace.write(file, use.call.output or "")
        status = "failed" if use.call.exit_code else "completed"
        summary = f'Background command "{description}" {status} (exit code {use.call.exit_code})'
        session.process.queued_prompts.append((task_notification(task_id, use.id, file, status, summary), "task"))

    listing = {"id": task_id, "type": "shell", "status": "running", "description": description, "command": command}
    session.launch(Job(listing, finish))
    response |= {"backgroundTaskId": task_id, "backgroundOutputPath": str(file)}
    return Result(response, f"The command is running in the background as {task_id}. Its output goes to {file}")
