"""What Claude Code makes of its own environment: what its children do not inherit, and which proxy it uses."""

from collections.abc import Callable, Mapping
from urllib.parse import urlsplit

from simulator.common import version
from simulator.common.secret_names import looks_secret
from simulator.sandbox.members import is_loopback

# A hooksim that is itself run by Claude Code must not pass these on. The last two would lead a hook to that session.
OF_ANOTHER_SESSION = (
    *("CLAUDE_ENV_FILE", "CLAUDE_EFFORT", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PLUGIN_DATA", "CLAUDE_PID"),
    *("CLAUDE_CODE_MESSAGING_SOCKET", "CLAUDE_CODE_MESSAGING_TOKEN"),
)
FOR_EVERY_CHILD = {
    "CLAUDECODE": "1",
    "HOOKSIM": "1",
    "AI_AGENT": f"claude-code_{version.CLAUDE_CODE.replace('.', '-')}_harness",
    "COREPACK_ENABLE_AUTO_PIN": "0",
}
_PROXIES = ("https_proxy", "HTTPS_PROXY", "http_proxy", "HTTP_PROXY")


def passed_on(variables: Mapping[str, str], scrubs: bool) -> dict[str, str]:
    """Telemetry's settings and the login never reach a child, and with the scrub on, few credentials do
    (otel-variables-do-not-reach-hooks, what-the-scrub-takes)."""
    return {
        name: value
        for name, value in variables.items()
        if not (name.startswith("OTEL_") or name == "CLAUDE_CODE_OAUTH_TOKEN" or (scrubs and _is_scrubbed(name)))
    }


def _is_scrubbed(name: str) -> bool:
    return name not in ("GH_TOKEN", "GITHUB_TOKEN") and (looks_secret(name) or name == "AZURE_CLIENT_CERTIFICATE_PATH")


def proxy_for(url: str, variable: Callable[[str], str | None]) -> str | None:
    """The first proxy that is set serves every scheme, but not loopback, or a host that NO_PROXY names."""
    from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]  # it has no stub

    parts = urlsplit(url)
    exempt = ",".join((variable("no_proxy") or variable("NO_PROXY") or "").split())
    address = parts.netloc.rpartition("@")[2]
    if is_loopback(parts.hostname or "") or proxy_bypass_environment(address, {"no": exempt}):
        return None
    proxy = next(filter(None, map(variable, _PROXIES)), None)
    return proxy if proxy is None or "://" in proxy else f"http://{proxy}"
