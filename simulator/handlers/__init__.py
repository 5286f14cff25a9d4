"""The types of handler, a file for each. To add one, write its class and list it here."""

from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from simulator.handlers.agent import AgentHandler
from simulator.handlers.command import CommandHandler
from simulator.handlers.handler import Handler
from simulator.handlers.http import HttpHandler
from simulator.handlers.mcp_tool import McpToolHandler
from simulator.handlers.prompt import PromptHandler
from simulator.javascript import Json, KeyPath, stringify
from simulator.trace.hooks import Hook
from simulator.wording import listing

TYPES: dict[str, type[Handler]] = {
    "command": CommandHandler,
    "http": HttpHandler,
    "mcp_tool": McpToolHandler,
    "prompt": PromptHandler,
    "agent": AgentHandler,
}


class InvalidHandler(Exception):
    def __init__(self, cause: str, keys: KeyPath = (), fix: str = "") -> None:
        super().__init__(cause)
        self.cause, self.keys, self.fix = cause, keys, fix


def parse(spec: Any) -> Handler:
    if not isinstance(spec, dict):
        raise InvalidHandler("A handler must be an object", fix=stringify({"type": "command", "command": spec}))
    if str(spec.get("type")) not in TYPES:
        raise InvalidHandler(f"`type` must be {listing(TYPES, 'or')}", ("type",), '"type": "command"')
    if nulls := [key for key, value in spec.items() if value is None and key in TYPES[spec["type"]].known_keys()]:
        raise InvalidHandler(f"`{nulls[0]}` must not be null", (nulls[0],), f"Leave `{nulls[0]}` out")
    try:
        return TYPES[spec["type"]].model_validate(spec)
    except ValidationError as error:
        fault = error.errors()[0]
        key, given = fault["loc"][0], fault["input"]
        wrong = "is missing" if fault["type"] == "missing" else fault["msg"].replace("Input should", "must")
        is_quoted = isinstance(given, str) and (given.isdigit() or given in ("true", "false"))
        raise InvalidHandler(f"`{key}` {wrong}", (key,), f'"{key}": {given}' if is_quoted else "") from None


@lru_cache(maxsize=4096)
def handler_of(hook: Hook) -> Handler:
    """For a hook that is not dropped."""
    return parse(hook.spec)


def text_of(spec: Json) -> str:
    """What the /hooks browser shows of a handler, be it valid or not."""
    return TYPES.get(str(spec.get("type")), CommandHandler).describe(spec)
