"""Keeps hooks from every server that the run did not start, and notes whom they tried to reach.

A namespace or sandbox-exec does the refusing where there is one. Three listeners tell what was tried: a proxy hears
web requests, the kernel asks about every other connection, and a resolver hears the names that are looked up.
"""

import errno
import os
import re
import select
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec.structs import replace

from simulator.kernel.seccomp import ConnectRequest
from simulator.sandbox.members import is_loopback
from simulator.sandbox.mounts import USER_DIRECTORIES
from simulator.trace.containment import HeldBack

MAX_NOTED = 20  # for each hook's run
_DNS = 53
# Package managers would otherwise wait for the network, though their caches hold what they need.
_OFFLINE = {
    "UV_OFFLINE": "1",
    "npm_config_offline": "true",
    "npm_config_update_notifier": "false",
    "CARGO_NET_OFFLINE": "true",
    "PIP_RETRIES": "0",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}


class ScriptedReply(Protocol):
    status: int
    delay: float
    unreachable: bool

    @property
    def text(self) -> str: ...


ReplyLookup = Callable[[str, str], ScriptedReply | None]  # by address and body


class Caller(NamedTuple):
    """The proxy knows a hook by the ticket in its variables, and the kernel by the session that it leads."""

    ticket: str = ""
    session: int = 0

    @property
    def forms(self) -> tuple["Caller", "Caller"]:
        """As each of the two knows it."""
        return Caller(ticket=self.ticket), Caller(session=self.session)


class _Attempt(NamedTuple):
    at: float
    local_port: int | None


