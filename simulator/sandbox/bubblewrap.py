"""The Linux sandbox: the machine read-only, in new user, process and network namespaces."""

import os
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simulator.errors import InputError
from simulator.sandbox.policy import Policy
from simulator.sandbox.stand_in import StandIn
from simulator.sandbox.withheld import steers_loader

# When a hook's first process ends, or hooksim does, the process namespace goes and takes the rest with it.
_CONFINE = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")
_TEMPORARY = ("/tmp", "/var/tmp")
_VIEWS = Path("/run/hooksim")


class Mount(NamedTuple):
    option: str
    source: Path | None = None


_EMPTY_FOLDER = Mount("--tmpfs")


def confining_command(needed_by: str) -> list[str]:
    if (program := shutil.which("bwrap")) is None:
        raise InputError(
            f"{needed_by} needs bubblewrap. Install it with `apt install bubblewrap`, `dnf install bubblewrap` "
            "or `pacman -S bubblewrap`"
        )
    return [program, *_CONFINE]


class Bubblewrap:
    tested = True
    advice = (
        "It needs unprivileged user namespaces: on Ubuntu, give bwrap an AppArmor profile that allows `userns`; "
        "in a container, start it with namespaces allowed"
    )

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._command = confining_command("--isolate")
        for name in filter(steers_loader, policy.env):
            self._command += ["--setenv", name, policy.env[name]]
        self.variables = {"TMPDIR": "/tmp", "XDG_CACHE_HOME": "/var/tmp/cache"}
        self._empty_file = policy.scratch / "empty"
        self._empty_file.touch()
        self._mounts = {
            Path("/"): Mount("--ro-bind", Path("/")),
            Path("/dev"): Mount("--dev"),
            Path("/proc"): Mount("--proc"),
            Path("/run"): _EMPTY_FOLDER,
        }
        self._replace_temporary_folders()
        self._replace_home()
        self._mounts[policy.workspace] = Mount("--bind", policy.workspace)

    def wrap(self, argv: Sequence[str], cwd: Path) -> list[str]:
        mounts = self._mounts | dict(self._masks())
        command = list(self._command)
        for path in sorted(mounts, key=lambda path: len(path.parts)):
            option, source = mounts[path]
            self._clear_way_to(path)
            command += [option, str(source), str(path)] if source else [option, str(path)]
        return [*command, "--chdir", str(cwd), "--", *argv]

    def close(self) -> None:
        """The namespaces have ended with their hooks."""

    def _replace_temporary_folders(self) -> None:
        replaced = {Path("/run"), Path("/dev")}
        for number, name in enumerate(filter(os.path.isdir, _TEMPORARY)):
            folder = self._policy.scratch / f"tmp-{number}"
            folder.mkdir()
            replaced.add(Path(name).resolve())
            self._mounts[Path(name).resolve()] = Mount("--bind", folder)
        for path in sorted(self._policy.readable):
            if path not in self._mounts and self._holder(path) in replaced and os.path.exists(path):
                self._borrow(path, path.resolve())

    def _replace_home(self) -> None:
        policy = self._policy
        for name, real in (("home", policy.home), ("config", policy.config)):
            if real:
                stand_in = StandIn(real, policy.scratch / name, {*policy.credentials, policy.scratch}, self._view)
                stand_in.fill(with_folders=real == policy.config)
                self._mounts[real] = Mount("--bind", stand_in.path)
                for path in stand_in.borrowed:
                    self._borrow(path, path)

    def _borrow(self, path: Path, source: Path) -> None:
        self._mounts[path] = Mount("--ro-bind-try", source)

    def _view(self, folder: Path) -> Path:
        self._borrow(_VIEWS / folder.name, folder)
        return _VIEWS / folder.name

    def _holder(self, path: Path) -> Path:
        """The nearest mount point above a path."""
        return next(parent for parent in path.parents if parent in self._mounts)

    def _masks(self) -> Iterator[tuple[Path, Mount]]:
        """Cover each credential and socket wherever it shows. A read-only mount does not stop a connection."""
        secrets = {*self._policy.credentials, *host_sockets()}
        shown = [(path, source) for path, (option, source) in self._mounts.items() if source and option != "--bind"]
        for secret in secrets:
            above = set(secret.parents)
            if above & secrets or not os.path.exists(secret):
                continue
            for mount_point, source in shown:
                if source in above:
                    path = mount_point / secret.relative_to(source)
                    if self._holder(path) == mount_point:
                        yield path, _EMPTY_FOLDER if secret.is_dir() else Mount("--ro-bind", self._empty_file)

    def _clear_way_to(self, path: Path) -> None:
        """A hook may have left a symlink where bwrap is about to make a mount point."""
        if path.parent == path:
            return
        holder = self._holder(path)
        option, folder = self._mounts[holder]
        if option == "--bind" and folder:
            for name in path.parts[len(holder.parts) :]:
                folder /= name
                if folder.is_symlink():
                    folder.unlink(missing_ok=True)


def host_sockets() -> set[Path]:
    """Read anew for each hook, since daemons come and go. Abstract sockets stay behind with the network."""
    lines = Path("/proc/net/unix").read_bytes().splitlines()
    names = {line.split(maxsplit=7)[-1] for line in lines}
    sockets = set()
    for name in names:
        with suppress(OSError):
            if name.startswith(b"/") and stat.S_ISSOCK(os.stat(name).st_mode):
                sockets.add(Path(os.fsdecode(os.path.realpath(name))))
    return sockets
