"""What a trace says of containment: how far hooks were let out, and what was held back."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from simulator.common.wording import listing

Level = Literal["isolated", "contained", "network", "uncontained"]
LEVELS: tuple[Level, ...] = get_args(Level)  # from the strictest to the most open
Means = Literal["namespaces", "landlock", "sandbox-exec", "stand-ins", "nothing"]
Deed = Literal["request", "connection", "download", "push", "write", "path", "privilege", "secret"]

FLAGS: dict[Level, str] = {"isolated": "--isolate", "network": "--network", "uncontained": "--uncontained"}
_NAMES: dict[Level, str] = {
    "isolated": "isolated",
    "contained": "contained",
    "network": "contained but online",
    "uncontained": "uncontained",
}
_LESSER_MEANS: dict[Means, str] = {
    "landlock": "by Landlock, for want of namespaces: the home is a stand-in, and the real one is read-only",
    "sandbox-exec": "by sandbox-exec, which is untested: the home is a stand-in, and the real one is read-only",
    "stand-ins": "only by stand-ins for the project and the home, since this system offers no sandbox",
}
# How each deed reads, and what would let it through.
_WITH_NETWORK, _UNCONTAINED = "--network lets it out", "--uncontained allows it"
_DEEDS: dict[Deed, tuple[str, str]] = {
    "request": ("a request to {}", _WITH_NETWORK),
    "connection": ("a connection to {}", _WITH_NETWORK),
    "download": ("a download of {}", f"install it or the project's dependencies first, or {_WITH_NETWORK}"),
    "push": ("a git push", "no flag allows that"),
    "write": ("a change outside the workspace", _UNCONTAINED),
    "path": ("access to {}", _UNCONTAINED),
    "privilege": ("a use of privileges", _UNCONTAINED),
    "secret": ("the secret {}", "without --isolate it is there"),
}


class Containment(Struct, frozen=True):
    level: Level = "uncontained"
    means: Means = "nothing"

    @property
    def is_lesser(self) -> bool:
        """Whether the system withheld the best means."""
        return self.means in _LESSER_MEANS

    @property
    def holds_network(self) -> bool:
        return self.level in ("isolated", "contained")

    @property
    def name(self) -> str:
        return _NAMES[self.level]

    def __str__(self) -> str:
        return f"{self.name} {_LESSER_MEANS[self.means]}" if self.is_lesser else self.name


class HeldBack(Struct, frozen=True):
    """Something that a hook tried, and that did not really happen."""

    deed: Deed
    target: str = ""  # a URL, a host, a path or a name
    body: str | None = None  # what it would have sent, if that could be read
    scripted: bool = False  # the scenario says how the server answers
    awaited: bool = True  # or else the hook had already ended, and left it to a background process
    installer: str = ""  # the command that would spare it a download, where that is not the usual one

    @property
    def leaves_doubt(self) -> bool:
        """Whether the hook may have gone without an answer that it would really have had."""
        return self.deed in ("request", "connection", "download") and self.awaited and not self.scripted

    def __str__(self) -> str:
        return _DEEDS[self.deed][0].format(self.target or ("a package" if self.deed == "download" else "a server"))


def account_of(held_back: Sequence[HeldBack]) -> str:
    """What was held back, and what would let it through."""
    deeds = list(dict.fromkeys(map(str, held_back)))
    named = listing([*deeds[:2], f"{len(deeds) - 2} more"] if len(deeds) > 3 else deeds)
    first = held_back[0]
    remedy = f"run `{first.installer}` first, or {_WITH_NETWORK}" if first.installer else _DEEDS[first.deed][1]
    return f"hooksim held back {named}; {remedy}"
