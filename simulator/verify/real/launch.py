"""How Claude Code is started: its command line, its variables, and a home in which it asks no first-run question."""

import json
import re
import sys
from pathlib import Path

from simulator.common import models
from simulator.common.javascript import Json
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.configuration.document import as_object, read_object
from simulator.scenario.parts import keys_of
from simulator.scenario.steps import Call, Elicit, walk
from simulator.session.fixture import Fixture
from simulator.tools.catalog import mcp_server
from simulator.verify.sides import MODEL_KEY, VerifyJob

_RESTARTS = {"new": [], "resume": ["--continue"], "fork": ["--continue", "--fork-session"]}
_STUB = Path(__file__).with_name("mcp_stub.py")


class RealLaunch:
    def __init__(self, job: VerifyJob, fixture: Fixture) -> None:
        """The fixture has been set up."""
        self.scenario, self.cwd, self.logs = fixture.scenario, fixture.launch_folder, job.logs
        self.debug_log = job.logs / "debug.log"
        self.env = fixture.inherited_variables() | fixture.variables | fixture.workspace.git_env
        self._job, self._fixture = job, fixture
        self.configuration = load_configuration(fixture.places)
        self._prepare_home()
        if fixture.scenario.session.restore_model and (model := self._model()):  # a restart has no --model to say it
            file = fixture.places.user / "settings.json"
            fixture.put(file, read_object(file) | {"model": model})

    def command(self, restart: str = "new") -> list[str]:
        session, options, places = self.scenario.session, self._job.options, self._fixture.places
        command = [str(self._job.program.file), "--debug-file", str(self.debug_log), *_RESTARTS[restart]]
        flags = {
            "model": None if session.restore_model and restart != "new" else self._model(),
            "permission-mode": session.permission_mode,
            "effort": session.effort,
            "agent": session.agent,
            "name": session.name,
            "worktree": session.worktree,
            "permission-prompt-tool": "stdio" if session.permission_host else None,
            "settings": options.settings[0],
            "setting-sources": None if options.setting_sources is None else ",".join(options.setting_sources),
        }
        command += [f"--{flag}={value}" for flag, value in flags.items() if value is not None]
        command += [f"--plugin-dir={folder}" for folder in places.plugin_dirs]
        command += [f"--add-dir={places.expand(folder, self._fixture.workspace.root)}" for folder in session.add_dirs]
        return [*command, f"--{session.setup}"] if session.setup else command

    def _model(self) -> str | None:
        """Where nothing names one, Claude Code goes by the account, and hooksim assumes its own default."""
        session, settings = self.scenario.session, self.configuration.settings
        agent = self.configuration.definitions.agents.get(session.agent or self.configuration.session_agent or "")
        of_agent = agent.frontmatter.get("model") if agent else None
        named = {of_agent, settings.get("model"), (self.env | settings.env()).get("ANTHROPIC_MODEL")}
        return session.model or (None if named - {None, "inherit"} else models.DEFAULT)

    def _prepare_home(self) -> None:
        file = self._fixture.places.home / ".claude.json"
        state, configured = read_object(file), self.configuration.servers
        stubs = self._stubs()
        projects = as_object(state.get("projects"))
        key = str(self._fixture.places.repository or self.cwd)
        project = as_object(projects.get(key)) | {"hasTrustDialogAccepted": self.scenario.session.trusted}
        project["enabledMcpjsonServers"] = [name for name, server in configured.items() if server.source == "project"]
        # Only the local scope outranks a server of the project's own.
        for holder, is_configured in ((state, False), (project, True)):
            own = {name: stub for name, stub in stubs.items() if (name in configured) == is_configured}
            holder["mcpServers"] = as_object(holder.get("mcpServers")) | own
        state |= {
            "hasCompletedOnboarding": True,
            "theme": "dark",
            "bypassPermissionsModeAccepted": True,
            "customApiKeyResponses": {"approved": [MODEL_KEY[-20:]], "rejected": []},
            "projects": projects | {key: project},
        }
        file.write_text(json.dumps(state))

    def _stubs(self) -> dict[str, Json]:
        """A stand-in for each MCP server that the script calls."""
        scripts: dict[str, list[Json]] = {}
        for call, _ in walk(self.scenario.steps):
            if isinstance(call, Call) and (server := mcp_server(call.tool)):
                script = {key: getattr(call, key) for key in ("input", "output", "error", "interrupt")}
                script["elicit"] = call.elicit and keys_of(Elicit) | call.elicit.as_data()
                scripts.setdefault(server, []).append(script | {"tool": call.tool.split("__", 2)[2]})
        stubs = {}
        for number, server in enumerate(sorted(scripts.keys() - _needed_as_they_are(self.configuration))):
            file = self.logs / f"mcp-{number}.json"
            file.write_text(json.dumps(scripts[server]))
            stubs[server] = {"command": sys.executable, "args": ["-I", str(_STUB), str(file)]}
        return stubs


def _needed_as_they_are(configuration: Configuration) -> set[str]:
    """Servers that hooks call, and plugins' servers, which nothing outranks."""
    called = {str(hook.spec.get("server")) for hook in configuration.hooks if hook.type == "mcp_tool"}
    kept = (name for name, server in configuration.servers.items() if name in called or server.source == "plugin")
    return {re.sub(r"[^\w-]", "_", name) for name in kept}
