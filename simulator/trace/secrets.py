"""Secrets, and masking them in whatever leaves this machine or is shown to a room."""

import json
import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar, cast, get_args, get_origin
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import fields, replace

from simulator.common.secret_names import looks_secret
from simulator.trace import dotenv
from simulator.trace.assignments import assigned_secrets, in_full
from simulator.trace.entries import Entry
from simulator.trace.exposure import Exposure
from simulator.trace.exposure import texts_in as texts_in
from simulator.trace.hooks import Hook

MASK = "[masked]"
MIN_LENGTH = 6  # a shorter value, such as "true", would mask ordinary words
MIN_CODE_LENGTH = 4  # but one with a digit in it is no word, and is masked where it stands alone
MIN_LINE_LENGTH = 16  # for one line of a value that has several
MAX_ASSIGNED = 200  # values learnt from assignments in text; each costs a search of every text
T = TypeVar("T")

# Not in the middle of a word; but the n of \n, or the m that ends a colour, is no word.
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=\dm)|(?<=%[0-9A-F]{2}))"
# Short words that carry on a path or a longer name, as in ~/sk-learn-pipeline-experiments, are no key.
_WORD = r"(?:[A-Z]?[a-z]{1,16}|[a-z0-9]{1,11})"
_REST_OF_A_NAME = rf"(?:(?<=/sk-)|(?<=[A-Za-z]{{2}}-sk-))(?>(?:{_WORD}(?:[-_]+|\b)){{1,40}})(?![\w-])"
# A password in an address runs to the last @ before the host. It may hold a $ that starts no variable.
_IN_AN_ADDRESS = r"""@?[^\s/@"'$](?:[^\s/@"'$]|\$(?![{(]|[A-Z_]{2})){0,199}+(?:@[^\s/@"'?#,;]{0,200}+){0,5}(?=@)"""
# Each shape is tried only on text that holds its key, which is far quicker than the pattern.
_TOKENS = {  # each under the text that it starts with
    "sk-": rf"{_START}sk-(?!{_REST_OF_A_NAME})[A-Za-z0-9_-]{{20,}}",
    **{key: key + r"[A-Za-z0-9]{16,}" for key in ("sk_live_", "rk_live_", "sk_test_", "rk_test_")},
    "whsec_": r"whsec_[A-Za-z0-9+/]{20,}",
    **{f"gh{kind}_": rf"{_START}gh{kind}_[A-Za-z0-9]{{20,}}" for kind in "pousr"},
    "github_pat_": r"github_pat_\w{20,}",
    "glpat-": r"glpat-[\w-]{20,}",
    "xox": r"xox[abcdeprs]-[A-Za-z0-9-]{10,}",
    "xapp-": r"xapp-\d-[A-Za-z0-9-]{10,}",
    **{key: _START + key + r"[A-Z0-9]{16}(?![A-Z0-9])" for key in ("AKIA", "ASIA")},
    "AIza": r"AIza[\w-]{35}",
    "ya29.": r"ya29\.[\w-]{20,}",
    "SG.": r"SG\.[\w-]{20,30}\.[\w-]{40,}",
    "npm_": r"npm_[A-Za-z0-9]{36,}",
    "pypi-": r"pypi-[\w-]{50,}",
    "hf_": _START + r"hf_[A-Za-z0-9]{30,}",
    "eyJ": r"eyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]*",
}
_SHAPES = _TOKENS | {
    "earer ": r"(?<=[Bb]earer )(?=[\w.~+/-]{0,200}[\dA-Z])[\w.~+/-]{16,}=*",
    "ation: Basic ": r"(?<=ation: Basic )[A-Za-z0-9+/]{8,}=*",
    "hooks.slack.com": r"(?<=hooks\.slack\.com/services/)[\w/]+",
    "/api/webhooks/": r"(?<=/api/webhooks/)\d+/[\w-]+",
    "://": r"(?<=://)[^\s:/@\"']{0,100}:" + _IN_AN_ADDRESS,
    "PRIVATE KEY": r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----(?:[\w\s+/=:,→]|\\.|-(?!----))*+"
    r"(?:-----END [A-Z ]*-----)?",
}
# What is left of a token, or of the password in an address, where hooksim has cut a text short.
_CUT_SHAPES = (
    rf"{_START}(?:{'|'.join(map(re.escape, _TOKENS))})"
    r"(?=[\w.-]{0,60}?(?=[a-z]{0,60}[\dA-Z])[A-Za-z\d]{8})[\w.-]{8,400}(?=…)"  # a run of it that is no word
    r"""|(?<=://)[^\s:/@"'\[]{0,100}:(?!\d{0,5}[?#,;)…])[^\s/@"'$]{1,200}(?=…)"""  # after the colon, no port
    r"|(?<=[Bb]earer )(?=[\w.~+/-]{1,15}?[\dA-Z])[\w.~+/-]{4,15}(?=…)|(?<=ation: Basic )[A-Za-z0-9+/]{4,7}(?=…)"
)
_REFERENCE = re.compile(r"(\w+ )?\$\{?\w+\}?")
_ELLIPSIS = re.compile(r"\n?…")
_RESUMPTION = re.compile(r"…\n")


