"""Policy that outranks managed-settings.json: a server's, as Claude Code cached it, and macOS's preferences."""

import json
import os
import sys
from pathlib import Path

from simulator.configuration.document import Document, if_unreadable, json_document, unreadable
from simulator.configuration.places import Places, is_on, managed_dir, user_dir

_DOMAIN = "com.anthropic.claudecode.plist"
_PROVIDERS = ("BEDROCK", "VERTEX", "FOUNDRY", "MANTLE", "ANTHROPIC_AWS")


def add_machine_policy(places: Places) -> None:
    """Names all the places in which this machine may hold policy."""
    places.managed = managed_dir(os.environ)
    if _fetches_policy(places.variables):
        places.server_policy = user_dir(Path.home(), os.environ) / "remote-settings.json"
    if os.environ.get("HOOKSIM_MANAGED_DIR"):
        places.preferences = (places.managed / _DOMAIN,)
    elif sys.platform == "darwin":
        import getpass

        folder = Path("/Library/Managed Preferences")
        places.preferences = (folder / getpass.getuser() / _DOMAIN, folder / _DOMAIN)


def _fetches_policy(variables: dict[str, str]) -> bool:
    """Only a session that talks to Anthropic's own API does."""
    url = variables.get("ANTHROPIC_BASE_URL", "").rstrip("/")
    has_provider = any(is_on(variables.get(f"CLAUDE_CODE_USE_{name}")) for name in _PROVIDERS)
    return url in ("", "https://api.anthropic.com") and not has_provider


def read_preferences(file: Path, places: Places) -> Document | None:
    """A property list has the same keys as a settings file."""
    if (unread := if_unreadable(file, places)) or not file.is_file():
        return unread
    import plistlib  # few machines have one

    try:
        text = json.dumps(plistlib.loads(file.read_bytes()), default=str)
    except Exception:  # each of its two parsers has errors of its own
        return unreadable(file, places, "it is not a property list")
    return json_document(text, file, places)
