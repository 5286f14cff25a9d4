"""Where the other policy's files are read from. A path is relative to the project, and may lead up out of it."""

import io
import os
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from simulator.common.errors import InputError
from simulator.common.wording import listing
from simulator.workspace.git import REPOSITORY_VARIABLES
from simulator.workspace.project import find_checkout

NO_POLICY = "none"
# What a package manager or an interpreter made, and sessions' own leavings.
_MADE_BY_TOOLS = ("node_modules", ".venv", "venv", "__pycache__", ".git")
_NOT_UNDER_CLAUDE = (".claude/worktrees", ".claude/scenarios", ".claude/projects")
_LINK, _SUBMODULE, _EXECUTABLE = "120000", "160000", "100755"


class File(NamedTuple):
    data: bytes  # for a symlink, where it points
    is_executable: bool = False
    is_link: bool = False


class ProjectVersion(Protocol):
    def has_file(self, path: str) -> bool: ...

    def files_at(self, path: str) -> dict[str, File]:
        """The file of this name, or all those in the folder."""

    def cannot_know(self, paths: Iterable[str]) -> set[str]:
        """Of files that it lacks, those that it would lack in any case. They stay as they are."""


def open_source(name: str, project: Path | None) -> ProjectVersion:
    """A folder with a policy in it comes first; then a revision; then any folder."""
    folder = Path(os.path.expanduser(name))
    if not os.path.isdir(folder / ".claude") and project and (tree := _tree_of(name, project)):
        return Revision(project, tree)
    if not (name and os.path.isdir(folder)):
        where = f"a git revision of {project}" if project else "a revision (the scenario has no project to have one)"
        branches = _run_git(project, "branch", "--format=%(refname:short)").stdout.split()[:8] if project else []
        known = f". Its branches include {listing(map(os.fsdecode, branches))}" if branches else ""
        raise InputError(f"--against {name}: this is not `none`, a folder, or {where}{known}")
    if os.path.isfile(folder / "settings.json") and not os.path.isdir(folder / ".claude"):
        raise InputError(f"--against {name}: name a project's folder, which has its settings in .claude/")
    return FolderVersion(folder.resolve())


def is_left_alone(path: str) -> bool:
    return any(part in _MADE_BY_TOOLS for part in path.split("/")) or any(
        is_at(path, folder) for folder in _NOT_UNDER_CLAUDE
    )


def is_at(path: str, place: str) -> bool:
    return path == place or path.startswith(place + "/")


class FolderVersion:
    def __init__(self, root: Path, follows_links: bool = True) -> None:
        self._root, self._follows_links = root, follows_links
        self._top = find_checkout(root)

    def has_file(self, path: str) -> bool:
        return self._is_inside(path) and os.path.isfile(self._root / path)

    def files_at(self, path: str) -> dict[str, File]:
        try:
            return dict(self._walk(path, ())) if self._is_inside(path) else {}
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}", error.filename) from None

    def cannot_know(self, paths: Iterable[str]) -> set[str]:
        return {path for path in paths if not self._is_inside(path)}

    def _is_inside(self, path: str) -> bool:
        return Path(os.path.normpath(self._root / path)).is_relative_to(self._top)

    def _walk(self, path: str, above: tuple[str, ...]) -> Iterator[tuple[str, File]]:
        full = self._root / path
        if is_left_alone(path):
            return
        if os.path.islink(full) and not self._follows_links:
            yield path, File(os.fsencode(os.readlink(full)), is_link=True)
        elif os.path.isfile(full):
            yield path, File(full.read_bytes(), bool(full.stat().st_mode & 0o100))
        elif os.path.isdir(full) and (real := os.path.realpath(full)) not in above:
            for name in sorted(os.listdir(full)):
                yield from self._walk(f"{path}/{name}", (*above, real))


class Revision:
    """Read from git's objects, so that no checkout, index or reference of the user's changes."""

    def __init__(self, project: Path, tree: str) -> None:
        self._project, self._entries = project, dict[str, tuple[str, str]]()
        top = find_checkout(project)
        prefix = f"{project.relative_to(top)}/".removeprefix("./")
        for record in self._git("ls-tree", "-r", "-z", "--full-tree", tree).split(b"\0")[:-1]:
            about, _, name = os.fsdecode(record).partition("\t")
            mode, _, blob = about.split()
            path = name.removeprefix(prefix) if name.startswith(prefix) else os.path.relpath(top / name, project)
            self._entries[path] = mode, blob

    def has_file(self, path: str) -> bool:
        return path in self._entries

    def files_at(self, path: str) -> dict[str, File]:
        names = [path] if path in self._entries else [name for name in self._entries if is_at(name, path)]
        names = [name for name in names if self._entries[name][0] != _SUBMODULE and not is_left_alone(name)]
        request = "".join(f"{self._entries[name][1]}\n" for name in names).encode()
        stream, files = io.BytesIO(self._git("cat-file", "--batch", stdin=request) if names else b""), {}
        for name in names:
            mode, size = self._entries[name][0], stream.readline().split()[-1]
            if not size.isdigit():
                raise InputError(f"this clone lacks the content of {name} at that revision; fetch it first")
            files[name] = File(stream.read(int(size) + 1)[:-1], mode == _EXECUTABLE, mode == _LINK)
        return files

    def cannot_know(self, paths: Iterable[str]) -> set[str]:
        """What git ignores, what lies in a submodule, and the person's local settings."""
        modules = [name for name, (mode, _) in self._entries.items() if mode == _SUBMODULE]
        unknown = {path: any(is_at(path, module) for module in modules) for path in paths}
        asked = b"".join(os.fsencode(f"./{path}\0") for path, is_in_module in unknown.items() if not is_in_module)
        ignored = os.fsdecode(_run_git(self._project, "check-ignore", "-z", "--stdin", stdin=asked).stdout).split("\0")
        return {*filter(unknown.get, unknown), *map(os.path.normpath, ignored), ".claude/settings.local.json"}

    def _git(self, *args: str, stdin: bytes = b"") -> bytes:
        done = _run_git(self._project, *args, stdin=stdin)
        if done.returncode:
            raise InputError(f"git {args[0]} failed: {done.stderr.decode(errors='replace').strip()}", self._project)
        return done.stdout


def _tree_of(revision: str, project: Path) -> str:
    if not revision or not os.path.exists(find_checkout(project) / ".git"):
        return ""
    done = _run_git(project, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    return "" if done.returncode else done.stdout.decode().strip()


def _run_git(project: Path, *args: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    env = {name: value for name, value in os.environ.items() if name not in REPOSITORY_VARIABLES}
    env |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1"}
    try:
        command = ["git", "-c", "core.fsmonitor=false", *args]
        return subprocess.run(command, cwd=project, env=env, input=stdin, capture_output=True)
    except FileNotFoundError:
        raise InputError("comparing with a revision needs git: install it, or put it on PATH") from None
