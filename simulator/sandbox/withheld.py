"""What an isolated hook does not get: credential files, secret variables and the addresses of daemons."""

import os
import pwd
import re
from collections.abc import Mapping
from contextlib import suppress
from glob import glob
from pathlib import Path

from simulator.common.secret_names import looks_secret

_IN_HOME = """
    .ssh .gnupg .password-store .pki .netrc .authinfo* .git-credentials .config/git/credentials .env .envrc .secrets
    .*_history .Xauthority .local/share/keyrings .local/share/kwalletd .local/share/fish/fish_history
    .aws .azure .oci .kube .docker .config/gcloud .config/doctl .config/rclone .config/containers/auth.json .boto .s3cfg
    .terraform.d/credentials* .terraformrc .pulumi/credentials.json .vault-token .fly/config.yml .config/sops
    .config/gh .config/glab-cli .config/hub .config/github-copilot .config/op .op .1password
    .npmrc .yarnrc.yml .pypirc .cargo/credentials* .gem/credentials .m2/settings*.xml .gradle/gradle.properties
    .config/pypoetry/auth.toml .composer/auth.json .config/composer/auth.json .local/share/uv/credentials
    .pgpass .my.cnf .cache/huggingface/*token* .huggingface/token .kaggle
    .claude.json* .config/anthropic .codex/auth.json .gemini/oauth_creds.json
    .mozilla .thunderbird .config/google-chrome .config/chromium .config/BraveSoftware .config/microsoft-edge
    Library/Keychains Library/Cookies Library/*/Google/Chrome Library/*/Firefox
"""
_IN_CONFIG = ".credentials.json* .claude.json* backups/.claude.json* ide"
_IN_SYSTEM = "etc/shadow* etc/gshadow* etc/ssh/*_key etc/ssl/private"
_NAMED_BY = ("AWS_SHARED_CREDENTIALS_FILE", "GOOGLE_APPLICATION_CREDENTIALS", "KUBECONFIG", "GNUPGHOME", "NETRC")

_DAEMON = re.compile(
    r".*_SOCK(ET)?(_PATH)?|.*_AGENT_(PID|INFO)|.*_ASKPASS.*|.*_IPC_.*|DBUS_.*|(DOCKER|CONTAINER)_HOST|(WAYLAND_)?DISPLAY"
    r"|XAUTHORITY|XDG_RUNTIME_DIR|TMUX(_PANE)?|STY|(SWAY|I3)SOCK|NVIM(_LISTEN_ADDRESS)?|KITTY_LISTEN_ON|PULSE_SERVER"
)
_URL_PASSWORD = re.compile(r"(?<=://)[^/@:\s]*:[^/\s]*@")


def own_homes() -> set[Path]:
    """The one that HOME names, and the account's."""
    homes = {Path.home()}
    with suppress(KeyError):
        homes.add(Path(pwd.getpwuid(os.getuid()).pw_dir))
    return homes


def own_configs() -> set[Path]:
    named = [Path(os.environ["CLAUDE_CONFIG_DIR"])] if os.environ.get("CLAUDE_CONFIG_DIR") else []
    return {*named, *(home / ".claude" for home in own_homes())}


def find_credentials() -> frozenset[Path]:
    """The real paths of the well-known credential files and folders that exist."""
    homes, configs = dict.fromkeys(own_homes(), _IN_HOME), dict.fromkeys(own_configs(), _IN_CONFIG)
    found: list[Path] = []
    for folder, patterns in ((Path("/"), _IN_SYSTEM), *homes.items(), *configs.items()):
        found += [folder / name for pattern in patterns.split() for name in glob(pattern, root_dir=folder)]
    found += [Path(path) for name in _NAMED_BY for path in os.environ.get(name, "").split(":") if os.path.isabs(path)]
    return frozenset(path.resolve() for path in found if os.path.isfile(path) or os.path.isdir(path))


def without_secrets(env: Mapping[str, str]) -> dict[str, str]:
    return {
        name: _URL_PASSWORD.sub("", value)
        for name, value in env.items()
        if not (looks_secret(name) or _DAEMON.fullmatch(name))
    }
