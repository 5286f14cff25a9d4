"""The keeper's part in namespaces: the machine turns read-only, and then the planned folders are put over it."""

import _socket
import fcntl
import os
import stat
import struct

from simulator.kernel import linux

# How a path is shown, and the real path that it shows:
#   overlay    as it is, but changes to it are thrown away
#   shared     as it is, and changes to it are real
#   read-only  as it is
#   hidden     as an empty file or folder
Mounts = dict[str, tuple[str, str]]

_DEVICES = ("null", "zero", "full", "random", "urandom", "tty")
_DEVICE_LINKS = {"fd": "/proc/self/fd", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2", "ptmx": "pts/ptmx"}
# What root needs to work with files and processes. None of them can undo a mount.
_ORDINARY_CAPABILITIES = 0b100_1111_1011
_LARGEST_COPIED = 4 * 1024**2
_SET_INTERFACE_FLAGS, _INTERFACE_UP = 0x8914, 1


def enter(mounts: Mounts, scratch: str, has_own_network: bool, keeps_capabilities: bool) -> None:
    """Returns in a grandchild. When that ends, so does every process in the namespace."""
    kinds = linux.NEW_MOUNTS | linux.NEW_PROCESSES | linux.NEW_IPC
    linux.enter_namespaces(kinds | linux.NEW_NETWORK if has_own_network else kinds)
    if has_own_network:
        _switch_loopback_on()
    _go_on_in_a_child()
    _arrange(mounts, scratch)
    _mount_processes()
    _drop_capabilities(_ORDINARY_CAPABILITIES if keeps_capabilities and os.getuid() == 0 else 0)
    _go_on_in_a_child()  # or hooks' parent would be process 1, which scripts take to mean that Claude Code has gone


def _go_on_in_a_child() -> None:
    """The parent stays behind to collect orphans, and ends when the child does."""
    if child := os.fork():
        os.close(0)
        while os.wait()[0] != child:
            pass
        os._exit(0)


def _switch_loopback_on() -> None:
    handle = _socket.socket()
    fcntl.ioctl(handle.fileno(), _SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", _INTERFACE_UP))
    handle.close()
    with open("/proc/sys/net/ipv4/ip_unprivileged_port_start", "wb") as lowest:  # so that hooksim can be the resolver
        lowest.write(b"53")


def _arrange(mounts: Mounts, scratch: str) -> None:
    # Each view is taken before any is placed, since one may cover the source of another.
    overlays = _Overlays(scratch)
    views = {path: linux.take_view(source) for path, (how, source) in mounts.items() if how == "shared"}
    views |= {path: linux.take_view(overlays.of(source)) for path, (how, source) in mounts.items() if how == "overlay"}
    views["/dev"] = linux.take_view(_make_devices(f"{scratch}/dev"))
    linux.make_read_only("/")
    views |= {path: linux.take_view(source) for path, (how, source) in mounts.items() if how == "read-only"}
    for path in sorted(views, key=len):
        if not os.path.exists(path):
            _make_mount_point(path, stat.S_ISDIR(os.fstat(views[path]).st_mode))
        linux.place_view(views[path], path)
    for path in sorted((path for path, (how, _) in mounts.items() if how == "hidden"), key=len):
        if os.path.isdir(path):
            linux.mount("tmpfs", path)
        elif os.path.exists(path):
            linux.place_view(linux.take_view("/dev/empty"), path)


def _make_mount_point(path: str, is_folder: bool) -> None:
    os.makedirs(path if is_folder else os.path.dirname(path), exist_ok=True)
    if not is_folder:
        os.close(os.open(path, os.O_CREAT, 0o600))


def _make_devices(folder: str) -> str:
    """Only the harmless ones: no disk, no loudspeaker, and none of the person's terminals."""
    os.mkdir(folder)
    linux.mount("tmpfs", folder, "mode=755")
    for name in (*_DEVICES, "empty"):
        _make_mount_point(f"{folder}/{name}", is_folder=False)
    for name in _DEVICES:
        linux.place_view(linux.take_view(f"/dev/{name}"), f"{folder}/{name}")
    for name, target in _DEVICE_LINKS.items():
        os.symlink(target, f"{folder}/{name}")
    for name in ("shm", "pts"):
        os.mkdir(f"{folder}/{name}")
    linux.mount("devpts", f"{folder}/pts", "newinstance,ptmxmode=0666")
    return folder


def _mount_processes() -> None:
    linux.mount("proc", "/proc")
    if os.path.exists(counter := "/proc/sys/kernel/ns_last_pid"):
        # Sessions share /tmp, where scripts name their files after $$.
        with open("/proc/sys/kernel/pid_max", "rb") as limit, open(counter, "wb") as last:
            last.write(b"%d" % (1000 + int.from_bytes(os.urandom(4)) % (int(limit.read()) // 2)))
    for path in filter(os.path.exists, ("/proc/sys", "/proc/sysrq-trigger")):
        linux.place_view(linux.take_view(path), path)
        linux.make_read_only(path)


def _drop_capabilities(kept: int) -> None:
    _, permitted = linux.capabilities()
    for number in range(64):
        if (permitted & ~kept) >> number & 1:
            linux.set_process_option(linux.DROP_FROM_BOUNDING_SET, number)
    linux.set_capabilities(permitted & kept, permitted & kept)


class _Overlays:
    """Makes overlays in the scratch folder."""

    def __init__(self, scratch: str) -> None:
        self._folder, self._count = f"{scratch}/overlays", 0
        self._mount_points = linux.mount_points()
        os.mkdir(self._folder)

    def of(self, folder: str) -> str:
        """Where a view of the folder can be taken."""
        view = self._new_folder()
        self._show(folder, view)
        return view

    def _show(self, folder: str, view: str) -> None:
        if not any(point.startswith(f"{folder}/") for point in self._mount_points):
            self._mount(folder, view)
            return
        # The kernel makes no overlay of a folder with mounts below it, so that is rebuilt entry by entry.
        for entry in os.scandir(folder):
            place = f"{view}/{entry.name}"
            try:
                self._show_entry(entry, place)
            except OSError:  # such as a mount that has lost its server; it is left out
                continue

    def _show_entry(self, entry: os.DirEntry[str], place: str) -> None:
        if entry.is_symlink():
            os.symlink(os.readlink(entry.path), place)
        elif entry.is_dir():
            os.mkdir(place)
            self._show(entry.path, place)
        elif entry.is_file() and entry.stat().st_size <= _LARGEST_COPIED:
            with open(entry.path, "rb") as original, open(place, "wb") as copy:
                copy.write(original.read())
            os.chmod(place, entry.stat().st_mode & 0o777)
        elif entry.is_file():
            _make_mount_point(place, is_folder=False)
            linux.place_view(linux.take_view(entry.path), place)
            linux.make_read_only(place)

    def _mount(self, folder: str, view: str) -> None:
        try:
            linux.mount_overlay(folder, self._new_folder(), view)
        except OSError:  # the temporary folder's own file system may be unable to hold the changes
            layer = self._new_folder()
            linux.mount("tmpfs", layer)
            linux.mount_overlay(folder, layer, view)

    def _new_folder(self) -> str:
        self._count += 1
        os.mkdir(folder := f"{self._folder}/{self._count}", 0o700)
        return folder
