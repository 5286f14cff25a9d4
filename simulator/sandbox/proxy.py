"""The proxy that contained hooks' web requests go to. It passes on only those for a server that the run started."""

import base64
import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from urllib.parse import urlsplit

from simulator.sandbox.network import Caller, Network
from simulator.trace.containment import HeldBack

MAX_BODY = 100_000  # that is kept


class _Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    rbufsize = 0  # so that what follows the headers can be passed on untouched

    def __init__(self, connection: socket.socket, network: Network) -> None:
        self.network, self.request = network, connection
        self.setup()

    def handle(self) -> None:
        self.raw_requestline = self.rfile.readline(65537)
        if not (self.raw_requestline and self.parse_request()):
            return
        # The parser stops at a header whose name has a space, which Python will send. The rest say whose request it is.
        unread = self.headers.get_payload()
        for name, _, value in (line.partition(":") for line in unread.splitlines()) if isinstance(unread, str) else ():
            if value:
                self.headers[name] = value.strip()
        is_tunnel = self.command == "CONNECT"
        url = urlsplit(f"//{self.path}" if is_tunnel else self.path)
        host, port = url.hostname or "", url.port or 80
        if self.network.is_own(host, port):
            self._pass_on(host, port, None if is_tunnel else url._replace(scheme="", netloc="").geturl() or "/")
            return
        # Of an encrypted request only the host is known, and it cannot be answered.
        address = f"https://{self.path.removesuffix(':443')}" if is_tunnel else self.path
        body = None if is_tunnel else self._body()
        reply = self.network.script(address, body or "")
        is_scripted = reply is not None and (reply.unreachable or not is_tunnel)
        self.network.note(self._caller(), HeldBack("request", address, body, is_scripted), host, port)
        if reply and is_scripted:
            time.sleep(reply.delay)
            if not reply.unreachable:
                self._answer(reply.status, reply.text.encode(errors="replace"))

    def log_message(self, format: str, *args: object) -> None:
        """The screen is not the proxy's."""

    def _caller(self) -> Caller:
        credentials = base64.b64decode(self.headers.get("proxy-authorization", "").partition(" ")[2])
        return Caller(ticket=credentials.decode(errors="replace").partition(":")[0] or "none")

    def _body(self) -> str:
        body, left = b"", int(self.headers.get("content-length") or 0)
        while left > 0 and (part := self.rfile.read(min(left, 65536))):
            body, left = (body + part)[:MAX_BODY], left - len(part)
        return body.decode(errors="replace")

    def _answer(self, status: int, body: bytes) -> None:
        self.send_response_only(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.send_header("connection", "close")
        self.end_headers()
        self.wfile.write(body)

    def _pass_on(self, host: str, port: int, path: str | None) -> None:
        with self._connect(host, port) as server:
            if path is None:
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            else:  # one request for each connection, since the next would have to be read and judged too
                kept = [
                    pair for pair in self.headers.items() if not pair[0].lower().startswith(("proxy-", "connection"))
                ]
                lines = [f"{self.command} {path} {self.request_version}", *map(": ".join, kept), "Connection: close"]
                server.sendall("\r\n".join([*lines, "", ""]).encode("latin-1"))
            threading.Thread(target=_pump, args=(self.connection, server), daemon=True).start()
            _pump(server, self.connection)

    def _connect(self, host: str, port: int) -> socket.socket:
        for address in ("127.0.0.1", "::1") if host.endswith("localhost") else (host,):
            server = self.network.open_socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
            if server.connect_ex((address, port)) == 0:
                return server
            server.close()
        raise ConnectionRefusedError


def _pump(source: socket.socket, destination: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(65536):
            destination.sendall(data)
        destination.shutdown(socket.SHUT_WR)


def serve(connection: socket.socket, network: Network) -> None:
    """A request that is held back gets no answer at all, so no hook can take it for the server's."""
    with connection, suppress(OSError, ValueError):
        request = _Request(connection, network)
        try:
            request.handle()
        finally:
            request.finish()
