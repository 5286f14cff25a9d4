"""The sealed sandbox that a whole session runs in, for `hooksim verify`.

Where `--isolate` shows the machine and hides its secrets, this starts from nothing and adds what programs need.
"""

import os
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from glob import glob
from pathlib import Path

from simulator.common.errors import InputError
from simulator.sandbox.mounts import host_sockets
from simulator.sandbox.policy import outermost
from simulator.sandbox.withheld import find_credentials, own_configs, own_homes

_SYSTEM = """
    /usr /bin /sbin /lib /lib32 /lib64 /nix/store /gnu/store /etc/alternatives /etc/ld.so.* /etc/ld-musl-* /etc/passwd
    /etc/group /etc/nsswitch.conf /etc/hosts /etc/localtime /etc/os-release /etc/terminfo /etc/java* /etc/python*
"""
_MAX_LINKS = 40
_ORDINARY_USER = "1000"  # Claude Code refuses bypassPermissions to root


def require_seal() -> list[str]:
    if sys.platform != "linux":
        raise InputError(
            "verify lets Claude Code really run a scenario's commands, so it needs a sandbox that has been tested, "
            "and only Linux has one. Run it in a Linux container or virtual machine"
        )
    if (program := shutil.which("bwrap")) is None:
        raise InputError(
            "verify needs bubblewrap. Install it with `apt install bubblewrap`, `dnf install bubblewrap` "
            "or `pacman -S bubblewrap`"
        )
    return [program, "--unshare-all", "--die-with-parent", "--cap-drop", "ALL"]


def sealed(
    argv: Sequence[str],
    writable: Path,
    readable: Iterable[Path],
    placed: Mapping[Path, Path] | None = None,
    writable_as: Mapping[Path, Path] | None = None,
) -> list[str]:
    """The command that runs `argv` with no network and no variables.

    `placed` shows folders under other names, read-only. `writable_as` does so for parts of `writable`.
    """
    command = [*require_seal(), "--new-session", "--clearenv", "--proc", "/proc", "--dev", "/dev"]
    command += ["--tmpfs", "/tmp", "--tmpfs", "/var/tmp"]
    for around in {name.parent for name in writable_as or ()} - {Path("/")}:  # as one can write beside a project
        command += ["--tmpfs", str(around)]
    if os.getuid() == 0:
        command += ["--uid", _ORDINARY_USER, "--gid", _ORDINARY_USER]
    system = [Path(path) for pattern in _SYSTEM.split() for path in glob(pattern)]
    shown, links = _in_sight([*system, *readable])
    for path in shown:
        command += ["--ro-bind", str(path), str(path)]
    for link in links:
        command += ["--symlink", os.readlink(link), str(link)]
    for secret in outermost({*find_credentials(), *host_sockets()}):
        if shown & {secret, *secret.parents}:
            command += ["--tmpfs", str(secret)] if secret.is_dir() else ["--ro-bind", os.devnull, str(secret)]
    for name, folder in {**(writable_as or {}), writable: writable}.items():
        command += ["--bind", str(folder), str(name)]
    for name, folder in (placed or {}).items():
        command += ["--ro-bind", str(folder), str(name)]
    return [*command, "--remount-ro", "/", "--chdir", "/", "--", *argv]


def _in_sight(paths: Iterable[Path]) -> tuple[set[Path], set[Path]]:
    """The real files and folders behind these paths, and the links on the way. None shows a home as a whole."""
    private = {*own_configs(), *(home / name for home in own_homes() for name in (".local", ".config", ".cache"))}
    private |= {*own_homes(), Path("/tmp"), Path("/var/tmp"), Path("/run"), Path("/etc")}
    refused = {above for folder in private for above in (folder.resolve(), *folder.resolve().parents)}
    links: set[Path] = set()
    real = {_follow(path, links) for path in paths if os.path.exists(path)}
    shown = outermost({path for path in real - refused if path.parts[1] not in ("proc", "dev")})
    return shown, {link for link in links if shown.isdisjoint(link.parents)}


def _follow(path: Path, links: set[Path], depth: int = 0) -> Path:
    real = Path("/")
    for name in path.absolute().parts[1:]:
        real = real.parent if name == ".." else real / name
        if real.is_symlink() and depth < _MAX_LINKS:
            links.add(real)
            real = _follow(real.parent / os.readlink(real), links, depth + 1)
    return real
