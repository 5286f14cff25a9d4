"""Worktrees: git's own in the workspace, or those that WorktreeCreate hooks make in its place."""

import os
import re
from contextlib import suppress
from pathlib import Path

from simulator.common.javascript import Json
from simulator.hooks.reading import Reading
from simulator.session.calls.actions.registry import action, obstacle
from simulator.session.calls.tool_call import ToolCall
from simulator.session.state import Session
from simulator.session.thread import Worktree
from simulator.tools.files import Impossible
from simulator.tools.results import Result
from simulator.workspace.project import find_checkout
from simulator.workspace.workspace import Workspace

_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


async def create(session: Session, name: str, call_id: str | None = None, for_agent: bool = False) -> Worktree:
    """Once there is a hook, git is not tried, even if the hook fails (worktree-create-failure-is-a-tool-error)."""
    if not re.fullmatch(r"[\w.-]{1,64}(/[\w.-]+)*", name, re.ASCII) or {".", ".."} & set(name.split("/")):
        raise Impossible(f"{name} is not a valid name for a worktree.")
    came_from, workspace = session.main.cwd, session.fixture.workspace
    has_hooks = any(not hook.off for hook in session.dispatcher.candidates("WorktreeCreate"))
    if has_hooks or session.recorder.driver.insists_on("WorktreeCreate"):
        outcome = await session.fire("WorktreeCreate", {"name": name}, call_id=call_id)
        if outcome.readings:
            return Worktree(_path_from_hooks(session, outcome.readings, for_agent), None, came_from)
    top = find_checkout(workspace.root)
    top = top if workspace.holds(top) else workspace.root
    path, branch = top / ".claude/worktrees" / name, f"worktree-{name.replace('/', '+')}"
    if not workspace.holds(path):
        raise Impossible(f"{path} leads outside the workspace.")
    if not path.is_dir():
        if (added := workspace.git("worktree", "add", "-B", branch, str(path))).returncode:
            raise Impossible(f"A worktree needs a git repository or a WorktreeCreate hook. {added.stderr.strip()}")
        _copy_included(workspace, top, path)
    return Worktree(path, branch, came_from, workspace.git("rev-parse", "HEAD", cwd=path).stdout.strip())


def _copy_included(workspace: Workspace, top: Path, worktree: Path) -> None:
    """Files that git ignores, and that .worktreeinclude names (worktreeinclude-copies-ignored-files)."""
    if not (top / ".worktreeinclude").is_file():
        return
    named = workspace.git("ls-files", "-z", "--others", "--ignored", "--exclude-from=.worktreeinclude", cwd=top)
    for name in workspace.git("check-ignore", "-z", "--stdin", cwd=top, stdin=named.stdout).stdout.split("\0"):
        source, copy = top / name, worktree / name
        if source.is_file() and workspace.holds(source) and workspace.holds(copy):
            with suppress(OSError):
                workspace.write(copy, source.read_bytes())
                copy.chmod(source.stat().st_mode)


def _path_from_hooks(session: Session, readings: list[Reading], for_agent: bool) -> Path:
    for reading in (reading for reading in readings if reading.status == "ok"):
        lines = [line.strip() for line in _COLOURS.sub("", reading.plain).split("\n") if line.strip()]
        if given := reading.specific.get("worktreePath") or "".join(lines[-1:]):
            if os.path.isabs(given) and {".", ".."} & set(given.split("/")):
                raise Impossible(f"The hook's path must not hold . or ..: {given}")
            path = session.configuration.places.expand(session.configuration.places.relocate(given), session.main.cwd)
            root = session.fixture.workspace.root
            steps = (step for step in (path, *path.parents) if root in step.parents)
            if link := next(filter(os.path.islink, steps), None):  # worktree-path-through-a-symlink
                raise Impossible(f"Cannot use the WorktreeCreate hook's worktree: {link} is a symlink.")
            if session.host.has_folder(path):
                return path
            # worktree-create-prints-json-not-a-path
            no_folder = f"WorktreeCreate hook returned a path that is not a directory: {path}. Create it first."
            raise Impossible(no_folder if for_agent else f'Path "{path}" does not exist')
    failures = [f"{r.hook.text}: {r.answer.stderr.strip() or r.failure}" for r in readings if r.status != "ok"]
    raise Impossible(f"WorktreeCreate hook failed: {'; '.join(failures) or 'it printed no path'}")


