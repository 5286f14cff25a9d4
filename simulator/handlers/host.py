"""What a session lends to its hooks: an environment, processes, servers and a model."""

from __future__ import annotations

import os
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, cast
from urllib.parse import urlsplit

from msgspec import Struct, field

from simulator.common import models
from simulator.common.javascript import Json, as_text
from simulator.configuration.marketplaces import plugin_store
from simulator.configuration.places import is_on
from simulator.handlers.processes import Child, OwnChild, Processes
from simulator.handlers.variables import FOR_EVERY_CHILD, passed_on, proxy_for
from simulator.sandbox.members import MARKER
from simulator.trace.containment import Containment, HeldBack, Level
from simulator.trace.hooks import Hook, Launch
from simulator.trace.secrets import Secrets
from simulator.workspace.git import PUSH_REFUSAL

if TYPE_CHECKING:
    from httpx2 import AsyncClient

    from simulator.common.events import Event
    from simulator.configuration.configuration import Configuration
    from simulator.configuration.mcp_servers import McpServer
    from simulator.configuration.plugins import Plugin
    from simulator.handlers.mcp_clients import McpClients
    from simulator.handlers.prompt import ModelQuestion, ModelVerdict
    from simulator.sandbox.keeper_client import KeptProcess
    from simulator.sandbox.network import ReplyLookup
    from simulator.sandbox.sandbox import Sandbox
    from simulator.workspace.workspace import Workspace

SIMULATED = {"x-hooksim": "simulated"}  # so that a server can tell the event from a real one


