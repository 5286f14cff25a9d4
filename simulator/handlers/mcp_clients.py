"""Connections to MCP servers, each made when a hook first needs it."""

from __future__ import annotations

import asyncio
import logging
from collections import defaultdict
from functools import partial
from typing import Any

from mcp import Client
from mcp.types import TextContent

from simulator.common.javascript import Json
from simulator.configuration.document import as_list, as_object
from simulator.handlers.answer import MAX_OUTPUT, Answer
from simulator.handlers.host import SIMULATED, Host
from simulator.handlers.mcp_transports import Transports
from simulator.trace.hooks import Launch

CONNECT_TIMEOUT = 30  # seconds, unless MCP_TIMEOUT says otherwise

# A hook's failure is reported in the trace. Left alone, the SDK would also print tracebacks over the screen.
for _name in ("mcp", "client"):
    logging.getLogger(_name).addHandler(logging.NullHandler())


class McpClients:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._clients: dict[str, asyncio.Future[Client | str]] = {}  # a client, or why there is none
        self._transports: defaultdict[str, Transports] = defaultdict(Transports)
        self._holders: list[asyncio.Task[None]] = []
        self._closing = asyncio.Event()

    async def connect(self, name: str) -> Client | str:
        if name not in self._clients:
            self._clients[name] = asyncio.get_running_loop().create_future()
            self._holders.append(asyncio.create_task(self._hold(name, self._clients[name])))
        ready, milliseconds = self._clients[name], self._host.number("MCP_TIMEOUT")
        patience = CONNECT_TIMEOUT if milliseconds is None else milliseconds / 1000
        await asyncio.wait([ready], timeout=patience)
        if not ready.done():
            ready.set_result(f"it did not answer within {patience:g} s")
        return ready.result()

    async def call(self, name: str, tool: str, arguments: Json) -> Answer:
        answer, transports = await self._call(name, tool, arguments), self._transports[name]
        if transports.server:
            output = f"{transports.last_words.decode(errors='replace')}\n{answer.stdout}"
            answer.held_back = self._host.held_back(transports.server, 1 if answer.failure else 0, output)
        return answer

    async def _call(self, name: str, tool: str, arguments: Json) -> Answer:
        client = await self.connect(name)
        if isinstance(client, str):
            return Answer.not_started(f"the MCP server {name} did not connect: {client}")
        try:
            result = await client.call_tool(tool, arguments)
        except Exception as error:  # whatever a stranger's server makes the SDK raise
            return Answer.failed(f"the MCP server {name} gave no result: {self._cause(name, error)}")
        text = "\n".join(block.text for block in result.content if isinstance(block, TextContent))
        return Answer.failed("the tool reported an error", text) if result.is_error else Answer(0, text)

    async def close(self) -> None:
        self._closing.set()
        for holder, client in zip(self._holders, self._clients.values(), strict=True):
            if not client.done() or isinstance(client.result(), str):
                holder.cancel()
        await asyncio.gather(*self._holders, return_exceptions=True)

    async def _hold(self, name: str, ready: asyncio.Future[Client | str]) -> None:
        """The SDK needs a client to be opened and closed in one task."""
        try:
            async with Client(self._transport(name), mode="legacy", validate_tool_results=False) as client:
                ready.set_result(client)
                await self._closing.wait()
        except Exception as error:
            if not ready.done():
                ready.set_result(self._cause(name, error))

    def _transport(self, name: str) -> Any:
        server, transports = self._host.configuration.servers[name], self._transports[name]
        host, expand = self._host, partial(self._host.expand_for, server)

        def expanded(key: str) -> dict[str, str]:
            values = {name: expand(value) for name, value in as_object(server.spec.get(key)).items()}
            host.secrets.learn_variables(values)
            return values

        if "url" in server.spec:
            client = host.http_client(url := expand(server.spec["url"]))
            client.headers.update(expanded("headers") | SIMULATED)
            return (transports.sse if server.spec.get("type") == "sse" else transports.http)(url, client)
        words = tuple(expand(word) for word in (server.spec["command"], *as_list(server.spec.get("args"))))
        launch = Launch(words, str(host.configuration.places.project), host.server_variables(server) | expanded("env"))
        return transports.stdio(partial(host.start, f"The MCP server {name}", launch))

    def _cause(self, name: str, error: BaseException) -> str:
        if self._transports[name].was_flooded:
            return f"it sent a message of more than {MAX_OUTPUT // 10**6} MB, so hooksim gave up on it"
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        return str(error) or type(error).__name__
