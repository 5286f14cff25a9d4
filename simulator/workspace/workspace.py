"""A workspace's life, and the only ways in which hooksim itself changes what is in it."""

import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from simulator.common.errors import InputError
from simulator.common.systems import refuse_on_windows
from simulator.kernel import linux, own_mounts
from simulator.workspace.disk import discard, explaining_full_disk, remove
from simulator.workspace.git import IDENTITY, Confinement, hook_variables, run_git
from simulator.workspace.mirror import Mirror, Progress
from simulator.workspace.plan import Plan, TooBig
from simulator.workspace.project import find_checkout, holds_home
from simulator.workspace.survey import plan_copy, plan_corrections

if TYPE_CHECKING:
    from simulator.workspace.temporary import TemporaryFolder

_ADVICE = "Run hooksim in a project's folder, name one with --project, or put `project: none` in the scenario"


class Outside(Exception):
    """A change would have landed outside the workspace, at the path that it is given."""


class Workspace:
    def __init__(self, source: Path | None, folder: "TemporaryFolder", keep: bool, alone: bool) -> None:
        base = folder.path
        self.source, self.base, self.keep = source, base, keep
        self._folder = folder
        self.home, self.state = base / "home", base / "state"
        self.git_env = hook_variables(base)
        # A project inside a repository keeps its place there: hooks reach for ../node_modules and the top's scripts.
        project = source or Path("/project")
        self._checkout = find_checkout(source) if source and not alone else project
        self._checkout_copy = base / "work" / self._checkout.name
        self.root = self._checkout_copy / project.relative_to(self._checkout)
        self._mirror = Mirror(str(base))
        self._layer: Path | None = None  # holds the changes, while the copy is an overlay
        self._is_whole = True
        self.copied_at = 0.0  # when the last copy was finished; a file that is older is as in the original
        self.object_stores: dict[str, str] = {}  # git's objects are read in place; with each store, its second place
        self.confinement: Confinement | None = None

    @classmethod
    def create(
        cls,
        project: Path | None,
        *,
        keep: bool = False,
        alone: bool = False,
        overlay: bool = False,
        progress: Progress | None = None,
    ) -> Self:
        """With `alone`, a repository around the project is not copied. See `reset` for `overlay`."""
        refuse_on_windows()
        from simulator.workspace.temporary import TemporaryFolder  # Windows lacks its locks

        source = project.resolve() if project else None
        if source and holds_home(source):
            raise InputError(f"a home directory is too big to copy into a workspace. {_ADVICE}", source)
        with explaining_full_disk():
            workspace = cls(source, TemporaryFolder(keep), keep, alone)
        try:
            workspace.reset(progress, overlay)
        except BaseException:
            workspace.keep = False
            workspace.close()
            raise
        return workspace

    @property
    def stands_for(self) -> tuple[Path, Path] | None:
        """The real folder and its copy: the whole checkout, if all of that was taken."""
        if self.source is None:
            return None
        return (self._checkout, self._checkout_copy) if self._is_whole else (self.source, self.root)

    @property
    def borrowed(self) -> list[Path]:
        """The folders outside that the copy reads from."""
        return [self._checkout, *map(Path, self.object_stores)] if self.source else []

    @property
    def changes(self) -> Path:
        """A folder that holds every file changed under the root, by the same names. An overlay's holds no others."""
        return self._layer / "changes" / self.root.relative_to(self._checkout_copy) if self._layer else self.root

    @property
    def entrance(self) -> list[str]:
        """What must go before a command in another terminal, for it to see the workspace."""
        return own_mounts.entrance() if self._layer else []

    def reset(self, progress: Progress | None = None, overlay: bool | None = None) -> None:
        """Make everything what a new workspace would be now, at the same paths.

        With `overlay`, it is an overlay where the system allows, which costs the same at any size. Only this process
        and its children see that, and only contained hooks are safe in it. By default it stays what it was.
        """
        overlay = self._layer is not None if overlay is None else overlay
        self._unmount()
        if self.source and not (os.path.isdir(self.source) and os.access(self.source, os.R_OK | os.X_OK)):
            raise InputError("the project is not a folder that can be read", self.source)
        with explaining_full_disk():
            if not (overlay and self._suits_an_overlay() and self._mount_overlay()):
                self._copy(progress)

    def close(self) -> None:
        self._unmount()
        if not self.keep:
            discard(str(self.base))
        self._folder.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def relocate_paths(self, value: str) -> str:
        """For a variable that holds a path, or a list of them as PATH does."""
        if self.stands_for is None or "/" not in value:
            return value
        original, copy = self.stands_for

        def relocate(path: str) -> str:
            # As it is spelt comes first: an environment's python is a link that leads out of the project.
            for form in (os.path.normpath(path), os.path.realpath(path)):
                if f"{form}/".startswith(f"{original}/") and not f"{form}/".startswith(f"{self.base}/"):
                    return f"{copy}{form.removeprefix(str(original))}"
            return path

        return ":".join(relocate(path) if os.path.isabs(path) else path for path in value.split(":"))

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

    def _suits_an_overlay(self) -> bool:
        checkout = self._checkout
        if not (self.source and own_mounts.is_available()) or self.keep or holds_home(checkout):
            return False
        # In a user namespace, an overlay cannot change the files of another user or group.
        status = checkout.stat()
        is_own = os.geteuid() == 0 or (status.st_uid, status.st_gid) == (os.geteuid(), os.getegid())
        has_mounts = any(path.startswith(f"{checkout}/") for path in (*linux.mount_points(), str(self.base)))
        return is_own and not has_mounts

    def _mount_overlay(self) -> bool:
        """Says whether the kernel allowed it."""
        surveyed_ns, plan = time.time_ns(), self._new_plan()
        plan_corrections(plan)
        # The corrections are the first changes. Each layer has a new name, since the kernel may still hold the last.
        layer = self.base / f"layer-{os.urandom(4).hex()}"
        around = plan.folder(str(self._checkout_copy.parent)).entries
        plan.folder(str(layer)).entries["changes"] = around.pop(self._checkout_copy.name)
        plan.folder(str(self._checkout_copy))
        self._mirror.match(plan.tree, surveyed_ns)
        try:
            with own_mounts.permission():
                linux.mount_overlay(str(self._checkout), str(layer), str(self._checkout_copy))
        except OSError:
            return False
        self._layer, self._is_whole, self.object_stores = layer, True, plan.object_stores
        return True

    def _unmount(self) -> None:
        if self._layer:
            with own_mounts.permission(), suppress(OSError):  # a hook may have moved the folder
                linux.unmount(str(self._checkout_copy))
            self._layer = None

    def _copy(self, progress: Progress | None) -> None:
        surveyed_ns = time.time_ns()
        plan, self._is_whole = self._plan_copy()
        self._mirror.match(plan.tree, surveyed_ns, progress)
        self.object_stores, self.copied_at = plan.object_stores, time.time()
        if not self._is_whole:
            self._excuse_missing_files()

    def _plan_copy(self) -> tuple[Plan, bool]:
        """The plan, and whether it has the whole checkout and not only the project's part of it."""
        if self.source is None:
            return self._new_plan(), True
        if self._checkout != self.source and not holds_home(self._checkout):
            with suppress(TooBig):
                return plan_copy(self._new_plan(), str(self._checkout)), True
        try:
            return plan_copy(self._new_plan(), str(self.source)), self._checkout == self.source
        except TooBig as limit:
            cause = f"too big to copy into a workspace (over {limit}, not counting installed dependencies)"
            raise InputError(f"{cause}. {_ADVICE} and pass the hooks with --settings", self.source) from None

    def _new_plan(self) -> Plan:
        plan = Plan(str(self.base), str(self._checkout), str(self._checkout_copy))
        for path in (self.root, self.home, self.state):
            plan.folder(str(path))
        return plan

    def _excuse_missing_files(self) -> None:
        """Keep git from reporting the rest of the repository, which was not copied, as deleted."""
        top = self._checkout_copy
        others = self.git("ls-files", "-z", "--", f":(exclude,literal){self.root.relative_to(top)}", cwd=top)
        self.git("update-index", "--skip-worktree", "-z", "--stdin", cwd=top, stdin=others.stdout)
