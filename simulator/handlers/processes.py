"""Runs a hook's process as Claude Code does, and sees to it that none outlives the session."""

import asyncio
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from io import FileIO
from typing import Protocol

from simulator.handlers.answer import MAX_OUTPUT, Flood
from simulator.sandbox.members import marked_processes

KILL_AFTER = 1.5  # timeout-ends-a-hook-that-ignores-sigterm
QUIET = 0.5  # background-child-holding-stdout-is-left-running
LONGEST_AFTERMATH = 10  # child-output-is-read-for-ten-seconds-at-most


class Child(Protocol):
    """A process that leads its own group, be it contained or not."""

    def poll(self) -> int | None: ...

    def wait(self) -> int: ...

    def await_exit_briefly(self) -> None:
        """Blocks for about a millisecond at most."""

    def signal_group(self, number: int) -> bool:
        """Says whether anything of the group was there."""


class OwnChild(subprocess.Popen[bytes]):
    """An uncontained one."""

    def __init__(self, argv: Sequence[str], cwd: str, env: Mapping[str, str], streams: Sequence[int]) -> None:
        stdin, stdout, stderr = streams
        super().__init__(argv, stdin=stdin, stdout=stdout, stderr=stderr, cwd=cwd, env=env, start_new_session=True)

    def await_exit_briefly(self) -> None:
        for pause in (0, 0.00002, 0.00006, 0.00014, 0.0003):
            if self.poll() is None:
                time.sleep(pause)

    def signal_group(self, number: int) -> bool:
        try:
            os.killpg(self.pid, number)
        except (ProcessLookupError, PermissionError):
            return False
        return True


Start = Callable[[Sequence[int]], Child]  # given its stdin, stdout and stderr


def start_with_pipes(start: Start) -> tuple[Child, FileIO, FileIO, FileIO]:
    """With our ends of its stdin, stdout and stderr. Raises OSError and ValueError."""
    (their_stdin, stdin), (stdout, their_stdout), (stderr, their_stderr) = os.pipe(), os.pipe(), os.pipe()
    theirs, ours = (their_stdin, their_stdout, their_stderr), (FileIO(stdin, "w"), FileIO(stdout), FileIO(stderr))
    try:
        return start(theirs), *ours
    except BaseException:
        for stream in ours:
            stream.close()
        raise
    finally:
        for descriptor in theirs:
            os.close(descriptor)


class ChildProcess:
    """A process and its three pipes. asyncio's own subprocesses cost a thread each, and twice the time."""

    def __init__(self, start: Start, stdin: bytes) -> None:
        self.child, self._stdin, stdout, stderr = start_with_pipes(start)
        self.stdout, self.stderr = bytearray(), bytearray()
        self.on_stdout: Callable[[], None] | None = None
        self._loop = asyncio.get_running_loop()
        self._unsent = memoryview(stdin)
        self._open = {stdout: self.stdout, stderr: self.stderr}
        self._heard = time.monotonic()
        self._woken: asyncio.Future[None] | None = None
        self._keeps_output = True
        for stream in self._open:
            self._loop.add_reader(stream.fileno(), self._read, stream)
        os.set_blocking(self._stdin.fileno(), False)
        self._write()

    async def wait(self) -> int:
        """Until it has exited, and its output has closed or gone quiet."""
        pause, exited = 0.0, 0.0
        while True:
            if len(self.stdout) + len(self.stderr) > MAX_OUTPUT:
                raise Flood
            if self._open:
                await self._doze(0.05)
            if (code := self.child.poll()) is not None:
                exited = exited or time.monotonic()
                deadline = min(max(self._heard, exited) + QUIET, exited + LONGEST_AFTERMATH)
                if not self._open or time.monotonic() > deadline:
                    return code
            elif not self._open:
                # Its pipes close an instant before it can be reaped, which is too short a time for the loop's clock.
                if pause:
                    await asyncio.sleep(pause)
                else:
                    self.child.await_exit_briefly()
                pause = min(pause * 2 + 0.0005, 0.02)

    async def stop(self) -> None:
        """Ends its whole group: politely at first."""
        self.ignore_output()
        try:
            self.child.signal_group(signal.SIGTERM)
            deadline = time.monotonic() + KILL_AFTER
            # The shell around a script may end first. While a pipe is open, something is still at work.
            while (self.child.poll() is None or self._open) and time.monotonic() < deadline:
                await asyncio.sleep(0.005)
        finally:
            self.kill()

    def kill(self) -> None:
        self.child.signal_group(signal.SIGKILL)
        self.child.wait()
        self.close_pipes()

    def ignore_output(self) -> None:
        """A child that lives on must be able to go on writing."""
        self._keeps_output = False

    def close_pipes(self) -> None:
        for stream in list(self._open):
            self._close(stream)
        self._close_stdin()

    async def _doze(self, seconds: float) -> None:
        """`asyncio.wait` would cost each hook one more turn of the loop."""
        self._woken = self._loop.create_future()
        timer = self._loop.call_later(seconds, self._wake)
        try:
            await self._woken
        finally:
            timer.cancel()

    def _wake(self) -> None:
        if self._woken and not self._woken.done():
            self._woken.set_result(None)

    def _read(self, stream: FileIO) -> None:
        data = os.read(stream.fileno(), 65536)
        if not data:
            self._close(stream)
        elif self._keeps_output:
            self._heard = time.monotonic()
            self._open[stream] += data
            if self.on_stdout and self._open[stream] is self.stdout:
                self.on_stdout()
        if not self._open or len(self.stdout) + len(self.stderr) > MAX_OUTPUT:
            self._wake()

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin.fileno(), self._unsent) :]
        except BlockingIOError:
            pass
        except OSError:  # unread-megabyte-of-stdin-does-not-hang
            self._unsent = memoryview(b"")
        if self._unsent:
            self._loop.add_writer(self._stdin.fileno(), self._write)
        else:
            self._close_stdin()

    def _close(self, stream: FileIO) -> None:
        self._loop.remove_reader(stream.fileno())
        stream.close()
        del self._open[stream]

    def _close_stdin(self) -> None:
        if not self._stdin.closed:
            self._loop.remove_writer(self._stdin.fileno())
            self._stdin.close()


class Processes:
    """All that one session's hooks have started."""

    def __init__(self) -> None:
        self.mark = os.urandom(8).hex()  # in the environment of each
        self.may_stray = False  # whether any has been started that no namespace will end
        self._lingering: list[ChildProcess] = []

    def release(self, process: ChildProcess) -> None:
        """A hook's children may live on until the session ends."""
        if process.child.signal_group(0):
            process.ignore_output()
            self._lingering.append(process)
        else:
            process.close_pipes()

    def any_linger(self) -> bool:
        for process in [process for process in self._lingering if not process.child.signal_group(0)]:
            process.close_pipes()
            self._lingering.remove(process)
        return bool(self._lingering)

    def end_all(self) -> None:
        while self._lingering:
            self._lingering.pop().kill()
        for _ in range(20):  # a stray may fork while the others are being killed
            if not (self.may_stray and (strays := marked_processes(self.mark))):
                break
            for pid in strays:
                with suppress(ProcessLookupError, PermissionError):
                    os.kill(pid, signal.SIGKILL)
