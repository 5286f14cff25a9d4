"""The MCP servers that a session knows."""

from msgspec import Struct

from simulator.common.javascript import Json
from simulator.configuration.document import as_list, as_object, read_object
from simulator.configuration.handlers import CommandHandler
from simulator.configuration.places import Places
from simulator.configuration.plugins import Plugin
from simulator.configuration.settings import Settings


class McpServer(Struct):
    source: str
    spec: Json
    plugin: Plugin | None = None

    @property
    def root(self) -> str | None:
        return str(self.plugin.root) if self.plugin else None

    @property
    def text(self) -> str:
        return str(self.spec.get("url") or CommandHandler.describe(self.spec))


def load_servers(settings: Settings, plugins: list[Plugin], places: Places) -> dict[str, McpServer]:
    """Of two with one name, the local one wins, then the project's."""
    state_dir = places.home if places.user == places.home / ".claude" else places.user
    state = read_object(state_dir / ".claude.json") if "user" in places.sources else {}
    real_project = places.original(places.project)
    refused = settings.joined("disabledMcpjsonServers") or []
    shared = _servers_in(read_object(places.project / ".mcp.json"))
    scopes = {
        "user": _servers_in(state),
        "project": {name: spec for name, spec in shared.items() if name not in refused},
        "local": _servers_in(as_object(as_object(state.get("projects")).get(str(real_project)))),
    }
    scopes = {} if settings.locks("mcp") else scopes
    servers = {name: McpServer(source, spec) for source, specs in scopes.items() for name, spec in specs.items()}
    for plugin in plugins:
        for name, spec in _servers_of(plugin, places).items():
            servers[f"plugin:{plugin.name}:{name}"] = McpServer("plugin", spec, plugin)
    return servers


def _servers_of(plugin: Plugin, places: Places) -> dict[str, Json]:
    """Its .mcp.json, and then what its manifest holds or names (plugin-mcp-servers-by-path)."""
    servers: dict[str, Json] = {}
    for item in ("./.mcp.json", *as_list(plugin.manifest.get("mcpServers"))):
        holder = read_object(places.expand(item, plugin.root)) if isinstance(item, str) else as_object(item)
        servers |= _servers_in(holder if "mcpServers" in holder else {"mcpServers": holder})
    return servers


def _servers_in(holder: Json) -> dict[str, Json]:
    return {name: as_object(spec) for name, spec in as_object(holder.get("mcpServers")).items()}
