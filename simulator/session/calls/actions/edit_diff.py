"""`bashEditDiff`: the files of the repository that a command changed, as PostToolUse is told of them."""

from pathlib import Path

from simulator.common.javascript import Json
from simulator.session.calls.actions.files import read_file
from simulator.session.calls.tool_call import ToolCall
from simulator.tools.files import structured_patch

MAX_DIFFS, MAX_NAMES = 5, 200


def texts_before(call: ToolCall) -> dict[Path, str | None]:
    """Of the files that a command is scripted to write; none unless the settings ask for it (bash-edit-diff)."""
    session, workspace = call.session, call.session.fixture.workspace
    if call.tool.name != "Bash" or not call.scripted.writes or call.input.get("run_in_background"):
        return {}
    if session.configuration.settings.only("user", "flag", "managed").get("bashEditDiffEnabled") is not True:
        return {}
    # The exit code is 1 for a file that is not ignored, and 128 for one outside the repository.
    paths = (path for path in sorted(call.scripted_writes) if workspace.holds(path))
    seen = (
        path for path in paths if workspace.git("check-ignore", "--", str(path), cwd=call.thread.cwd).returncode == 1
    )
    return {path: read_file(session, path) for path in seen}


def edit_diff(call: ToolCall, before: dict[Path, str | None]) -> Json:
    """To add to the response (bash-edit-diff-lists-new-and-deleted-files)."""
    texts = {str(path): (old, read_file(call.session, path)) for path, old in before.items()}
    changed = {name: (old, new) for name, (old, new) in texts.items() if old != new}
    if not changed:
        return {}
    files = [_diff(name, *changed[name]) for name in list(changed)[:MAX_DIFFS]]
    lists = {
        "changedFiles": list(changed),
        "createdFiles": [name for name, (old, _) in changed.items() if old is None],
        "deletedFiles": [name for name, (_, new) in changed.items() if new is None],
    }
    named = {key: names[:MAX_NAMES] for key, names in lists.items() if names}
    return {"bashEditDiff": {"files": files, "moreFiles": len(changed) - len(files), **named}}


def _diff(name: str, old: str | None, new: str | None) -> Json:
    hunks = structured_patch(old or "", new or "")
    if old is None:
        return {"filePath": name, "hunks": [hunk | {"oldStart": 0} for hunk in hunks], "created": True}
    if new is None:
        return {"filePath": name, "hunks": [hunk | {"newStart": 0} for hunk in hunks], "deleted": True}
    return {"filePath": name, "hunks": hunks}