class Secrets:
    """Well-known token shapes are always masked; values, once they have been learnt."""

    def __init__(self, supplied: Callable[[], str] = str, entries: Sequence[Entry] = ()) -> None:
        """`supplied` gives the scenario's own text. What stands in it is no secret.

        `entries` is a trace's, which may still grow. What its hooks say is learnt from when it is time to mask.
        """
        self._forms: dict[str, str] = {}  # each way in which a value may be written, and the value
        self._supplied = supplied
        self._known_public: dict[str, bool] = {}
        self._assigned: set[str] = set()
        self._exposure = Exposure(entries)
        self._projects: dict[Path, bool] = {}  # and whether each has been searched

    def learn(self, value: str) -> None:
        whole = value.strip()
        lines = [line.strip() for line in whole.splitlines() if len(line.strip()) >= MIN_LINE_LENGTH]
        for part in {whole, re.sub(r"(?i)^(Bearer|Basic|Token) ", "", whole), *lines}:
            is_code = len(part) >= MIN_CODE_LENGTH and not part.isalpha() and any(map(str.isdigit, part))
            if (len(part) >= MIN_LENGTH or is_code) and not _REFERENCE.fullmatch(part):
                self._add(dict.fromkeys(_forms_of(part), part))

    def learn_variables(self, variables: Mapping[str, str]) -> None:
        for name, value in variables.items():
            if looks_secret(in_full(name)):
                self.learn(value)

    def learn_dotenv(self, text: str) -> None:
        self._learn_settings(dotenv.variables_in(text))

    def learn_assignments(self, text: str) -> None:
        """From any text, such as a script that says `API_TOKEN=…`, or what `env` printed."""
        for value in assigned_secrets(text):
            if value not in self._assigned and len(self._assigned) < MAX_ASSIGNED:
                self._assigned.add(value)
                self.learn(value)

    def learn_project(self, project: Path, hooks: Sequence[Hook]) -> None:
        """Its .env files in the usual places. The rest are looked for only once something might show them."""
        self._exposure.add_hooks(hooks)
        if project not in self._projects:
            self._projects[project] = False
            for folder in (project, project / ".claude", project / ".claude/hooks"):
                self._learn_files(dotenv.files_in(folder))

    def distrust_the_script(self) -> None:
        """For a real session, whose prompts, calls and results nobody wrote to be shared."""
        self._exposure.includes_the_script = self._exposure.may_show_a_file = True

    def search_projects(self) -> None:
        """For all their .env files. Call it before masking a text that is no part of the trace."""
        for project in [project for project, is_searched in self._projects.items() if not is_searched]:
            self._projects[project] = True
            self._learn_files(dotenv.files_under(project))

    def learn_from(self, other: "Secrets") -> None:
        other._catch_up()
        self._add(other._forms)
        self._projects = other._projects | self._projects

    def mask(self, text: str) -> str:
        self._catch_up()
        if len(self._assigned) >= MAX_ASSIGNED:  # the rest are masked at least where they are assigned
            for value in sorted(set(assigned_secrets(text)), key=len, reverse=True):
                text = text if self._is_public(value) else _without(value, text)
        for form, value in self._forms.items():
            if form in text and not self._is_public(value):
                text = _without(form, text)
        for form, value in self._forms.items() if "…" in text else ():
            if (form[:MIN_LENGTH] in text or form[-MIN_LENGTH:] in text) and not self._is_public(value):
                text = _without_fragments(form, text)
        for key, shape in (*_SHAPES.items(), ("…", _CUT_SHAPES)):
            if key in text:
                text = re.sub(shape, lambda found: found[0] if self._is_public(found[0]) else MASK, text)
        return text

    def may_be_in(self, serialized: str) -> bool:
        """A quick look at JSON, to spare `masked` its walk."""
        self._catch_up()
        found = any if "\\u2026" in serialized else all  # at an ellipsis, a secret may have lost one of its ends
        ends = ((form[:MIN_LENGTH], form[-MIN_LENGTH:]) for form in self._forms)
        has_value = any(found(json.dumps(end)[1:-1] in serialized for end in pair) for pair in ends)
        return has_value or len(self._assigned) >= MAX_ASSIGNED or bool(_shapes_in(serialized))

    def spared_in(self, serialized: str) -> list[str]:
        """What has the shape of a token, but is the scenario's own."""
        tokens = {found[0] for shape in _shapes_in(serialized) for found in re.finditer(shape, self._public)}
        return sorted(token for token in tokens if json.dumps(token)[1:-1] in serialized)

    def values_in(self, serialized: str) -> set[str]:
        """Every form of each known secret, and the tokens in this JSON: for text that is cut up before it is masked."""
        self._catch_up()
        shapes = (shape.removeprefix(_START) for shape in _shapes_in(serialized))
        tokens = {found[0]: found[0] for shape in shapes for found in re.finditer(shape, serialized)}
        return {form for form, value in (self._forms | tokens).items() if not self._is_public(value)}

    def masked(self, value: T) -> T:
        """A copy of an entry, a trace, a finding or plain JSON, with every text in it masked."""
        given: Any = value
        if isinstance(given, str):
            return cast(T, self.mask(given))
        if isinstance(given, int | float) and len(digits := str(given)) >= MIN_LENGTH and self.mask(digits) != digits:
            return cast(T, MASK)  # a hook's JSON may give a secret as a number
        if isinstance(given, list | tuple | set | frozenset):
            items = [self.masked(item) for item in given]
            return cast(T, given._make(items) if hasattr(given, "_make") else type(given)(items))
        if isinstance(given, dict):
            return cast(T, {self.masked(key): self.masked(item) for key, item in given.items()})
        if isinstance(given, Struct):
            # A secret that happens to be a word such as "command" must not garble a field with fixed values.
            copy = replace(given, **{name: self.masked(getattr(given, name)) for name in _free_fields(type(given))})
            if getattr(given, "secrets", None) is self:  # a trace, whose copy must spare what it spares
                cast(Any, copy).secrets = self
            return cast(T, copy)
        return value

    def _catch_up(self) -> None:
        for text in self._exposure.new_texts():
            self.learn_assignments(text)
        if self._exposure.may_show_a_file:
            self.search_projects()

    def _learn_files(self, files: Iterable[Path]) -> None:
        for file in files:
            self._learn_settings(dotenv.variables_of(file))

    def _learn_settings(self, variables: Iterable[tuple[str, str]]) -> None:
        for name, value in variables:
            if looks_secret(in_full(name)):
                self.learn(value)
            elif in_address := re.search(r"://[^\s:/@]*:([^\s/@]*(?:@[^\s/@?#,;]*)*)@", value):  # as in DATABASE_URL
                self.learn(in_address[1] if re.search(r"\d", in_address[1]) else "")

    def _add(self, forms: dict[str, str]) -> None:
        """The longest first, so that none is left half masked by a shorter one inside it."""
        if not forms.keys() <= self._forms.keys():
            self._forms = dict(sorted((self._forms | forms).items(), key=lambda item: -len(item[0])))

    def _is_public(self, value: str) -> bool:
        if value not in self._known_public:
            self._known_public[value] = value in self._public
        return self._known_public[value]

    @cached_property
    def _public(self) -> str:
        return self._supplied()


