"""The GitHub workflow that `init --ci` writes, and where it installs hooksim from."""

import json
import re
import subprocess
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from simulator.common.errors import InputError

FILE = ".github/workflows/hooksim.yml"
_TEMPLATE = Path(__file__).with_name("github.yml")
# `hooksim test` fails with nothing to play. That is right for a project that has lost its scenarios, not for a new one.
_TEST_IF_ANY = "if [ -d .claude/scenarios ]; then hooksim test; else echo '::notice::No scenarios to test yet'; fi"


def github_workflow(project: Path, checkout: Path, source: str, has_scenarios: bool) -> str:
    values = {
        "BRANCH": _main_branch(checkout),
        "PROJECT": project.relative_to(checkout).as_posix(),
        "SOURCE": source,
        "TEST": "hooksim test" if has_scenarios else _TEST_IF_ANY,
    }
    if unsafe := next((value for value in values.values() if "${{" in value), None):
        raise InputError(f"GitHub would take {unsafe} for an expression, so it cannot stand in a workflow")
    return re.sub(r"@([A-Z]+)@", lambda found: json.dumps(values[found[1]]), _TEMPLATE.read_text(encoding="utf-8"))


def _main_branch(checkout: Path) -> str:
    """The remote's default; or else a local one with a usual name; or else the one that is checked out."""
    if remote_head := _git(checkout, "symbolic-ref", "--short", "refs/remotes/origin/HEAD"):
        return remote_head.removeprefix("origin/")
    local = _git(checkout, "branch", "--format=%(refname:short)").split()
    usual = (name for name in ("main", "master", "trunk", "develop") if name in local)
    return next(usual, "") or _git(checkout, "branch", "--show-current") or "main"


def own_source() -> str:
    """What to give pip for this very copy. The bare name would not do: hooksim is not on PyPI."""
    if not (record := metadata.distribution("hooksim").read_text("direct_url.json")):
        raise InputError("this copy does not know where it came from. Name a git URL or a wheel's with --install-from")
    return source_in(json.loads(record))


def source_in(record: dict[str, dict[str, str] | str]) -> str:
    """From the installer's record (PEP 610). A local clone stands for its remote."""
    url, repository = str(record["url"]), record.get("vcs_info")
    commit = repository["commit_id"] if isinstance(repository, dict) else ""
    if url.startswith("file:") and (folder := Path(url2pathname(urlsplit(url).path))).is_dir():
        remote = _over_https(_git(folder, "remote", "get-url", "origin")) if (folder / ".git").exists() else ""
        if remote.startswith("https://"):
            url, commit = remote, commit or _git(folder, "rev-parse", "HEAD")
    url = re.sub(r"(?<=://)[^/]*@", "", _over_https(url))  # a password must not be committed
    return f"git+{url}@{commit}" if commit else url


def is_local(source: str) -> bool:
    return not re.match(r"(git\+)?(https?|ssh)://", source)


def _over_https(remote: str) -> str:
    """A runner has no key for ssh."""
    return re.sub(r"^(?:ssh://git@([^/:]+)(?::\d+)?/|git@([^/:]+):)", r"https://\1\2/", remote)


def _git(folder: Path, *args: str) -> str:
    try:
        return subprocess.run(["git", *args], cwd=folder, capture_output=True, text=True).stdout.strip()
    except FileNotFoundError:
        return ""
