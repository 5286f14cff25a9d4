"""Secrets, and masking them in whatever leaves this machine or is shown to a room."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass, replace
from functools import cache, cached_property
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from simulator.secret_names import looks_secret

MASK = "[masked]"
MIN_LENGTH = 6  # a shorter value, such as "true", would mask ordinary words
T = TypeVar("T")

# Each shape is tried only on text that holds its key, which is far quicker than the pattern.
_SHAPES = {
    "sk-": r"\bsk-[A-Za-z0-9_-]{20,}",
    "k_live_": r"\b[sr]k_live_[A-Za-z0-9]{16,}",
    "k_test_": r"\b[sr]k_test_[A-Za-z0-9]{16,}",
    **{f"gh{kind}_": rf"\bgh{kind}_[A-Za-z0-9]{{20,}}" for kind in "pousr"},
    "github_pat_": r"\bgithub_pat_\w{20,}",
    "glpat-": r"\bglpat-[\w-]{20,}",
    "xox": r"\bxox[abeprs]-[A-Za-z0-9-]{10,}",
    "AKIA": r"\bAKIA[A-Z0-9]{16}\b",
    "ASIA": r"\bASIA[A-Z0-9]{16}\b",
    "AIza": r"\bAIza[\w-]{35}",
    "npm_": r"\bnpm_[A-Za-z0-9]{36}\b",
    "pypi-": r"\bpypi-[\w-]{50,}",
    "hf_": r"\bhf_[A-Za-z0-9]{30,}",
    "eyJ": r"(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*",
    "Bearer ": r"(?<=Bearer )[\w.~+/-]{16,}=*",
    "hooks.slack.com": r"(?<=hooks\.slack\.com/services/)[\w/]+",
    "/api/webhooks/": r"(?<=/api/webhooks/)\d+/[\w-]+",
    "://": r"(?<=://)[^\s:/@\"']{0,100}:[^\s/@\"'$]{1,200}(?=@)",
    "PRIVATE KEY-----": r"-----BEGIN [A-Z ]*PRIVATE KEY-----(?:[\w\s+/=:,]|\\.|-(?!----))*(?:-----END [A-Z ]*-----)?",
}
_ASSIGNMENT = re.compile(r"""^\s*(?:export\s+)?(\w+)\s*=\s*["']?(.*?)["']?\s*$""", re.MULTILINE)


class Secrets:
    """Well-known token shapes are always masked; values, once they have been learnt."""

    def __init__(self, supplied: Callable[[], str] = str) -> None:
        """`supplied` gives the scenario's own text. What stands in it is no secret."""
        self._values: set[str] = set()
        self._supplied = supplied

    def learn(self, value: str) -> None:
        for form in (value.strip(), re.sub(r"^(Bearer|Basic|Token) ", "", value.strip())):
            if len(form) >= MIN_LENGTH and not re.fullmatch(r"(\w+ )?\$\{?\w+\}?", form):
                self._values |= {
                    form,
                    json.dumps(form)[1:-1],
                    json.dumps(form, ensure_ascii=False)[1:-1],
                    " ".join(form.split()),
                }

    def learn_variables(self, variables: Mapping[str, str]) -> None:
        for name, value in variables.items():
            if looks_secret(name):
                self.learn(value)

    def learn_dotenv(self, text: str) -> None:
        self.learn_variables(dict(_ASSIGNMENT.findall(text[:100_000])))

    def mask(self, text: str) -> str:
        for value in sorted(self._values, key=len, reverse=True):
            if value[:MIN_LENGTH] in text and value not in self._public:
                text = _without(value, text)
        for key, shape in _SHAPES.items():
            if key in text:
                text = re.sub(shape, lambda found: found[0] if found[0] in self._public else MASK, text)
        return text

    def may_be_in(self, serialized: str) -> bool:
        """A quick look at JSON, to spare `masked` its walk."""
        starts = (json.dumps(value[:MIN_LENGTH])[1:-1] for value in self._values)
        return any(start in serialized for start in starts) or any(
            key in serialized and re.search(shape.replace(r"\b", "").replace(r"(?<![\w-])", ""), serialized)
            for key, shape in _SHAPES.items()
        )

    def masked(self, value: T) -> T:
        """A copy of an entry, a trace, a finding or plain JSON, with every text in it masked."""
        given: Any = value
        if isinstance(given, str):
            return cast(T, self.mask(given))
        if isinstance(given, list | tuple):
            items = [self.masked(item) for item in given]
            return cast(T, given._make(items) if hasattr(given, "_make") else type(given)(items))
        if isinstance(given, dict):
            return cast(T, {self.masked(key): self.masked(item) for key, item in given.items()})
        if is_dataclass(given) and not isinstance(given, type):
            # A secret that happens to be a word such as "command" must not garble a field with fixed values.
            own = _free_fields(type(given))
            return cast(T, replace(given, **{name: self.masked(getattr(given, name)) for name in own}))
        return value

    @cached_property
    def _public(self) -> str:
        return self._supplied()


@cache
def _free_fields(kind: Any) -> list[str]:
    return [field.name for field in fields(kind) if not _is_fixed(field.type)]


def _is_fixed(kind: Any) -> bool:
    parts = [part for part in get_args(kind) if part not in (type(None), ...)]
    return get_origin(kind) is Literal or (bool(parts) and all(map(_is_fixed, parts)))


def _without(secret: str, text: str) -> str:
    """A secret that was cut short, where a text ends in an ellipsis, goes too."""
    text = text.replace(secret, MASK)
    start = re.escape(secret[:MIN_LENGTH])
    return re.sub(rf"{start}[^…\n]*(?=\n?…)", lambda found: MASK if secret.startswith(found[0]) else found[0], text)


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