def work_in(session: Session, worktree: Worktree) -> tuple[int, int]:
    """How many files have changed there, and how many commits were made."""
    if not session.fixture.workspace.holds(worktree.path):
        return 0, 0
    git = session.fixture.workspace.git
    changed = git("status", "--porcelain", "--", ".", cwd=worktree.path).stdout.splitlines()
    commits = git("rev-list", f"{worktree.start}..HEAD", cwd=worktree.path).stdout.split() if worktree.start else []
    return len(changed), len(commits)


async def remove(session: Session, worktree: Worktree, call_id: str | None = None) -> bool:
    """Only a hook can remove what lies outside the workspace."""
    workspace, path = session.fixture.workspace, worktree.path
    if worktree.branch is None or session.recorder.driver.insists_on("WorktreeRemove"):
        outcome = await session.fire("WorktreeRemove", {"worktree_path": str(path)}, call_id=call_id)
        if outcome.readings:
            return all(reading.status == "ok" for reading in outcome.readings) or not session.host.has_folder(path)
    if not workspace.holds(path):
        session.warn(f"{path} is outside the workspace, so only a WorktreeRemove hook can remove it.", call_id)
        return False
    removed = not workspace.git("worktree", "remove", "--force", str(path)).returncode
    if worktree.branch:
        workspace.git("branch", "-D", worktree.branch)
    return removed


def describe(worktree: Worktree) -> Json:
    return {"worktreePath": str(worktree.path)} | ({"worktreeBranch": worktree.branch} if worktree.branch else {})


@action("EnterWorktree")
async def enter(call: ToolCall) -> Result:
    """The working folder moves, but CLAUDE_PROJECT_DIR does not (worktree-tools-use-git)."""
    session = call.session
    if session.process.worktree:
        raise Impossible("The session is in a worktree already.")
    session.process.worktree = await create(session, call.input.get("name") or f"tree-{call.id[-6:]}", call.id)
    session.main.cwd = session.process.worktree.path
    session.report_status()
    message = f"The session now works in the worktree {session.process.worktree.path}."
    return Result(describe(session.process.worktree) | {"message": message}, message)


@obstacle("ExitWorktree")
def obstacle_to_leaving(call: ToolCall) -> str | None:
    worktree = call.session.process.worktree
    if worktree is None:
        return "The session is not in a worktree."
    is_careful = call.input["action"] == "remove" and not call.input.get("discard_changes")
    if is_careful and (worktree.branch is None or any(work_in(call.session, worktree))):
        return "The worktree may hold work. Keep it, or pass discard_changes."
    return None


@action("ExitWorktree")
async def leave(call: ToolCall) -> Result:
    session, wanted = call.session, call.input["action"]
    if (worktree := session.process.worktree) is None:
        raise Impossible("The session is not in a worktree.")
    back = str(worktree.came_from)
    response: Json = {"action": wanted, "originalCwd": back, **describe(worktree)}
    session.process.worktree, session.main.cwd = None, worktree.came_from
    if wanted == "remove":
        files, commits = work_in(session, worktree) if worktree.branch else (0, 0)  # a hook's is not looked into
        response["removed"] = await remove(session, worktree, call.id)
        response |= {"discardedFiles": files, "discardedCommits": commits}
    session.report_status()
    message = f"The worktree is {'removed' if response.get('removed') else 'kept'}. The session is back in {back}."
    return Result(response | {"restoredCwd": back, "originalCwdMissing": False, "message": message}, message)
