"""A workspace's life, and the only ways in which hooksim itself changes what is in it."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

from simulator.errors import InputError
from simulator.workspace.disk import discard, explaining_full_disk, new_temporary_folder, remove
from simulator.workspace.git import IDENTITY, REPOSITORY_VARIABLES, Confinement, hook_variables, run_git
from simulator.workspace.mirror import Mirror, Progress
from simulator.workspace.plan import Plan, TooBig
from simulator.workspace.project import find_checkout, holds_home
from simulator.workspace.survey import survey

_ADVICE = "Run hooksim in a project's folder, name one with --project, or put `project: none` in the scenario"


class Outside(Exception):
    """A change would have landed outside the workspace."""

    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} leads outside the workspace")
        self.path = path


class Workspace:
    unset_env: tuple[str, ...] = REPOSITORY_VARIABLES

    def __init__(self, source: Path | None, base: Path, keep: bool, alone: bool) -> None:
        self.source, self.base, self.keep = source, base, keep
        self.home, self.state = base / "home", base / "state"
        self.git_env = hook_variables(base)
        # A project inside a repository keeps its place there: hooks reach for ../node_modules and the top's scripts.
        project = source or Path("/project")
        self._checkout = find_checkout(source) if source and not alone else project
        self._checkout_copy = base / "work" / self._checkout.name
        self.root = self._checkout_copy / project.relative_to(self._checkout)
        self._mirror = Mirror(str(base))
        self.borrowed: list[Path] = []  # The folders outside that the copy reads from.
        self.confinement: Confinement | None = None

    @classmethod
    def create(
        cls, project: Path | None, *, keep: bool = False, alone: bool = False, progress: Progress | None = None
    ) -> Self:
        """With `alone`, a repository around the project is not copied."""
        source = project.resolve() if project else None
        if source and holds_home(source):
            raise InputError(f"a home directory is too big to copy into a workspace. {_ADVICE}", source)
        with explaining_full_disk():
            base = new_temporary_folder("hooksim")
        try:
            workspace = cls(source, base, keep, alone)
            workspace.reset(progress)
        except BaseException:
            discard(str(base))
            raise
        return workspace

    def reset(self, progress: Progress | None = None) -> None:
        """Make everything what a new workspace would be now, at the same paths."""
        surveyed_ns = time.time_ns()
        plan, is_whole = self._plan()
        with explaining_full_disk():
            self._mirror.match(plan.tree, surveyed_ns, progress)
        self.borrowed = [self._checkout, *map(Path, plan.object_stores)] if self.source else []
        if not is_whole:
            self._excuse_missing_files()

    def close(self) -> None:
        if not self.keep:
            discard(str(self.base))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def holds(self, path: Path | str) -> bool:
        """Whether a write to `path`, which may be relative to the root, stays inside, following every symlink."""
        return self._destination(self.root / path) is not None

    def write(self, path: Path, content: str | bytes | None) -> None:
        """Write exactly `content`, or delete for None."""
        if content is None:
            self.remove_tree(path)
            return
        destination = self._destination(self.root / path)
        if destination is None:
            raise Outside(path)
        with explaining_full_disk():
            destination.parent.mkdir(parents=True, exist_ok=True)
            # Opening a pipe that a hook left here would otherwise wait for ever.
            with open(
                destination, "wb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK, 0o666)
            ) as file:
                file.write(content if isinstance(content, bytes) else content.encode(errors="surrogatepass"))

    def remove_tree(self, path: Path) -> None:
        """Delete a file or a folder. A symlink is itself deleted, wherever it points."""
        named = self.root / path
        parent = self._destination(named.parent)
        target = Path(os.path.normpath(parent / named.name)) if parent else None
        if target is None or self.base not in target.parents:
            raise Outside(path)
        remove(str(target))

    def git(self, *args: str, cwd: Path | None = None, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return run_git(args, cwd or self.root, self.base, stdin, self.confinement)

    def init_git(self) -> None:
        """Make the root a new repository on `main`, with all that is not ignored in one commit."""
        self.remove_tree(self.root / ".git")
        self._git_or_fail("init", "--quiet", "--template=", "--initial-branch=main")
        for name in ("hooks", "info"):
            (self.root / ".git" / name).mkdir()
        # Under a scratch home, a hook that commits has no other identity.
        with open(self.root / ".git/config", "a") as config:
            config.write(f"[user]\n\tname = {IDENTITY['user.name']}\n\temail = {IDENTITY['user.email']}\n")
        self._git_or_fail("add", "--all")
        self._git_or_fail("commit", "--quiet", "--allow-empty", "--message=start")

    def _git_or_fail(self, *args: str) -> None:
        result = self.git(*args)
        if result.returncode:
            raise InputError(f"cannot make the workspace a repository: git {args[0]} said: {result.stderr.strip()}")

    def _destination(self, path: Path) -> Path | None:
        if "\0" in str(path):
            return None
        destination = Path(os.path.realpath(path))
        # At a symlink loop, realpath gives up and leaves the rest of the path unresolved.
        if any(map(os.path.islink, (destination, *destination.parents))):
            return None
        return destination if destination.is_relative_to(self.base) else None

    def _plan(self) -> tuple[Plan, bool]:
        """The plan, and whether it has the whole checkout and not only the project's part of it."""
        if self.source is None:
            return self._survey(None), True
        if not (os.path.isdir(self.source) and os.access(self.source, os.R_OK | os.X_OK)):
            raise InputError("the project is not a folder that can be read", self.source)
        if self._checkout != self.source and not holds_home(self._checkout):
            with suppress(TooBig):
                return self._survey(self._checkout), True
        try:
            return self._survey(self.source), self._checkout == self.source
        except TooBig as limit:
            cause = f"too big to copy into a workspace (over {limit}, not counting installed dependencies)"
            raise InputError(f"{cause}. {_ADVICE} and pass the hooks with --settings", self.source) from None

    def _survey(self, folder: Path | None) -> Plan:
        plan = Plan(str(self.base), str(self._checkout), str(self._checkout_copy))
        if folder:
            survey(plan, str(folder))
        for path in (self.root, self.home, self.state):
            plan.folder(str(path))
        return plan

    def _excuse_missing_files(self) -> None:
        """Keep git from reporting the rest of the repository, which was not copied, as deleted."""
        top = self._checkout_copy
        others = self.git("ls-files", "-z", "--", f":(exclude,literal){self.root.relative_to(top)}", cwd=top)
        self.git("update-index", "--skip-worktree", "-z", "--stdin", cwd=top, stdin=others.stdout)
