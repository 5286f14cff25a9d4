"""The models that Claude Code knows, as of `version.CLAUDE_CODE`."""

import re
from functools import lru_cache
from typing import NamedTuple

DEFAULT = "claude-sonnet-5"
CACHE_SECONDS = {"5m": 300, "1h": 3600}
EFFORTS = ("low", "medium", "high", "xhigh", "max")


class Model(NamedTuple):
    title: str
    effort: str | None  # its default level; None where it has no levels
    window: int
    compacts_at: int
    cache_write_usd: float  # for a million tokens
    is_older: bool = False  # it has the task tools without being asked, and no xhigh effort


_CATALOG = {
    "claude-fable-5-2": Model("Fable 5.2", "medium", 1_000_000, 967_000, 10),
    "claude-opus-5-6": Model("Opus 5.6", "medium", 1_000_000, 967_000, 5),
    "claude-sonnet-5-6": Model("Sonnet 5.6", "medium", 1_000_000, 967_000, 2.5),
    "claude-haiku-5-5": Model("Haiku 5.5", "medium", 1_000_000, 967_000, 0.125),
    "claude-opus-5": Model("Opus 5", "high", 1_000_000, 967_000, 6.25),
    "claude-sonnet-5": Model("Sonnet 5", "high", 1_000_000, 367_000, 2.5),
    "claude-opus-4-6": Model("Opus 4.6", "high", 200_000, 167_000, 6.25, is_older=True),
    "claude-sonnet-4-6": Model("Sonnet 4.6", "high", 200_000, 167_000, 3.75, is_older=True),
    "claude-haiku-4-5": Model("Haiku 4.5", None, 200_000, 167_000, 1.25, is_older=True),
}
_UNKNOWN = Model("", "high", 1_000_000, 967_000, 6.25)

ALIASES = {
    "default": "claude-opus-5-6",
    "best": "claude-opus-5-6",
    "opus": "claude-opus-5-6",
    "opusplan": "claude-sonnet-5-6",
    "sonnet": "claude-sonnet-5-6",
    "haiku": "claude-haiku-5-5",
    "fable": "claude-fable-5-2",
}
# These two plan with a stronger model than they work with (model-haiku-is-checked-twice).
_PLANNING_ALIASES = {"opusplan": "claude-opus-5-6", "haiku": "claude-sonnet-5-6"}
NAMES = tuple(_CATALOG)


def resolve(setting: str, planning: bool = False) -> str:
    """The id that an alias or an id stands for."""
    alias = setting.lower().removesuffix("[1m]")
    return (planning and _PLANNING_ALIASES.get(alias)) or ALIASES.get(alias, setting)


@lru_cache(maxsize=256)
def canonical(model_id: str) -> str | None:
    """The name that matchers see, whatever date, suffix or provider's prefix the id has."""
    found = re.search(r"claude-[a-z]+-\d+(-\d{1,2}(?!\d))?", model_id)
    return found.group() if found and found.group() in _CATALOG else None


def describe(model_id: str) -> Model:
    model = _CATALOG.get(canonical(model_id) or "") or _UNKNOWN._replace(title=model_id)
    if model_id.endswith("[1m]") and model.window < _UNKNOWN.window:
        return model._replace(window=_UNKNOWN.window, compacts_at=_UNKNOWN.compacts_at)
    return model


def cache_write_cost(model_id: str, tokens: int, ttl: str) -> float:
    """An hour's cache costs twice the price of input, and five minutes' a quarter more than it."""
    price = describe(model_id).cache_write_usd * (2 / 1.25 if ttl == "1h" else 1)
    return round(price * tokens / 1e6, 4)
