"""The types of handler, and the fields that each may have in a settings file. `handlers/` runs them."""

from functools import lru_cache
from typing import Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic.alias_generators import to_camel

from simulator.common import javascript
from simulator.common.javascript import Json, KeyPath, stringify
from simulator.common.wording import listing
from simulator.trace.hooks import Hook


class Handler(BaseModel):
    model_config = ConfigDict(strict=True, defer_build=True, alias_generator=to_camel)

    title: ClassVar[str]
    asks_a_model: ClassVar[bool] = False
    default_timeout: ClassVar[float | None] = None  # where it does not go by the event

    condition: str = Field(default="", alias="if")
    timeout: float | None = Field(default=None, gt=0)
    status_message: str = ""
    once: bool = False

    @classmethod
    def known_keys(cls) -> set[str]:
        return {"type", *(field.alias or name for name, field in cls.model_fields.items())}

    @classmethod
    def describe(cls, spec: Json) -> str:
        raise NotImplementedError

    @property
    def identity(self) -> str:
        """Handlers of one type with the same identity and `if` are duplicates."""
        raise NotImplementedError

    @property
    def is_background(self) -> bool:
        return False

    @property
    def wakes_claude(self) -> bool:
        return False


class CommandHandler(Handler):
    title = "Command hook"

    command: str
    args: list[str] | None = None
    shell: Literal["bash", "powershell"] = "bash"
    is_async: bool = Field(default=False, alias="async")
    async_rewake: bool = False

    @classmethod
    def describe(cls, spec: Json) -> str:
        args = spec.get("args")
        return " ".join(map(javascript.as_text, [spec.get("command", ""), *(args if isinstance(args, list) else ())]))

    @property
    def identity(self) -> str:
        return repr((self.command, self.args, self.shell))

    @property
    def is_background(self) -> bool:
        return self.is_async or self.async_rewake

    @property
    def wakes_claude(self) -> bool:
        return self.async_rewake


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


class PromptHandler(Handler):
    title = "Prompt hook"
    asks_a_model = True
    default_timeout = 30

    prompt: str
    model: str | None = None
    continue_on_block: bool = False

    @classmethod
    def describe(cls, spec: Json) -> str:
        return javascript.as_text(spec.get("prompt", ""))

    @property
    def identity(self) -> str:
        return self.prompt


class AgentHandler(PromptHandler):
    title = "Agent hook"
    default_timeout = 60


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
