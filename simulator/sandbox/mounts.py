"""What hooks see of the disk where there are namespaces. All that is not listed here is read-only."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from simulator.kernel.namespaces import Mounts
from simulator.sandbox.policy import SandboxPolicy, lies_in

# These only say who a user is. Without them, an account from a company's directory has no name.
USER_DIRECTORIES = ("/run/nscd/", "/var/run/nscd/", "/run/systemd/userdb/", "/var/lib/sss/pipes/nss", "/run/nslcd/")


def mounts_for(policy: SandboxPolicy) -> Mounts:
    workspace, mounts = policy.workspace, Mounts()

    def show(how: str, path: Path | str, source: Path | str | None = None) -> None:
        mounts[str(path)] = how, str(source or path)

    for folder in policy.needed:
        if policy.temporary.intersection(folder.parents) and not lies_in(folder, policy.protected):
            show("read-only", folder)
    for number, folder in enumerate(policy.temporary):
        if policy.is_isolated:
            (private := policy.scratch / f"tmp-{number}").mkdir()
            _keep_links_to_home(folder, private)
            show("shared", folder, private)
        else:
            show("shared", folder)
    for folder in policy.homes:
        show("overlay", folder)
    for store, second_place in workspace.object_stores.items():
        if os.path.isdir(store):
            show("read-only", second_place, store)
    for folder in _borrowed_from_temporary_folders(policy):
        show("read-only", folder)
    if workspace.stands_for:  # so that every spelling of the project's path leads to the copy
        show("shared", *workspace.stands_for)
    show("shared", workspace.base)
    for path in (policy.scratch, *policy.credentials):
        show("hidden", path)
    for path in host_sockets():
        if policy.holds_network and not str(path).startswith(USER_DIRECTORIES):
            show("hidden", path)  # a read-only mount does not stop a connection
        elif policy.homes.intersection(path.parents):
            show("shared", path)  # an overlay does
    if policy.holds_network:  # names are then looked up on loopback, where hooksim listens
        show("hidden", os.path.realpath("/etc/resolv.conf"))
    return mounts


def _keep_links_to_home(temporary: Path, private: Path) -> None:
    """HOME may be spelt by way of a symlink in the folder that is being replaced."""
    for link in filter(os.path.islink, (Path.home(), *Path.home().parents)):
        if (folder := link.parent.resolve()).is_relative_to(temporary):
            (place := private / folder.relative_to(temporary)).mkdir(parents=True, exist_ok=True)
            (place / link.name).symlink_to(link.resolve())


def _borrowed_from_temporary_folders(policy: SandboxPolicy) -> set[Path]:
    """The repository around the project, or the one that it is a worktree of."""
    workspace = policy.workspace
    folders = {*workspace.borrowed[:1], *(Path(store).parent for store in workspace.object_stores)}
    covered = policy.homes | set(workspace.stands_for or ())
    return {folder for folder in folders if not lies_in(folder, covered)}


def host_sockets() -> set[Path]:
    """Those that daemons have bound to a path. Abstract sockets stay behind with the network."""
    lines = Path("/proc/net/unix").read_bytes().splitlines()
    # A container is often lent the first, though no process inside has bound it.
    names = {b"/run/docker.sock", *(line.split(maxsplit=7)[-1] for line in lines)}
    sockets = set()
    for name in names:
        with suppress(OSError):
            if name.startswith(b"/") and stat.S_ISSOCK(os.stat(name).st_mode):
                sockets.add(Path(os.fsdecode(os.path.realpath(name))))
    return sockets
