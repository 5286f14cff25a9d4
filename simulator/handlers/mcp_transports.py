"""Ways to reach an MCP server, each of which gives up on a message that is too long to hold."""

import os
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from io import FileIO
from typing import Any

import anyio
import httpx2
from anyio.abc import ByteReceiveStream, ObjectReceiveStream, ObjectSendStream
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from simulator.handlers.answer import MAX_OUTPUT
from simulator.handlers.processes import KILL_AFTER, Child, Start, start_with_pipes


class Transports:
    """For one server."""

    def __init__(self) -> None:
        self.was_flooded = False
        self.server: Child | None = None  # if hooksim has started it
        self.last_words = b""  # on its stderr

    def sse(self, url: str, client: httpx2.AsyncClient) -> Any:
        return sse_client(url, httpx_client_factory=lambda *_, **__: client, max_sse_event_size=MAX_OUTPUT)

    @asynccontextmanager
    async def http(self, url: str, client: httpx2.AsyncClient) -> AsyncIterator[Any]:
        async def limit(response: httpx2.Response) -> None:
            assert isinstance(response.stream, httpx2.AsyncByteStream)
            response.stream = _LimitedBody(response.stream, self)

        client.event_hooks = {"response": [limit]}
        async with client, streamable_http_client(url, http_client=client, max_sse_event_size=MAX_OUTPUT) as streams:
            yield streams

    @asynccontextmanager
    async def stdio(self, start: Start) -> AsyncIterator[Any]:
        """The SDK's own keeps a line of any length, and cannot start its server in the sandbox."""
        arriving, received = anyio.create_memory_object_stream[SessionMessage]()
        sent, leaving = anyio.create_memory_object_stream[SessionMessage]()
        with arriving, received, sent, leaving:
            self.server, stdin, stdout, stderr = start_with_pipes(start)
            try:
                async with anyio.create_task_group() as pumps:
                    pumps.start_soon(self._keep_last_words, stderr)
                    pumps.start_soon(self._read, self.server, stdout, arriving)
                    pumps.start_soon(_write, stdin, leaving)
                    yield received, sent
                    pumps.cancel_scope.cancel()
            finally:
                with stdout, stderr:
                    stdin.close()
                    await _stop(self.server)

    async def _read(self, server: Child, stdout: FileIO, arriving: ObjectSendStream[SessionMessage]) -> None:
        lines = BufferedByteReceiveStream(_Pipe(stdout))
        async with arriving:
            try:
                while True:
                    line = (await lines.receive_until(b"\n", MAX_OUTPUT)).decode(errors="replace")
                    with suppress(ValueError):  # a server may log to stdout
                        await arriving.send(SessionMessage(jsonrpc_message_adapter.validate_json(line)))
            except anyio.DelimiterNotFound:
                self.was_flooded = True
                server.signal_group(signal.SIGKILL)
            except (anyio.IncompleteRead, anyio.BrokenResourceError):
                pass

    async def _keep_last_words(self, stderr: FileIO) -> None:
        async for chunk in _Pipe(stderr):
            self.last_words = (self.last_words + chunk)[-4000:]


class _Pipe(ByteReceiveStream):
    def __init__(self, pipe: FileIO) -> None:
        self._pipe = pipe

    async def receive(self, max_bytes: int = 65536) -> bytes:
        await anyio.wait_readable(self._pipe)
        if data := self._pipe.read(max_bytes):
            return data
        raise anyio.EndOfStream

    async def aclose(self) -> None:
        self._pipe.close()


class _LimitedBody(httpx2.AsyncByteStream):
    def __init__(self, body: httpx2.AsyncByteStream, owner: Transports) -> None:
        self._body, self._owner = body, owner

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._body:
            size += len(chunk)
            if size > MAX_OUTPUT:
                self._owner.was_flooded = True
                raise httpx2.ReadError("the reply is too long")
            yield chunk

    async def aclose(self) -> None:
        await self._body.aclose()


async def _write(stdin: FileIO, leaving: ObjectReceiveStream[SessionMessage]) -> None:
    os.set_blocking(stdin.fileno(), False)
    async with leaving:
        with suppress(anyio.ClosedResourceError, OSError):
            async for sent in leaving:
                unsent = memoryview(sent.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n")
                while unsent:
                    await anyio.wait_writable(stdin)
                    unsent = unsent[stdin.write(unsent) or 0 :]


async def _stop(server: Child) -> None:
    """As the protocol asks: the end of its input, then SIGTERM, and then SIGKILL."""
    with anyio.CancelScope(shield=True):
        for number in (signal.SIGTERM, signal.SIGKILL):
            with anyio.move_on_after(KILL_AFTER):
                while server.poll() is None:
                    await anyio.sleep(0.005)
            server.signal_group(number)
        server.wait()
