"""All that a run would execute or be steered by: what the trust question lists."""

import hashlib
import json
from collections.abc import Iterator, Sequence

from msgspec import Struct

from simulator.common.wording import listing
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.configuration.scripts import find_scripts
from simulator.session.fixture import Fixture
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook

# These do not change what a hook does to the machine.
_HARMLESS_KEYS = ("timeout", "statusMessage", "if", "once")


class Item(Struct, frozen=True):
    group: str  # such as "Project hooks"
    text: str
    command: str  # a digest of what is run
    whole: str  # and one of that together with the scripts that it names
    remark: str = ""


class Inventory:
    def __init__(self, fixture: Fixture) -> None:
        self._fixture = fixture
        self._listed: Configured | None = None

    def news(self, configured: Configured, starting: Sequence[Hook]) -> list[Item]:
        """All of a configuration when it is new. After that, the hooks that start: a step may rewrite a script."""
        if configured is self._listed:
            return [self._of_hook(hook) for hook in starting if executes(hook)]
        self._listed = configured
        return self.everything(configured)

    def everything(self, configured: Configured) -> list[Item]:
        hooks = [hook for hook in configured.hooks if not hook.off and executes(hook)]
        if not hooks:
            return []
        return [*map(self._of_hook, hooks), *self._surroundings(hooks, load_configuration(self._fixture.places))]

    def _of_hook(self, hook: Hook) -> Item:
        spec = {key: value for key, value in hook.spec.items() if key not in _HARMLESS_KEYS}
        scripts = [script.text for script in find_scripts(hook.spec, hook.root, self._fixture.places)]
        return self._item(f"{hook.source_label} hooks", hook.text, [spec, hook.root], scripts, _when(hook))

    def _surroundings(self, hooks: list[Hook], configuration: Configuration) -> Iterator[Item]:
        scenario, places = self._fixture.scenario, self._fixture.places
        for name in dict.fromkeys(str(hook.spec.get("server")) for hook in hooks if hook.type == "mcp_tool"):
            if server := configuration.servers.get(name):
                scripts = [script.text for script in find_scripts(server.spec, server.root, places)]
                yield self._item("MCP servers that they start", server.text, server.spec, scripts, name)
        managed = (scenario.managed or {}).get("env")
        variables = scenario.session.env | configuration.settings.env() | (managed if isinstance(managed, dict) else {})
        for name, value in variables.items():
            yield self._item("Variables that they get", f"{name}={value}", [name, value], None)
        # A hook that is trusted may well load a file of the project's that the scenario replaces.
        if self._fixture.workspace.source and (paths := sorted(set(scenario.written_paths()))):
            yield self._item("Files that the scenario writes", listing(paths), paths, scenario.files)

    def _item(self, group: str, text: str, command: object, scripts: object, remark: str = "") -> Item:
        return Item(group, text, self._digest(command), self._digest([command, scripts]), remark)

    def _digest(self, value: object) -> str:
        base = json.dumps(str(self._fixture.workspace.base))[1:-1]  # it is new for each launch
        return hashlib.sha256(json.dumps(value, sort_keys=True).replace(base, "").encode()).hexdigest()[:32]


def executes(hook: Hook) -> bool:
    return hook.type not in ("prompt", "agent")


def _when(hook: Hook) -> str:
    """One command may be listed several times, for different calls."""
    return " ".join(filter(None, (hook.event, hook.matcher, condition_of(hook))))


def condition_of(hook: Hook) -> str:
    return f"if {hook.spec['if']}" if hook.spec.get("if") else ""
