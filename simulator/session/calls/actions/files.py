"""The file tools, which really work on the workspace, and on nothing outside it."""

import os
from pathlib import Path

from simulator.configuration.document import read_text
from simulator.configuration.settings import fault_in_settings
from simulator.permissions.judge import reading_would_ask
from simulator.session.calls.actions.registry import action, obstacle
from simulator.session.calls.tool_call import ToolCall
from simulator.session.fixture import steers_git
from simulator.session.state import Session
from simulator.tools import files
from simulator.tools.results import Result
from simulator.workspace.workspace import Outside

_STALE = "The file has changed since Claude read it, so it must be read again first."
_CHANGES = {"Write": files.write, "Edit": files.edit, "NotebookEdit": files.edit_notebook}


def is_readable(session: Session, path: Path) -> bool:
    """Dependencies are links into the real project, so that may be read too."""
    workspace = session.fixture.workspace
    return workspace.holds(path) or (
        "\0" not in str(path)
        and any(Path(os.path.realpath(path)).is_relative_to(folder) for folder in workspace.borrowed)
    )


def read_file(session: Session, path: Path) -> str | None:
    text = read_text(path, "utf-8") if is_readable(session, path) else None
    if text and ".env" in path.name:
        session.recorder.trace.secrets.learn_dotenv(text.removeprefix(files.BOM))
    return text


@action("Read")
async def read(call: ToolCall) -> Result:
    session, path, scripted = call.session, call.path, call.scripted
    text = read_file(session, path)
    if not is_readable(session, path) and scripted.recorded is None:
        advice = "" if scripted.output else " Script its `output`."
        call.note(f"{path} is outside the workspace, so it was not read.{advice}")
        response = files.read(scripted.output or "", call.input, call.path_as_written)
        return Result(response, assumed=scripted.output is None)
    if text is None:
        missing = f"File does not exist. Note: your current working directory is {call.thread.cwd}."
        raise files.Impossible(f"{path} is a folder." if os.path.isdir(path) else missing)
    if scripted.recorded is not None:
        result = Result(scripted.recorded, scripted.output)
    elif path.suffix == ".ipynb":
        result = Result(files.read_notebook(text, call.path_as_written))
    else:
        result = Result(files.read(text, call.input, call.path_as_written))
    call.thread.window.known_files[path] = text
    return result


@obstacle("Read")
def obstacle_to_reading(call: ToolCall) -> str | None:
    return files.why_unreadable(call.path, call.input)


@obstacle("Write", "Edit", "NotebookEdit")
def obstacle_to_changing(call: ToolCall) -> str | None:
    session, path, old = call.session, call.path, _text_before(call)
    tree = call.thread.worktree or session.process.worktree
    is_in_project = path.is_relative_to(session.fixture.workspace.root)
    if tree and tree.branch and is_in_project and not path.is_relative_to(tree.path):
        return f"The session is confined to the worktree {tree.path}."  # a-worktree-keeps-edits-inside-it
    if call.tool.name == "NotebookEdit" and path not in call.thread.window.known_files:
        return "The notebook has not been read yet."
    if os.path.isdir(path):
        return f"{path} is a folder."
    is_unread = old is not None and path not in call.thread.window.known_files
    if call.tool.name == "Write" and is_unread and reading_would_ask(session.policy(call.thread), path):
        return "The file has not been read yet."  # write-to-an-unread-file-fails-where-reading-would-ask
    if call.tool.name == "Write":
        return _STALE if _is_stale(call, old) else None
    if call.tool.name == "Edit" and path.suffix == ".ipynb" and old is not None:
        return "This file is a notebook, which only NotebookEdit can edit."
    try:
        new, _ = _CHANGES[call.tool.name](old, call.input, "")
    except files.Impossible as error:
        return str(error)
    is_settings = path.parent.name == ".claude" and path.name in ("settings.json", "settings.local.json")
    if is_settings and old is not None and not fault_in_settings(old, session.configuration.places):
        fault = fault_in_settings(new, session.configuration.places)  # an-edit-may-not-break-a-settings-file
        return fault and f"The edit would leave {path.name} invalid. {fault}"
    return None


def _is_stale(call: ToolCall, text: str | None) -> bool:
    """Whether the file has changed since Claude saw it (write-needs-a-fresh-read-but-edit-recovers)."""
    return text is not None and call.thread.window.known_files.get(call.path, text) != text


def _text_before(call: ToolCall) -> str | None:
    """A file outside is not looked at, so an edit to it is assumed to fit."""
    return read_file(call.session, call.path) if is_readable(call.session, call.path) else call.input.get("old_string")


@action("Write", "Edit", "NotebookEdit")
async def change(call: ToolCall) -> Result:
    old = _text_before(call)
    if call.tool.name == "Write" and call.scripted.recorded is None and _is_stale(call, old):
        raise files.Impossible(_STALE)  # a-hook-can-make-a-change-impossible
    new, response = _CHANGES[call.tool.name](old, call.input, call.path_as_written)
    if call.tool.name == "Edit" and old and call.thread.window.known_files.get(call.path) != old:
        # edit-and-write-need-no-earlier-read
        response["staleRecovered" if call.path in call.thread.window.known_files else "contentNotInModelContext"] = True
    try:
        if steers_git(call.path):
            raise Outside(call.path)
        call.session.fixture.workspace.write(call.path, new)
    except Outside:
        _not_applied(call, call.path)
        return Result(response)
    except OSError as error:
        raise files.Impossible(f"{call.path} cannot be written: {error.strerror}") from None
    call.thread.window.known_files[call.path] = new
    return Result(response, wrote=[str(call.path)])


def apply_side_effects(call: ToolCall) -> list[str]:
    """A call's `writes` and `git`. Gives back the paths that were written."""
    fixture, wrote = call.session.fixture, []
    for path, content in call.scripted_writes.items():
        try:
            fixture.put(path, content)
            wrote.append(str(path))
        except Outside:
            _not_applied(call, path)
        except OSError as error:
            call.session.warn(f"{path.name} could not be written: {error.strerror}", call.id, spoils_test=True)
    if call.scripted.git:
        fixture.change_git(call.scripted.git, call.thread.cwd, call.scripted)
        call.session.report_status()
    return wrote


def _not_applied(call: ToolCall, path: Path) -> None:
    why = "could make git run a command" if steers_git(path) else "leads outside the workspace"
    call.session.warn(
        f"Not applied: hooksim did not write {path}, which {why}. The call's hooks fire all the same.", call.id
    )
