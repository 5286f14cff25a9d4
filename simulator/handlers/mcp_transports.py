"""Ways to reach an MCP server, each of which gives up on a message that is too long to hold."""

import signal
import subprocess
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import anyio
import httpx2
from anyio.abc import ObjectReceiveStream, ObjectSendStream, Process
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from simulator.handlers.handler import MAX_OUTPUT
from simulator.handlers.processes import KILL_AFTER, signal_group


class Transports:
    """For one server."""

    def __init__(self) -> None:
        self.was_flooded = False

    def sse(self, url: str, headers: dict[str, str]) -> Any:
        return sse_client(url, headers, max_sse_event_size=MAX_OUTPUT)

    @asynccontextmanager
    async def http(self, url: str, headers: dict[str, str]) -> AsyncIterator[Any]:
        async def limit(response: httpx2.Response) -> None:
            assert isinstance(response.stream, httpx2.AsyncByteStream)
            response.stream = _LimitedBody(response.stream, self)

        async with (
            httpx2.AsyncClient(headers=headers, timeout=None, event_hooks={"response": [limit]}) as client,
            streamable_http_client(url, http_client=client, max_sse_event_size=MAX_OUTPUT) as streams,
        ):
            yield streams

    @asynccontextmanager
    async def stdio(self, argv: Sequence[str], cwd: Path, env: Mapping[str, str]) -> AsyncIterator[Any]:
        """The SDK's own keeps a line of any length."""
        arriving, received = anyio.create_memory_object_stream[SessionMessage]()
        sent, leaving = anyio.create_memory_object_stream[SessionMessage]()
        with arriving, received, sent, leaving:
            server = await anyio.open_process(argv, stderr=subprocess.DEVNULL, cwd=cwd, env=env, start_new_session=True)
            try:
                async with anyio.create_task_group() as pumps:
                    pumps.start_soon(self._read, server, arriving)
                    pumps.start_soon(_write, server, leaving)
                    yield received, sent
                    pumps.cancel_scope.cancel()
            finally:
                await _stop(server)

    async def _read(self, server: Process, arriving: ObjectSendStream[SessionMessage]) -> None:
        assert server.stdout
        lines = BufferedByteReceiveStream(server.stdout)
        async with arriving:
            try:
                while True:
                    line = (await lines.receive_until(b"\n", MAX_OUTPUT)).decode(errors="replace")
                    with suppress(ValueError):  # a server may log to stdout
                        await arriving.send(SessionMessage(jsonrpc_message_adapter.validate_json(line)))
            except anyio.DelimiterNotFound:
                self.was_flooded = True
                signal_group(server.pid, signal.SIGKILL)
            except (anyio.IncompleteRead, anyio.BrokenResourceError):
                pass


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


async def _write(server: Process, leaving: ObjectReceiveStream[SessionMessage]) -> None:
    assert server.stdin
    async with leaving:
        with suppress(anyio.BrokenResourceError, anyio.ClosedResourceError, OSError):
            async for sent in leaving:
                await server.stdin.send(
                    sent.message.model_dump_json(by_alias=True, exclude_unset=True).encode() + b"\n"
                )


async def _stop(server: Process) -> None:
    """As the protocol asks: the end of its input, then SIGTERM, and then SIGKILL."""
    assert server.stdin
    with anyio.CancelScope(shield=True):
        for number in (signal.SIGTERM, signal.SIGKILL):
            with anyio.move_on_after(KILL_AFTER):
                await server.stdin.aclose()
                await server.wait()
            signal_group(server.pid, number)
        with anyio.move_on_after(KILL_AFTER):  # a child that has left its group may hold a pipe
            await server.aclose()
