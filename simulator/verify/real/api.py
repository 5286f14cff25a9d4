"""Just enough of the Messages API, served on the seal's loopback."""

import json
import threading
from collections.abc import Callable, Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any

from msgspec import Struct

from simulator.common.javascript import Json

API_ERRORS = {
    "rate_limit": (429, "rate_limit_error"),
    "overloaded": (529, "overloaded_error"),
    "server_error": (500, "api_error"),
    "authentication_failed": (401, "authentication_error"),
    "invalid_request": (400, "invalid_request_error"),
    "model_not_found": (404, "not_found_error"),
    "billing_error": (400, "invalid_request_error"),
}
_OUTPUT = {"output_tokens": 10}


class Message(Struct):
    blocks: list[Json] = []
    context_tokens: int = 1000
    error: str | None = None  # one of API_ERRORS
    never_comes: bool = False


class ApiServer(ThreadingHTTPServer):
    def __init__(self, port: int, answer: Callable[[str, Json], Message]) -> None:
        """`answer` gets what Claude Code says a request is for, and its body."""
        super().__init__(("127.0.0.1", port), _Handler)
        self.answer, self.numbers = answer, count(1)
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    server: ApiServer

    def log_message(self, format: str, *args: Any) -> None:
        """Nobody reads it."""

    def do_GET(self) -> None:
        self._json(404, {})

    do_HEAD = do_GET

    def do_POST(self) -> None:
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if "count_tokens" in self.path:
            return self._json(200, {"input_tokens": 100})
        message = self.server.answer(self.headers.get("x-claude-code-request-class", ""), body)
        if message.never_comes:
            self.rfile.read()  # until Claude Code hangs up
            return None
        if message.error:
            status, kind = API_ERRORS[message.error]
            text = "Your credit balance is too low" if message.error == "billing_error" else message.error
            return self._json(status, {"type": "error", "error": {"type": kind, "message": text}})
        stop = "tool_use" if any(block["type"] == "tool_use" for block in message.blocks) else "end_turn"
        head = {"id": f"msg_{next(self.server.numbers):03}", "type": "message", "role": "assistant"}
        envelope = {**head, "model": body["model"], "usage": {"input_tokens": message.context_tokens, **_OUTPUT}}
        if body.get("stream"):
            return self._stream(envelope, message.blocks, stop)
        return self._json(200, {**envelope, "content": message.blocks, "stop_reason": stop})

    def _stream(self, envelope: Mapping[str, Any], blocks: list[Json], stop: str) -> None:
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        self._event("message_start", message={**envelope, "content": []})
        for index, block in enumerate(blocks):
            if block["type"] == "text":
                start, delta = block | {"text": ""}, {"type": "text_delta", "text": block["text"]}
            else:
                start = block | {"input": {}}
                delta = {"type": "input_json_delta", "partial_json": json.dumps(block["input"])}
            self._event("content_block_start", index=index, content_block=start)
            self._event("content_block_delta", index=index, delta=delta)
            self._event("content_block_stop", index=index)
        self._event("message_delta", delta={"stop_reason": stop}, usage=_OUTPUT)
        self._event("message_stop")

    def _event(self, name: str, **fields: Any) -> None:
        self.wfile.write(f"event: {name}\ndata: {json.dumps({'type': name, **fields})}\n\n".encode())

    def _json(self, status: int, payload: Json) -> None:
        data = json.dumps(payload).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)
