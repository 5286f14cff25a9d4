"""`http` hooks: the payload goes out as a POST, and the reply's body is the output."""

import importlib
import re

from simulator.common import javascript
from simulator.configuration.handlers import HttpHandler
from simulator.handlers.answer import MAX_OUTPUT, Answer, Invocation
from simulator.handlers.host import Host
from simulator.handlers.scripted import answer_in_place_of

_VARIABLE = re.compile(r"\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)")


def url_is_allowed(url: str, patterns: list[str] | None) -> bool:
    """With no list, any is. In a pattern, * stands for any text (http-allowlists-merge-and-narrow)."""
    return patterns is None or any(re.fullmatch(".*".join(map(re.escape, p.split("*"))), url) for p in patterns)


async def prepare(handler: HttpHandler, host: Host) -> None:
    for library in ("httpx2", "httpcore2", "anyio") if host.may_reach(handler.url) else ():  # a fifth of a second
        importlib.import_module(library)


async def run(handler: HttpHandler, invocation: Invocation) -> Answer:
    host = invocation.host
    if not url_is_allowed(handler.url, host.configuration.settings.joined("allowedHttpHookUrls")):
        return Answer.not_started("its URL is not in allowedHttpHookUrls")
    return await answer_in_place_of(handler.url, handler.url, invocation.stdin, host, _read) or await _post(
        handler, invocation
    )


async def _post(handler: HttpHandler, invocation: Invocation) -> Answer:
    import httpx2

    content, body = invocation.stdin.encode(errors="replace"), bytearray()
    try:
        async with (
            invocation.host.http_client(handler.url) as client,
            client.stream("POST", handler.url, content=content, headers=_headers(handler, invocation)) as response,
        ):
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > MAX_OUTPUT:
                    return Answer.failed(f"its reply is longer than {MAX_OUTPUT // 10**6} MB")
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError, OSError) as error:
        # The text of a protocol error quotes the header at fault, which may be a secret.
        detail = "a header is not valid" if isinstance(error, httpx2.LocalProtocolError) else str(error)
        return Answer.failed(f"the request failed: {detail or type(error).__name__}")
    return _read(response.status_code, body.decode(errors="replace"))


def _headers(handler: HttpHandler, invocation: Invocation) -> dict[bytes, bytes]:
    """A variable that is not allowed counts as empty (http-headers-take-only-allowed-variables)."""
    narrowed = invocation.host.configuration.settings.joined("httpHookAllowedEnvVars")
    allowed = {name for name in handler.allowed_env_vars if narrowed is None or name in narrowed}

    def fill(found: re.Match[str]) -> str:
        name = found[1] or found[2]
        return (invocation.host.variable(name) or "") if name in allowed else ""

    filled = {
        name.lower(): re.sub(r"[\r\n\0]", "", _VARIABLE.sub(fill, value)) for name, value in handler.headers.items()
    }
    return {b"content-type": b"application/json"} | {
        name.encode(): value.strip().encode() for name, value in filled.items() if name != "x-hooksim"
    }


def _read(status: int, text: str) -> Answer:
    if not 200 <= status < 300:
        return Answer.failed(f"the server answered {status}, so the body does not count", text)
    if (trimmed := javascript.trim(text)) and not (trimmed.startswith("{") and trimmed.endswith("}")):
        return Answer.failed("the reply is not a JSON object", text)
    return Answer(0, text)
