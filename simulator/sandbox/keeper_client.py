"""hooksim's side of the keeper, which `kernel/keeper.py` describes."""

import errno
import marshal
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from simulator.kernel import keeper

_START = "import sys; sys.path.append(sys.argv[1]); from {} import main; main()"


class KeeperClient:
    def __init__(self, wrapper: Sequence[str] = ()) -> None:
        """`wrapper` is a command that confines the one after it."""
        self._channel, theirs = socket.socketpair()
        self._lock = threading.Lock()
        code = Path(keeper.__file__).parents[keeper.__name__.count(".")]
        argv = [*wrapper, sys.executable, "-I", "-S", "-c", _START.format(keeper.__name__), str(code)]
        env = {name: value for name, value in os.environ.items() if name.endswith("LD_LIBRARY_PATH")}
        with theirs:
            quiet = subprocess.DEVNULL
            self._process = subprocess.Popen(
                argv, stdin=theirs.fileno(), stdout=quiet, stderr=quiet, cwd="/", env=env, start_new_session=True
            )
        self.pid = self._process.pid

    def ask(self, request: str, *arguments: Any, lend: Sequence[int] = ()) -> int:
        """Call a method of the keeper. Gives the descriptor that it hands over, or else its value. Raises OSError."""
        data = marshal.dumps((request, *arguments))
        with self._lock:
            try:
                keeper.send(self._channel, len(data).to_bytes(4) + data, list(lend))
                reply, handed = keeper.receive(self._channel, keeper.REPLY.size)
            except (EOFError, OSError):
                raise OSError(errno.ESRCH, "the process that starts hooks has been killed") from None
        error, value = keeper.REPLY.unpack(reply)
        if error:
            raise OSError(error, os.strerror(error))
        return handed[0] if handed else int(value)

    def close(self) -> None:
        """Returns once it has killed the hooks' processes."""
        self._channel.close()
        deadline = time.monotonic() + 5
        while self._process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.0005)  # `wait` doubles its pauses, and so may take twice as long
        if self._process.poll() is None:  # a hook has stopped it
            os.killpg(self.pid, signal.SIGKILL)
            self._process.wait()


def _is_readable(descriptor: int, patience_ms: int | None) -> bool:
    waiting = select.poll()
    waiting.register(descriptor, select.POLLIN)
    return bool(waiting.poll(patience_ms))


_spares: list[KeeperClient] = []


def start_spare_keeper() -> None:
    """So that its interpreter starts up while hooksim does other work. One that is never taken ends with hooksim."""
    if sys.platform == "linux" and not _spares:
        with suppress(OSError):  # the sandbox will try again, and report it
            _spares.append(KeeperClient())


def take_keeper(wrapper: Sequence[str]) -> KeeperClient:
    return _spares.pop() if _spares and not wrapper else KeeperClient(wrapper)


class KeptProcess:
    """A process that the keeper has started, as the leader of a new session. Its pid may be one of a namespace."""

    def __init__(
        self, owner: KeeperClient, argv: Sequence[str], cwd: str, env: Mapping[str, str], streams: Sequence[int]
    ) -> None:
        if "\0" in "".join((*argv, cwd, *env, *env.values())):
            raise ValueError("embedded null byte")
        self._keeper = owner
        self._exit, told = os.pipe()
        self._code: int | None = None
        self._group_lives = True  # for all that is known
        self.ended_at = float("inf")  # on the monotonic clock
        try:
            self.pid = owner.ask("spawn", [*map(str, argv)], cwd, dict(env), lend=(*streams, told))
        except OSError as error:
            os.close(self._exit)
            raise OSError(error.errno, error.strerror, argv[0]) from None
        finally:
            os.close(told)

    def poll(self, patience_ms: int | None = 0) -> int | None:
        if self._code is None and _is_readable(self._exit, patience_ms):
            record = os.read(self._exit, keeper.EXIT.size)
            os.close(self._exit)
            if record:
                self._code, self.ended_at, self._group_lives = keeper.EXIT.unpack(record)
            else:
                self._code = -signal.SIGKILL
        return self._code

    def await_exit_briefly(self) -> None:
        self.poll(1)

    def wait(self) -> int:
        code = self.poll(None)
        assert code is not None
        return code

    def signal_group(self, number: int) -> bool:
        if self._group_lives:
            with suppress(OSError):
                self._keeper.ask("signal", self.pid, int(number))
                return True
        return False
