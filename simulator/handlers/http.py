"""`http` hooks: the payload goes out as a POST, and the reply's body is the output."""

from __future__ import annotations

import importlib
import re
from typing import TYPE_CHECKING

from pydantic import field_validator

from simulator import javascript
from simulator.handlers.handler import MAX_OUTPUT, Answer, Handler, Invocation
from simulator.javascript import Json

if TYPE_CHECKING:
    from simulator.handlers.host import Host

_VARIABLE = re.compile(r"\$\{([A-Z_][A-Z0-9_]*)\}|\$([A-Z_][A-Z0-9_]*)")


def url_is_allowed(url: str, patterns: list[str] | None) -> bool:
    """http-allowlists-merge-and-narrow"""
    return patterns is None or any(re.fullmatch(".*".join(map(re.escape, p.split("*"))), url) for p in patterns)


class HttpHandler(Handler):
    title = "HTTP hook"

    url: str
    headers: dict[str, str] = {}
    allowed_env_vars: list[str] = []

    @field_validator("url")
    @classmethod
    def _is_absolute(cls, url: str) -> str:
        if not javascript.is_url(url):
            raise ValueError("must be a whole URL")
        return url

    @classmethod
    def describe(cls, spec: Json) -> str:
        return javascript.as_text(spec.get("url", ""))

    @property
    def identity(self) -> str:
        return self.url

    async def prepare(self, host: Host) -> None:
        for library in ("httpx2", "httpcore2", "anyio") if host.may_reach(self.url) else ():  # a fifth of a second
            importlib.import_module(library)

    async def run(self, invocation: Invocation) -> Answer:
        from simulator.handlers.scripted import answer_in_place_of

        host = invocation.host
        if not url_is_allowed(self.url, host.configuration.settings.joined("allowedHttpHookUrls")):
            return Answer.not_started("its URL is not in allowedHttpHookUrls")
        return await answer_in_place_of(self.url, self.url, invocation.stdin, host, _read) or await self._post(
            invocation
        )

    async def _post(self, invocation: Invocation) -> Answer:
        import httpx2

        content, body = invocation.stdin.encode(errors="replace"), bytearray()
        try:
            async with (
                invocation.host.http_client(self.url) as client,
                client.stream("POST", self.url, content=content, headers=self._headers(invocation)) as response,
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

    def _headers(self, invocation: Invocation) -> dict[bytes, bytes]:
        """http-headers-take-only-allowed-variables"""
        narrowed = invocation.host.configuration.settings.joined("httpHookAllowedEnvVars")
        allowed = {name for name in self.allowed_env_vars if narrowed is None or name in narrowed}

        def fill(found: re.Match[str]) -> str:
            name = found[1] or found[2]
            return (invocation.host.variable(name) or "") if name in allowed else ""

        filled = {
            name.lower(): re.sub(r"[\r\n\0]", "", _VARIABLE.sub(fill, value)) for name, value in self.headers.items()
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
