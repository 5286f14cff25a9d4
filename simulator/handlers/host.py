"""What a session lends to its hooks: an environment, processes, servers and a model."""

from __future__ import annotations

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct, field

from simulator.handlers.processes import Processes
from simulator.javascript import Json, as_text
from simulator.trace.hooks import Hook
from simulator.trace.secrets import Secrets

if TYPE_CHECKING:
    from simulator.configuration.configuration import Configuration
    from simulator.events import Event
    from simulator.handlers.mcp_clients import McpClients
    from simulator.handlers.prompt import ModelQuestion, ModelVerdict
    from simulator.sandbox import Sandbox
    from simulator.workspace import Workspace

# A hooksim that is itself run from a hook must not pass these on.
PER_HOOK_VARIABLES = ("CLAUDE_ENV_FILE", "CLAUDE_EFFORT", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA")


class Host(Struct):
    workspace: Workspace
    configuration: Configuration
    inherited: dict[str, str]
    session_variables: dict[str, str]  # what the scenario and hooksim add to that
    interactive: bool
    judge: Callable[[ModelQuestion], Awaitable[ModelVerdict]]
    secrets: Secrets
    has_live_model: bool = False
    sandbox: Sandbox | None = None
    servers_ready: bool = False  # mcp-tool-on-session-start-waits-for-clear
    processes: Processes = field(default_factory=Processes)
    _clients: McpClients | None = None
    _settings_env: dict[bool, dict[str, str]] = {}

    def reconfigure(self, configuration: Configuration) -> None:
        self.configuration, self._settings_env = configuration, {}

    def variable(self, name: str) -> str | None:
        """As Claude Code itself sees it."""
        return self._from_settings(False).get(name, self.inherited.get(name))

    def number(self, name: str) -> int | None:
        """None unless the variable holds a whole number."""
        text = self.variable(name) or ""
        return int(text[:12]) if text.isdecimal() else None

    def variables_for(self, hook: Hook, event: Event, payload: Json) -> dict[str, str]:
        """All that a hook gets beyond what it inherits."""
        variables = self._from_settings(hook.source == "managed") | {
            "CLAUDECODE": "1",
            "HOOKSIM": "1",
            "CLAUDE_CODE_ENTRYPOINT": "cli" if self.interactive else "sdk-cli",
            "CLAUDE_CODE_SESSION_ID": payload["session_id"],
            "CLAUDE_PROJECT_DIR": str(self.configuration.places.project),
        }
        if "effort" in payload:
            variables["CLAUDE_EFFORT"] = payload["effort"]["level"]
        if event.env_file:
            variables["CLAUDE_ENV_FILE"] = str(self.env_file(event))
        if hook.root:
            variables["CLAUDE_PLUGIN_ROOT"] = hook.root
        if hook.source == "plugin":
            variables["CLAUDE_PLUGIN_DATA"] = str(self._plugin_data(hook))
            for name, value in self.plugin_options(hook).items():
                variables["CLAUDE_PLUGIN_OPTION_" + re.sub(r"\W", "_", name).upper()] = value
        return variables

    def server_variables(self) -> dict[str, str]:
        return self._from_settings(False) | {
            "HOOKSIM": "1",
            "CLAUDE_PROJECT_DIR": str(self.configuration.places.project),
        }

    def environment(self, variables: Mapping[str, str]) -> dict[str, str]:
        env = {**self.inherited, **variables, **self.processes.marker}
        return self.sandbox.environment(env) if self.sandbox else env

    def confine(self, argv: Sequence[str], cwd: Path) -> Sequence[str]:
        return self.sandbox.wrap(argv, cwd) if self.sandbox else argv

    def plugin_options(self, hook: Hook) -> dict[str, str]:
        plugin = self.configuration.plugins.get(hook.owner or "") if hook.source == "plugin" else None
        return {name: as_text(value) for name, value in plugin.options.items()} if plugin else {}

    def env_file(self, event: Event) -> Path:
        return self.workspace.state / f"{event.name}.env"

    @property
    def clients(self) -> McpClients:
        if self._clients is None:
            from simulator.handlers.mcp_clients import McpClients  # the SDK takes half a second to import

            self._clients = McpClients(self)
        return self._clients

    async def close(self) -> None:
        try:
            if self._clients:
                await self._clients.close()
        finally:
            self.processes.end_all()

    def _from_settings(self, for_managed: bool) -> dict[str, str]:
        """managed-hooks-do-not-get-project-env"""
        if for_managed not in self._settings_env:
            settings, relocate = self.configuration.settings, self.configuration.places.relocate
            block = (settings.only("user", "flag", "managed") if for_managed else settings).env()
            own = {name: relocate(value) for name, value in block.items()}
            self._settings_env[for_managed] = self.session_variables | own | self.workspace.git_env
        return self._settings_env[for_managed]

    def _plugin_data(self, hook: Hook) -> Path:
        """The plugin's real folder, for what it has installed there. One that must be made is made in the workspace."""
        name = self.configuration.plugins[hook.owner or ""].data_name
        folder = self.configuration.places.user / "plugins/data" / name
        if not folder.is_dir():
            folder = self.workspace.home / ".claude/plugins/data" / name
            folder.mkdir(parents=True, exist_ok=True)
        return folder