def masked_by(known: Iterable[Secrets], value: T) -> T:
    """For what comes of several runs."""
    for secrets in known:
        value = secrets.masked(value)
    return value


@lru_cache(maxsize=1)
def _shapes_in(serialized: str) -> tuple[str, ...]:
    """An escape may stand before a token in JSON, so here a token may start anywhere."""
    members: set[str] = set()  # a trace says most things many times, and once is enough to search
    for entry in serialized.split('{"kind":'):
        members.update(entry.split(',"'))
    text = '"'.join(members)
    return tuple(shape for key, shape in _SHAPES.items() if key in text and re.search(shape.removeprefix(_START), text))


def _forms_of(value: str) -> set[str]:
    """As it is, and as JSON (also inside JSON), a shell, a URL or `base64` would give it."""
    data = value.encode(errors="replace")
    escaped = {json.dumps(value, ensure_ascii=is_ascii)[1:-1] for is_ascii in (True, False)}
    forms = {value, " ".join(value.split()), *escaped, *(json.dumps(form)[1:-1] for form in escaped)}
    forms |= {value.replace("'", "'\\''"), value.replace("'", "'\"'\"'"), quote(data, safe="")}
    if len(value) >= MIN_LENGTH:
        forms |= {b64encode(given).decode().rstrip("=") for given in (data, data + b"\n")}
    return forms


@cache
def _free_fields(kind: Any) -> list[str]:
    return [field.name for field in fields(kind) if not _is_fixed(field.type)]


def _is_fixed(kind: Any) -> bool:
    parts = [part for part in get_args(kind) if part not in (type(None), ...)]
    return kind in (int, float) or get_origin(kind) is Literal or (bool(parts) and all(map(_is_fixed, parts)))


def _without(secret: str, text: str) -> str:
    if len(secret) >= MIN_LENGTH:
        return text.replace(secret, MASK)
    return re.sub(rf"(?<![\w.-]){re.escape(secret)}(?![\w-])", MASK, text)


def _without_fragments(secret: str, text: str) -> str:
    """Where hooksim has cut a text short, with an ellipsis, the cut may have gone through a secret."""
    for cut in reversed([found.start() for found in _ELLIPSIS.finditer(text)]):
        starts = range(max(cut - len(secret), 0), cut - MIN_LENGTH + 1)
        if (at := next((at for at in starts if secret.startswith(text[at:cut])), None)) is not None:
            text = text[:at] + MASK + text[cut:]
    for cut in reversed([found.end() for found in _RESUMPTION.finditer(text)]):
        ends = range(min(cut + len(secret), len(text)), cut + MIN_LENGTH - 1, -1)
        if (at := next((at for at in ends if secret.endswith(text[cut:at])), None)) is not None:
            text = text[:cut] + MASK + text[at:]
    return text
