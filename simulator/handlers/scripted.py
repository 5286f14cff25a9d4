"""What an `http` or remote `mcp_tool` hook gets when its server is not really asked."""

import asyncio
from collections.abc import Callable

from simulator.common.wording import clip
from simulator.handlers.answer import Answer
from simulator.handlers.host import Host
from simulator.trace.containment import HeldBack

MAX_KEPT_BODY = 100_000


async def answer_in_place_of(
    address: str, url: str, sent: str, host: Host, read: Callable[[int, str], Answer]
) -> Answer | None:
    """None if the server at `url` is really to be asked. `read` makes an answer of a status and a body."""
    reply = host.scripted_reply(address, sent)
    if reply is None and host.may_reach(url):
        return None
    if reply is None:
        answer = Answer(0, assumed=True)
    else:
        await asyncio.sleep(reply.delay)
        answer = Answer.failed("its server cannot be reached") if reply.unreachable else read(reply.status, reply.text)
    answer.held_back = (HeldBack("request", address, clip(sent, MAX_KEPT_BODY), scripted=reply is not None),)
    return answer
