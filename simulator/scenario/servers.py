"""Scripted answers from the servers that hooks call."""

from typing import Annotated

from simulator.common.javascript import as_text
from simulator.scenario.parts import JsonValue, Part, Seconds, limited


class ServerReply(Part, kw_only=True):
    """Answers each request that fits it and no earlier entry. The real server hears nothing."""

    match: str = ""
    """Part of the URL, or of an MCP hook's server/tool."""
    when_sent: str = ""
    """Part of what the hook sends."""
    status: Annotated[int, limited(ge=200, le=599)] = 200
    """For an MCP tool, one of 300 or more is an error."""
    body: JsonValue = ""
    """Text, or a mapping that is sent as JSON."""
    delay: Seconds = 0
    unreachable: bool = False
    """The connection fails."""

    @property
    def text(self) -> str:
        return "" if self.body is None else as_text(self.body)


def reply_to(replies: list[ServerReply], address: str, sent: str) -> ServerReply | None:
    return next((reply for reply in replies if reply.match in address and reply.when_sent in sent), None)
