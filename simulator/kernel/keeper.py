"""The keeper: a process that confines itself, and then starts all of one session's hooks.

Its standard input is a socket to hooksim. When that closes, however hooksim ended, it kills what is still running.
A request is a length and a marshalled tuple. A reply is two numbers, so hooksim parses nothing that a hook could shape.
"""

import _signal as signal  # type: ignore[import-not-found]  # `signal` brings `enum`, a third of the start-up
import _socket
import errno
import marshal
import os
import select
import struct
import sys
import time

from simulator.kernel import landlock, linux, namespaces, seccomp

REPLY = struct.Struct("ii")  # an error's number or 0, and a value
EXIT = struct.Struct("id?")  # a process's exit code, when it ended, and whether others of its group live on
_IGNORED = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)  # a hook may aim these at Claude Code


def send(channel: _socket.socket, data: bytes, descriptors: list[int]) -> None:
    rights = struct.pack(f"{len(descriptors)}i", *descriptors)
    controls = [(_socket.SOL_SOCKET, _socket.SCM_RIGHTS, rights)] if descriptors else []
    sent = channel.sendmsg([data[:4096]], controls)  # with descriptors, no more than macOS's small buffer takes at once
    if sent < len(data):
        channel.sendall(data[sent:])


def receive(channel: _socket.socket, size: int) -> tuple[bytes, list[int]]:
    """Raises EOFError if the other side has gone."""
    data, descriptors = b"", list[int]()
    while len(data) < size:
        part, controls, _, _ = channel.recvmsg(size - len(data), _socket.CMSG_SPACE(16))
        if not part:
            raise EOFError
        data += part
        descriptors += [descriptor for _, _, rights in controls for (descriptor,) in struct.iter_unpack("i", rights)]
    for descriptor in descriptors:
        os.set_inheritable(descriptor, False)
    return data, descriptors


class Descriptor(int):
    """A request's result that is handed over to hooksim, and not only told."""


class Keeper:
    """Each public method is a request. It gives a number, a `Descriptor`, or nothing."""

    enter_namespaces = staticmethod(namespaces.enter)
    restrict = staticmethod(landlock.restrict)
    has_folder = staticmethod(os.path.isdir)
    remove = staticmethod(os.unlink)
    signal = staticmethod(os.killpg)

    def __init__(self) -> None:
        self._exits: dict[int, int] = {}  # for each running child, the pipe that is to get its exit
        self._groups: set[int] = set()  # that outlive their leader

    def give_up_privileges(self) -> None:
        linux.set_process_option(linux.SET_NO_NEW_PRIVILEGES, 1)
        linux.set_process_option(linux.SET_CHILD_SUBREAPER, 1)
        linux.set_process_option(linux.SET_DUMPABLE, 0)  # or a hook could take over the socket to hooksim

    def watch_connections(self) -> Descriptor:
        return Descriptor(seccomp.ask_before_connecting())

    def create(self, path: str) -> None:
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))

    def open_socket(self, family: int, kind: int) -> Descriptor:
        """It belongs to the hooks' network, whoever uses it."""
        return Descriptor(_socket.socket(family, kind).detach())

    def spawn(self, argv: list[str], cwd: str, env: dict[str, str], *pipes: int) -> int:
        *streams, exit_pipe = pipes
        os.chdir(cwd)
        os.putenv("PATH", env.get("PATH", os.defpath))
        actions = [(os.POSIX_SPAWN_DUP2, stream, number) for number, stream in enumerate(streams)]
        restored = (*_IGNORED, signal.SIGPIPE, signal.SIGXFSZ)
        try:
            pid = os.posix_spawnp(argv[0], argv, env, file_actions=actions, setsid=True, setsigdef=restored)
        except NotImplementedError:  # a Python built for an old macOS. The keeper's session has no terminal either
            pid = os.posix_spawnp(argv[0], argv, env, file_actions=actions, setpgroup=0, setsigdef=restored)
        self._exits[pid] = os.dup(exit_pipe)
        return pid

    def collect_exits(self) -> None:
        while ended := _ended_child():
            pid, code = ended
            if (pipe := self._exits.pop(pid, None)) is not None:
                self._groups.add(pid)
                _tell_exit(pipe, code, _signal_group(pid, 0))
        # The number of a group that has ended may go to one of the person's own.
        self._groups = {group for group in self._groups if _signal_group(group, 0)}

    def kill_all(self) -> None:
        for group in (*self._exits, *self._groups):
            _signal_group(group, signal.SIGKILL)


def _ended_child() -> tuple[int, int] | None:
    try:
        pid, status = os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return None
    return (pid, os.waitstatus_to_exitcode(status)) if pid else None


def _tell_exit(pipe: int, code: int, has_survivors: bool) -> None:
    try:
        os.write(pipe, EXIT.pack(code, time.monotonic(), has_survivors))
    except BrokenPipeError:
        return
    finally:
        os.close(pipe)


def _signal_group(group: int, number: int) -> bool:
    try:
        os.killpg(group, number)
    except OSError:
        return False
    return True


def _answer(keeper: Keeper, channel: _socket.socket) -> None:
    length, given = receive(channel, 4)
    name, *arguments = marshal.loads(receive(channel, int.from_bytes(length))[0])
    error, value = 0, 0
    try:
        value = getattr(keeper, name)(*arguments, *given) or 0
    except OSError as refusal:
        error = refusal.errno or errno.EINVAL
    except ValueError:  # such as a NUL in an argument
        error = errno.EINVAL
    for descriptor in given:
        os.close(descriptor)
    handed: list[int] = [value] if isinstance(value, Descriptor) else []
    send(channel, REPLY.pack(error, value), handed)
    for descriptor in handed:
        os.close(descriptor)


def main() -> None:
    keeper, channel = Keeper(), _socket.socket(fileno=sys.stdin.fileno())
    woken, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    for number in _IGNORED:
        signal.signal(number, signal.SIG_IGN)
    try:
        while True:
            ready, _, _ = select.select([channel.fileno(), woken], [], [])
            if woken in ready:
                os.read(woken, 4096)
                keeper.collect_exits()
            if channel.fileno() in ready:
                _answer(keeper, channel)
    finally:
        keeper.kill_all()
        os._exit(0)