class Network:
    def __init__(self, script: ReplyLookup, own_addresses: Callable[[], set[int | str]]) -> None:
        """`own_addresses` gives the ports and the socket paths on which the run's own processes listen."""
        self.script, self._own_addresses = script, own_addresses
        self.open_socket: Callable[[int], socket.socket] = socket.socket  # in the hooks' network
        self.proxy_port = 0
        self._port_for_hooksim = 0
        self._has_resolver = False
        self._last_to_look_up = Caller(session=-1)
        self._noted: dict[Caller, dict[HeldBack, _Attempt]] = {}
        self._stopped, self._stop = os.pipe()
        self._threads: list[threading.Thread] = []

    def start_proxy(self) -> None:
        self.proxy_port = self._listen(self.open_socket(socket.AF_INET))

    def start_resolver(self, resolver: socket.socket) -> None:
        resolver.bind(("127.0.0.1", _DNS))
        self._has_resolver = True
        self._serve(resolver.fileno(), lambda: self._refuse_name(resolver), resolver.close)

    def watch(self, questions: int) -> None:
        self._serve(questions, lambda: self._decide(ConnectRequest(questions)), lambda: os.close(questions))

    def variables(self, ticket: str) -> dict[str, str]:
        proxy = f"http://{ticket}:hook@127.0.0.1:{self.proxy_port}"
        names = {"http_proxy": proxy, "https_proxy": proxy, "all_proxy": proxy, "no_proxy": ""}
        return _OFFLINE | names | {name.upper(): value for name, value in names.items()}

    def proxy_for_hooksim(self) -> str:
        """The way for hooksim's own requests to a server of the run's, which may be in another namespace."""
        self._port_for_hooksim = self._port_for_hooksim or self._listen(socket.socket())
        return f"http://127.0.0.1:{self._port_for_hooksim}"

    def is_own(self, host: str, port: int) -> bool:
        return is_loopback(host) and port in self._own_addresses()

    def note(self, caller: Caller, held: HeldBack, host: str = "", port: int | None = None) -> None:
        noted = self._noted.setdefault(caller, {})
        if len(noted) < MAX_NOTED:
            noted.setdefault(held, _Attempt(time.monotonic(), port if is_loopback(host) else None))

    def take(self, caller: Caller, ended_at: float) -> tuple[HeldBack, ...]:
        """What it has tried since this was last called. Waiting for a server of its own to come up does not count."""
        noted = {held: attempt for form in caller.forms for held, attempt in self._noted.pop(form, {}).copy().items()}
        own = self._own_addresses() if any(attempt.local_port for attempt in noted.values()) else set()
        kept = ((held, attempt) for held, attempt in noted.items() if attempt.local_port not in own)
        return tuple(replace(held, awaited=attempt.at < ended_at) for held, attempt in kept)

    def callers(self) -> list[Caller]:
        """Those with something that has not been taken."""
        return list(self._noted)

    def close(self) -> None:
        os.close(self._stop)
        for thread in self._threads:
            thread.join()
        os.close(self._stopped)

    def _listen(self, listener: socket.socket) -> int:
        def accept() -> None:
            from simulator.sandbox.proxy import serve  # most runs make no request

            threading.Thread(target=serve, args=(listener.accept()[0], self), daemon=True).start()

        listener.bind(("127.0.0.1", 0))
        listener.listen(128)
        self._serve(listener.fileno(), accept, listener.close)
        return int(listener.getsockname()[1])

    def _serve(self, descriptor: int, answer: Callable[[], None], close: Callable[[], None]) -> None:
        """In a thread, since a process that hooksim waits for may itself be waiting here."""

        def serve() -> None:
            waiting = select.poll()
            for watched in (descriptor, self._stopped):
                waiting.register(watched, select.POLLIN)
            while waiting.poll() == [(descriptor, select.POLLIN)]:
                with suppress(OSError):
                    answer()
            close()

        self._threads.append(threading.Thread(target=serve, daemon=True))
        self._threads[-1].start()

    def _note_connection(self, caller: Caller, target: str, host: str = "", port: int | None = None) -> None:
        reply = self.script(target, "")
        self.note(caller, HeldBack("connection", target, scripted=bool(reply and reply.unreachable)), host, port)

    def _decide(self, question: ConnectRequest) -> None:
        may_connect = False
        try:
            may_connect = self._may_connect(question.pid, question.address())
        except OSError as error:
            if error.errno not in (errno.ENOENT, errno.ESRCH):
                self.note(_caller(question.pid), HeldBack("connection", "an unknown address"))
        finally:
            question.answer(may_connect)

    def _may_connect(self, pid: int, address: bytes) -> bool:
        family = int.from_bytes(address[:2], "little")
        if family == socket.AF_UNIX:
            return self._may_reach_socket(pid, os.fsdecode(address[2:]))
        if family not in (socket.AF_INET, socket.AF_INET6) or len(address) < (8 if family == socket.AF_INET else 24):
            return True
        port = int.from_bytes(address[2:4])
        host = socket.inet_ntop(family, address[4:8] if family == socket.AF_INET else address[8:24])
        # The C library connects to port 0, sending nothing, to learn which of a name's addresses to prefer.
        if port == 0 or (is_loopback(host) and port == self.proxy_port):
            return True
        if port == _DNS and self._has_resolver:
            self._last_to_look_up = _caller(pid)
            return True
        if self.is_own(host, port):
            return True
        target = "a name server" if port == _DNS else f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        self._note_connection(_caller(pid), target, host, port)
        return False

    def _may_reach_socket(self, pid: int, name: str) -> bool:
        path = "@" + name[1:].rstrip("\0") if name.startswith("\0") else name.partition("\0")[0]
        seen_at = f"/proc/{pid}/{'root' if path.startswith('/') else 'cwd'}/{path}"
        if path.startswith(USER_DIRECTORIES) or not (path.startswith("@") or os.path.exists(seen_at)):
            return True
        # A socket may have been bound by another spelling of its path.
        if os.path.basename(path) in {os.path.basename(str(own)) for own in self._own_addresses()}:
            return True
        if not path.startswith("/run/systemd/resolve/"):  # the lookup is then tried the usual way
            self._note_connection(_caller(pid), path)
        return False

    def _refuse_name(self, resolver: socket.socket) -> None:
        query, asker = resolver.recvfrom(512)
        labels, at = [], 12
        while at < len(query) and query[at]:
            labels.append(query[at + 1 : at + 1 + query[at]].decode(errors="replace"))
            at += 1 + query[at]
        name, noted = ".".join(labels), self._noted.get(self._last_to_look_up, {}).copy()
        if not any(name.startswith(f"{held.target}.") for held in noted):  # the same name, in the machine's domain
            self._note_connection(self._last_to_look_up, name)
        resolver.sendto(query[:2] + b"\x81\x82" + query[4:], asker)  # the question again, marked as failed


def _caller(pid: int) -> Caller:
    found = re.search(r"^NSsid:.*?(\d+)$", Path(f"/proc/{pid}/status").read_text(errors="replace"), re.MULTILINE)
    return Caller(session=int(found[1]) if found else os.getsid(pid))