class Host(Struct):
    workspace: Workspace
    configuration: Configuration
    inherited: dict[str, str]
    session_variables: dict[str, str]  # what the scenario and hooksim add to that
    interactive: bool
    judge: Callable[[ModelQuestion], Awaitable[ModelVerdict]]
    secrets: Secrets
    scripted_reply: ReplyLookup
    has_live_model: bool = False
    sandbox: Sandbox | None = None
    servers_ready: bool = False  # mcp-tool-on-session-start-waits-for-clear
    processes: Processes = field(default_factory=Processes)
    _is_isolated: bool = False
    _clients: McpClients | None = None
    _settings_env: dict[bool, dict[str, str]] = {}
    _passed_on_env: dict[str, str] | None = None  # of `inherited`

    def contain(self, level: Level) -> Containment:
        """Before any hook runs. Raises InputError."""
        if level == "uncontained":
            return Containment()
        # Late, because the app loads this module on Windows too, which lacks what these need.
        from simulator.sandbox.policy import policy_for
        from simulator.sandbox.sandbox import Sandbox
        from simulator.sandbox.withheld import without_secrets

        configuration = self.configuration
        plugins = [plugin.root for plugin in configuration.plugins.values()]
        policy = policy_for(level, self.workspace, plugins, configuration.places.flag_settings)
        texts = (text for hook in configuration.hooks for text in (hook.text, *(s.text for s in hook.scripts)))
        self.sandbox = Sandbox.open(policy, self.processes.mark, self.scripted_reply, "\n".join(texts))
        if policy.is_isolated:  # or a header could carry a secret to a server of the hook's own
            self.inherited, self._passed_on_env, self._is_isolated = without_secrets(self.inherited), None, True
        return self.sandbox.containment

    def reconfigure(self, configuration: Configuration) -> None:
        self.configuration, self._settings_env, self._passed_on_env = configuration, {}, None

    def variable(self, name: str) -> str | None:
        """As Claude Code itself sees it."""
        return self._from_settings(False).get(name, self.inherited.get(name))

    def number(self, name: str) -> int | None:
        """None unless the variable holds a whole number."""
        text = self.variable(name) or ""
        return int(text[:12]) if text.isdecimal() else None

    def resolve_model(self, setting: str, planning: bool = False) -> str:
        """A variable may say which model an alias stands for (model-variables)."""
        model = models.resolve(setting, planning)
        if model == setting:
            return model
        return self.variable(f"ANTHROPIC_DEFAULT_{model.split('-')[1].upper()}_MODEL") or model

    @property
    def cache_ttl(self) -> str:
        is_long = is_on(self.variable("ENABLE_PROMPT_CACHING_1H")) and not is_on(
            self.variable("FORCE_PROMPT_CACHING_5M")
        )
        return "1h" if is_long else "5m"

    def variables_for(self, hook: Hook, event: Event, payload: Json) -> dict[str, str]:
        """All that a hook gets beyond what it inherits."""
        variables = self._for_a_child(hook.source == "managed") | {
            "CLAUDE_CODE_CHILD_SESSION": "1",
            "CLAUDE_CODE_SESSION_ATTENDED": "1" if self.interactive else "0",
            "CLAUDE_CODE_SESSION_ID": payload["session_id"],
            "CLAUDE_PID": str(os.getpid()),
        }
        if "effort" in payload:
            variables["CLAUDE_EFFORT"] = payload["effort"]["level"]
        if event.env_file:
            variables["CLAUDE_ENV_FILE"] = str(self.env_file(event))
        if hook.root:
            variables["CLAUDE_PLUGIN_ROOT"] = hook.root
        if hook.source == "plugin":
            variables["CLAUDE_PLUGIN_DATA"] = str(self._plugin_data(self.configuration.plugins[hook.owner or ""]))
            for name, value in self.plugin_options(hook).items():
                variables["CLAUDE_PLUGIN_OPTION_" + re.sub(r"\W", "_", name).upper()] = value
        return variables

    def server_variables(self, server: McpServer) -> dict[str, str]:
        variables = self._for_a_child(False)
        if plugin := server.plugin:
            variables |= {"CLAUDE_PLUGIN_ROOT": str(plugin.root), "CLAUDE_PLUGIN_DATA": str(self._plugin_data(plugin))}
        return variables

    def expand_for(self, server: McpServer, value: object) -> str:
        """A value of a server's entry, with ${NAME} and ${NAME:-default} filled in. What has no value stays as it is
        (plugin-mcp-server-placeholders)."""
        known = self.environment(self._from_settings(False) | self.server_variables(server))
        known = self.inherited | known  # Claude Code fills these in itself, so what it keeps from children counts
        known |= {f"user_config.{name}": text for name, text in self._options_of(server.plugin).items()}
        return re.sub(
            r"\$\{([\w.]+)(?::-([^}]*))?\}",
            lambda found: known.get(found[1], found[0] if found[2] is None else found[2]),
            self.configuration.places.relocate(str(value)),
        )

    def environment(self, variables: Mapping[str, str]) -> dict[str, str]:
        if self._passed_on_env is None:
            self._passed_on_env = self._passed_on(self.inherited)
        env = {**self._passed_on_env, **variables, MARKER: self.processes.mark}
        return self.sandbox.environment(env) if self.sandbox else env

    def start(self, name: str, launch: Launch, streams: Sequence[int]) -> Child:
        """Raises OSError and ValueError."""
        argv, cwd, env = launch.argv, launch.cwd, self.environment(launch.env)
        self.processes.may_stray = not (self.sandbox and self.sandbox.ends_every_process)
        return self.sandbox.start(name, argv, cwd, env, streams) if self.sandbox else OwnChild(argv, cwd, env, streams)

    def held_back(self, child: Child, code: int | None, output: str) -> tuple[HeldBack, ...]:
        """What this process has tried in vain."""
        pushes = (HeldBack("push"),) if PUSH_REFUSAL in output else ()
        if self.sandbox:  # which then has started every child
            return self.sandbox.held_back(cast("KeptProcess", child), code, output) + pushes
        return pushes

    def has_folder(self, path: Path | str) -> bool:
        return self.sandbox.has_folder(path) if self.sandbox else os.path.isdir(path)

    def may_reach(self, url: str) -> bool:
        if not (self.sandbox and self.sandbox.network):
            return True
        try:
            parts = urlsplit(url)
            return self.sandbox.network.is_own(
                parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
            )
        except ValueError:
            return False

    def http_client(self, url: str) -> AsyncClient:
        """For a server that may be reached."""
        import httpx2

        network = self.sandbox.network if self.sandbox else None
        proxy = network.proxy_for_hooksim() if network else proxy_for(url, self.variable)
        return httpx2.AsyncClient(headers=SIMULATED, transport=httpx2.AsyncHTTPTransport(proxy=proxy), timeout=None)

    def plugin_options(self, hook: Hook) -> dict[str, str]:
        return self._options_of(self.configuration.plugins.get(hook.owner or "") if hook.source == "plugin" else None)

    def env_file(self, event: Event) -> Path:
        return self.workspace.state / f"{event.name}.env"

    @property
    def clients(self) -> McpClients:
        if self._clients is None:
            from simulator.handlers.mcp_clients import McpClients  # the SDK takes half a second to import

            self._clients = McpClients(self)
        return self._clients

    async def close(self) -> None:
        with ExitStack() as last:
            if self.sandbox:
                last.callback(self.sandbox.close)
            last.callback(self.processes.end_all)
            if self._clients:
                await self._clients.close()

    def _options_of(self, plugin: Plugin | None) -> dict[str, str]:
        if plugin is None:
            return {}
        withheld = plugin.sensitive_options if self._is_isolated else ()
        return {name: as_text(value) for name, value in plugin.options.items() if name not in withheld}

    def _passed_on(self, variables: Mapping[str, str]) -> dict[str, str]:
        return passed_on(variables, scrubs=is_on(self.variable("CLAUDE_CODE_SUBPROCESS_ENV_SCRUB")))

    def _for_a_child(self, is_managed: bool) -> dict[str, str]:
        return {
            **self._passed_on(self._from_settings(is_managed)),
            **FOR_EVERY_CHILD,
            "CLAUDE_CODE_ENTRYPOINT": "cli" if self.interactive else "sdk-cli",
            "CLAUDE_PROJECT_DIR": str(self.configuration.places.project),
        }

    def _from_settings(self, for_managed: bool) -> dict[str, str]:
        """A project cannot set variables for managed hooks (managed-hooks-do-not-get-project-env)."""
        if for_managed not in self._settings_env:
            settings, relocate = self.configuration.settings, self.configuration.places.relocate
            block = (settings.only("user", "flag", "managed") if for_managed else settings).env()
            own = {name: relocate(value) for name, value in block.items()}
            self._settings_env[for_managed] = self.session_variables | own | self.workspace.git_env
        return self._settings_env[for_managed]

    def _plugin_data(self, plugin: Plugin) -> Path:
        """The plugin's real folder, for what it has installed there. One that must be made is made in the workspace."""
        name = plugin.data_name
        folder = plugin_store(self.configuration.settings, self.configuration.places) / "data" / name
        if not folder.is_dir():
            folder = self.workspace.home / ".claude/plugins/data" / name
            folder.mkdir(parents=True, exist_ok=True)
        return folder
