"""`mcp_tool` hooks: a tool of a configured MCP server is called, and its text is the output."""

import re
from functools import partial
from typing import Any

from simulator.common import javascript
from simulator.common.javascript import Json, map_leaves
from simulator.configuration.handlers import McpToolHandler
from simulator.handlers.answer import Answer, Invocation
from simulator.handlers.host import Host
from simulator.handlers.scripted import answer_in_place_of


async def prepare(handler: McpToolHandler, host: Host) -> None:
    if host.servers_ready and handler.server in host.configuration.servers:
        url = _url(handler, host)
        if url is None or (host.may_reach(url) and not host.scripted_reply(_address(handler, url), "")):
            await host.clients.connect(handler.server)


async def run(handler: McpToolHandler, invocation: Invocation) -> Answer:
    host = invocation.host
    if not host.servers_ready:
        return Answer.not_started("MCP servers are not connected yet when Claude Code starts", "too early")
    if handler.server not in host.configuration.servers:
        return Answer.not_started(f"no MCP server is named {handler.server}")
    arguments, url = _filled(handler.input, invocation.payload), _url(handler, host)
    sent = javascript.stringify(arguments)
    answer = None if url is None else await answer_in_place_of(_address(handler, url), url, sent, host, _read)
    return answer or await host.clients.call(handler.server, handler.tool, arguments)


def _url(handler: McpToolHandler, host: Host) -> str | None:
    """For a remote server."""
    server = host.configuration.servers[handler.server]
    return host.expand_for(server, server.spec["url"]) if "url" in server.spec else None


def _address(handler: McpToolHandler, url: str) -> str:
    return f"{handler.server}/{handler.tool} at {url}"


def _read(status: int, text: str) -> Answer:
    return Answer(0, text) if status < 300 else Answer.failed("the tool reported an error", text)


def _filled(given: Json, payload: Json) -> Any:
    """${a.b} is filled in from the payload at any depth, always as text (mcp-tool-input-substitutes-paths)."""
    fill = partial(re.sub, r"\$\{([A-Za-z_][\w.]*)\}", lambda found: _look_up(found[1], payload))
    return map_leaves(given, lambda leaf: fill(leaf) if isinstance(leaf, str) else leaf)


def _look_up(path: str, value: Any) -> str:
    for key in path.split("."):
        if isinstance(value, list):
            value = {str(index): item for index, item in enumerate(value)}
        value = value.get(key) if isinstance(value, dict) else None
    return "" if value is None else javascript.as_text(value)
