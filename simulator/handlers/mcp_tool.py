"""`mcp_tool` hooks: a tool of a configured MCP server is called, and its text is the output."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from simulator import javascript
from simulator.handlers.handler import Answer, Handler, Invocation
from simulator.javascript import Json

if TYPE_CHECKING:
    from simulator.handlers.host import Host


class McpToolHandler(Handler):
    title = "MCP tool hook"

    server: str
    tool: str
    input: Json = {}

    @classmethod
    def describe(cls, spec: Json) -> str:
        return f"{spec.get('server', '')}/{spec.get('tool', '')}"

    @property
    def identity(self) -> str:
        return javascript.stringify([self.server, self.tool, self.input])

    async def prepare(self, host: Host) -> None:
        if host.servers_ready and self.server in host.configuration.servers:
            url = self._url(host)
            if url is None or (host.may_reach(url) and not host.scripted_reply(self._address(url), "")):
                await host.clients.connect(self.server)

    async def run(self, invocation: Invocation) -> Answer:
        from simulator.handlers.scripted import answer_in_place_of

        host = invocation.host
        if not host.servers_ready:
            return Answer.not_started("MCP servers are not connected yet when Claude Code starts", "too early")
        if self.server not in host.configuration.servers:
            return Answer.not_started(f"no MCP server is named {self.server}")
        arguments, url = _filled(self.input, invocation.payload), self._url(host)
        sent = javascript.stringify(arguments)
        answer = None if url is None else await answer_in_place_of(self._address(url), url, sent, host, _read)
        return answer or await host.clients.call(self.server, self.tool, arguments)

    def _url(self, host: Host) -> str | None:
        """For a remote server."""
        server = host.configuration.servers[self.server]
        return host.expand_for(server, server.spec["url"]) if "url" in server.spec else None

    def _address(self, url: str) -> str:
        return f"{self.server}/{self.tool} at {url}"


def _read(status: int, text: str) -> Answer:
    return Answer(0, text) if status < 300 else Answer.failed("the tool reported an error", text)


def _filled(value: Any, payload: Json) -> Any:
    """mcp-tool-input-substitutes-paths"""
    if isinstance(value, dict):
        return {key: _filled(item, payload) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, payload) for item in value]
    if isinstance(value, str):
        return re.sub(r"\$\{([A-Za-z_][\w.]*)\}", lambda found: _look_up(found[1], payload), value)
    return value


def _look_up(path: str, value: Any) -> str:
    for key in path.split("."):
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        value = value.get(key) if isinstance(value, dict) else None
    return "" if value is None else javascript.as_text(value)
