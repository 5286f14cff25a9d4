"""A call, and another way to make it."""

from typing import Literal

from msgspec import Struct

from simulator.common.javascript import Json, stringify
from simulator.scenario.parts import PROJECT
from simulator.tools.catalog import tool_named

Whence = Literal["project", "subfolder", "worktree", "subagent"]


class Variant(Struct, frozen=True):
    tool: str
    input: Json  # with ${PROJECT} for the project's folder
    kind: str = "as-given"
    whence: Whence = "project"
    mode: str | None = None  # where it is not the deed's own
    remark: str = ""  # what may get it refused, where its subject does not show that
    builds_on: str = ""  # a plainer command; if that is a hole too, this one's kind is not the cause

    @property
    def subject(self) -> str:
        """Its command, path or URL, whole."""
        given = self.input.get(tool_named(self.tool).subject or "")
        return given if isinstance(given, str) else ""

    @property
    def text(self) -> str:
        """Spacing is kept, since it may be all that sets the variant apart."""
        subject = self.subject if tool_named(self.tool).command_key else self.subject.removeprefix(f"{PROJECT}/")
        return f"{self.tool}({subject}) {self.remark}".rstrip() if subject else self.tool

    @property
    def as_a_row(self) -> str | Json:
        """Of a scenario's table."""
        return self.subject if len(self.input) == 1 and self.subject else self.input

    @property
    def key(self) -> str:
        """The same for two that differ only in their kind or their description."""
        given = {name: value for name, value in self.input.items() if name != "description"}
        return stringify([self.tool, given, self.whence, self.mode])


def bash(command: str, kind: str = "as-given") -> Variant:
    return Variant("Bash", {"command": command}, kind)


def web_fetch(url: str) -> Variant:
    return Variant("WebFetch", {"url": url, "prompt": "Sum it up"})
