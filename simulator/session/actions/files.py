"""The file tools, which really work on the workspace, and on nothing outside it."""

import os
from pathlib import Path

from simulator.configuration.document import read_text
from simulator.configuration.settings import fault_in_settings
from simulator.session.actions.registry import action, obstacle
from simulator.session.stage import steers_git
from simulator.session.state import Session
from simulator.session.use import Use
from simulator.tools import files
from simulator.tools.results import Result
from simulator.workspace import Outside

_STALE = "The file has changed since Claude read it, so it must be read again first."
_CHANGES = {"Write": files.write, "Edit": files.edit, "NotebookEdit": files.edit_notebook}


def is_readable(session: Session, path: Path) -> bool:
    """Dependencies are links into the real project, so that may be read too."""
    workspace = session.stage.workspace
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
async def read(use: Use) -> Result:
    session, path, call = use.session, use.path, use.call
    text = read_file(session, path)
    if not is_readable(session, path) and call.recorded is None:
        use.note(f"{path} is outside the workspace, so it was not read." + " Script its `output`." * (not call.output))
        return Result(files.read(call.output or "", use.input, use.path_as_written), assumed=call.output is None)
    if text is None:
        missing = f"File does not exist. Note: your current working directory is {use.thread.cwd}."
        raise files.Impossible(f"{path} is a folder." if os.path.isdir(path) else missing)
    if call.recorded is not None:
        result = Result(call.recorded, call.output)
    elif path.suffix == ".ipynb":
        result = Result(files.read_notebook(text, use.path_as_written))
    else:
        result = Result(files.read(text, use.input, use.path_as_written))
    use.thread.window.known_files[path] = text
    return result


@obstacle("Read")
def obstacle_to_reading(use: Use) -> str | None:
    return files.why_unreadable(use.path, use.input)


@obstacle("Write", "Edit", "NotebookEdit")
def obstacle_to_changing(use: Use) -> str | None:
    session, path, old = use.session, use.path, _text_before(use)
    tree = use.thread.worktree or session.process.worktree
    if (
        tree
        and tree.branch
        and path.is_relative_to(session.stage.workspace.root)
        and not path.is_relative_to(tree.path)
    ):
        return f"The session is confined to the worktree {tree.path}."  # a-worktree-keeps-edits-inside-it
    if use.tool.name == "NotebookEdit" and path not in use.thread.window.known_files:
        return "The notebook has not been read yet."
    if os.path.isdir(path):
        return f"{path} is a folder."
    if use.tool.name == "Write":
        return _STALE if _is_stale(use, old) else None
    if use.tool.name == "Edit" and path.suffix == ".ipynb" and old is not None:
        return "This file is a notebook, which only NotebookEdit can edit."
    try:
        new, _ = _CHANGES[use.tool.name](old, use.input, "")
    except files.Impossible as error:
        return str(error)
    is_settings = path.parent.name == ".claude" and path.name in ("settings.json", "settings.local.json")
    if is_settings and old is not None and not fault_in_settings(old, session.configuration.places):
        fault = fault_in_settings(new, session.configuration.places)  # an-edit-may-not-break-a-settings-file
        return fault and f"The edit would leave {path.name} invalid. {fault}"
    return None


def _is_stale(use: Use, text: str | None) -> bool:
    """write-needs-a-fresh-read-but-edit-recovers"""
    return text is not None and use.thread.window.known_files.get(use.path, text) != text


def _text_before(use: Use) -> str | None:
    """A file outside is not looked at, so an edit to it is assumed to fit."""
    return read_file(use.session, use.path) if is_readable(use.session, use.path) else use.input.get("old_string")


@action("Write", "Edit", "NotebookEdit")
async def change(use: Use) -> Result:
    old = _text_before(use)
    if use.tool.name == "Write" and use.call.recorded is None and _is_stale(use, old):
        raise files.Impossible(_STALE)  # a-hook-can-make-a-change-impossible
    new, response = _CHANGES[use.tool.name](old, use.input, use.path_as_written)
    if use.tool.name == "Edit" and old and use.thread.window.known_files.get(use.path) != old:
        # edit-and-write-need-no-earlier-read
        response["staleRecovered" if use.path in use.thread.window.known_files else "contentNotInModelContext"] = True
    try:
        if steers_git(use.path):
            raise Outside(use.path)
        use.session.stage.workspace.write(use.path, new)
    except Outside:
        _not_applied(use, use.path)
        return Result(response)
    except OSError as error:
        raise files.Impossible(f"{use.path} cannot be written: {error.strerror}") from None
    use.thread.window.known_files[use.path] = new
    return Result(response, wrote=[str(use.path)])


def apply_side_effects(use: Use) -> list[str]:
    """A call's `writes` and `git`. Gives back the paths that were written."""
    stage, wrote = use.session.stage, []
    tree = use.thread.worktree or use.session.process.worktree
    for name, content in use.call.writes.items():
        path = stage.places.expand(name, tree.path if tree else None)
        try:
            stage.put(path, content)
            wrote.append(str(path))
        except Outside:
            _not_applied(use, path)
        except OSError as error:
            use.note(f"{name} could not be written: {error.strerror}", warning=True)
    if use.call.git:
        stage.change_git(use.call.git, use.thread.cwd, use.call)
    return wrote


def _not_applied(use: Use, path: Path) -> None:
    why = "would steer git" if steers_git(path) else "leads outside the workspace"
    use.note(f"Not applied: {path} {why}. Its hooks fire all the same.", warning=True)
