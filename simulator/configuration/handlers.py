"""The types of handler, and the fields that each may have in a settings file. `handlers/` runs them."""

from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, Struct, ValidationError, convert, field
from msgspec.structs import fields

from simulator.common import javascript
from simulator.common.javascript import Json, KeyPath, stringify
from simulator.common.wording import listing
from simulator.trace.hooks import Hook

# What each key must hold, where that is not a string.
_WANTED = {
    "timeout": "a number greater than 0",
    "shell": "bash or powershell",
    "url": "a whole URL",
    "headers": "an object of strings",
    "input": "an object",
    **dict.fromkeys(("args", "allowedEnvVars"), "a list of strings"),
    **dict.fromkeys(("once", "async", "asyncRewake", "continueOnBlock"), "true or false"),
}


class Handler(Struct, kw_only=True, rename="camel"):
    title: ClassVar[str]
    known_by: ClassVar[str] = "command"  # the field that tells it from others, unless its `describe` adds more
    asks_a_model: ClassVar[bool] = False
    default_timeout: ClassVar[float | None] = None  # where it does not go by the event

    condition: str = field(default="", name="if")
    timeout: Annotated[float, Meta(gt=0)] | None = None
    status_message: str = ""
    once: bool = False

    @classmethod
    def known_keys(cls) -> set[str]:
        return {"type", *cls.__struct_encode_fields__}

    @classmethod
    def describe(cls, spec: Json) -> str:
        return javascript.as_text(spec.get(cls.known_by, ""))

    @property
    def identity(self) -> str:
        """Handlers of one type with the same identity and `if` are duplicates."""
        return str(getattr(self, self.known_by))

    @property
    def is_background(self) -> bool:
        return False

    @property
    def wakes_claude(self) -> bool:
        return False


class CommandHandler(Handler, kw_only=True):
    title = "Command hook"

    command: str
    args: list[str] | None = None
    shell: Literal["bash", "powershell"] = "bash"
    is_async: bool = field(default=False, name="async")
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


class HttpHandler(Handler, kw_only=True):
    title = "HTTP hook"
    known_by = "url"

    url: str
    headers: dict[str, str] = {}
    allowed_env_vars: list[str] = []


class McpToolHandler(Handler, kw_only=True):
    title = "MCP tool hook"
    known_by = "server"

    server: str
    tool: str
    input: Json = {}

    @classmethod
    def describe(cls, spec: Json) -> str:
        return f"{spec.get('server', '')}/{spec.get('tool', '')}"

    @property
    def identity(self) -> str:
        return javascript.stringify([self.server, self.tool, self.input])


class PromptHandler(Handler, kw_only=True):
    title = "Prompt hook"
    known_by = "prompt"
    asks_a_model = True
    default_timeout = 30

    prompt: str
    model: str | None = None
    continue_on_block: bool = False


class AgentHandler(PromptHandler, kw_only=True):
    title = "Agent hook"
    default_timeout = 60


TYPES: dict[str, type[Handler]] = {
    "command": CommandHandler,
    "http": HttpHandler,
    "mcp_tool": McpToolHandler,
    "prompt": PromptHandler,
    "agent": AgentHandler,
}
_FIELDS = {kind: fields(kind) for kind in TYPES.values()}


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
    kind = TYPES[spec["type"]]
    for known in _FIELDS[kind]:
        key = known.encode_name
        if key not in spec and known.required:
            raise InvalidHandler(f"`{key}` is missing", (key,))
        if key in spec and not _fits(key, given := spec[key], known.type):
            is_quoted = isinstance(given, str) and (given.isdigit() or given in ("true", "false"))
            fix = f'"{key}": {given}' if is_quoted else ""
            raise InvalidHandler(f"`{key}` must be {_WANTED.get(key, 'a string')}", (key,), fix)
    return convert({key: spec[key] for key in kind.__struct_encode_fields__ if key in spec}, kind)


def _fits(key: str, value: Any, wanted: Any) -> bool:
    try:
        convert(value, wanted)
    except (ValidationError, UnicodeError):
        return False
    return key != "url" or javascript.is_url(value)


@lru_cache(maxsize=4096)
def handler_of(hook: Hook) -> Handler:
    """For a hook that is not dropped."""
    return parse(hook.spec)


def kind_of(spec: Json) -> type[Handler]:
    return TYPES.get(str(spec.get("type")), CommandHandler)


def text_of(spec: Json) -> str:
    """What the /hooks browser shows of a handler, be it valid or not."""
    return kind_of(spec).describe(spec)
