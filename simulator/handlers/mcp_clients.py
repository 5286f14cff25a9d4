"""Connections to MCP servers, each made when a hook first needs it."""

from __future__ import annotations

import asyncio
import logging
import re
from collections import defaultdict
from typing import TYPE_CHECKING, Any

from mcp import Client
from mcp.types import TextContent

from simulator.configuration.document import as_list, as_object
from simulator.handlers.handler import MAX_OUTPUT, Answer
from simulator.handlers.mcp_transports import Transports
from simulator.javascript import Json

if TYPE_CHECKING:
    from simulator.handlers.host import Host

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
        if self._host.sandbox and "url" in self._host.configuration.servers[name].spec:
            return "--isolate allows no network"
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
        places = self._host.configuration.places
        variables = self._host.server_variables() | ({"CLAUDE_PLUGIN_ROOT": server.root} if server.root else {})
        known = self._host.environment(variables)

        def expand(value: Any) -> str:
            text = places.relocate(str(value))
            return re.sub(r"\$\{(\w+)(?::-([^}]*))?\}", lambda found: known.get(found[1], found[2] or ""), text)

        def expanded(key: str) -> dict[str, str]:
            values = {name: expand(value) for name, value in as_object(server.spec.get(key)).items()}
            self._host.secrets.learn_variables(values)
            return values

        if "url" in server.spec:
            connect = transports.sse if server.spec.get("type") == "sse" else transports.http
            return connect(expand(server.spec["url"]), expanded("headers"))
        words = [expand(word) for word in (server.spec["command"], *as_list(server.spec.get("args")))]
        env = self._host.environment(variables | expanded("env"))
        self._host.processes.expect_strays()
        return transports.stdio(self._host.confine(words, places.project), places.project, env)

    def _cause(self, name: str, error: BaseException) -> str:
        if self._transports[name].was_flooded:
            return f"it sent a message of more than {MAX_OUTPUT // 10**6} MB, so hooksim gave up on it"
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        return str(error) or type(error).__name__
