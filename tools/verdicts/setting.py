"""What calls are judged in: a small project, its home, the rule sets and the `if` conditions."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal
from uuid import uuid4

import msgspec
from msgspec import Struct

from simulator.common.javascript import Json

Verdict = Literal["allowed", "classified", "asked", "denied"]  # "classified" is left to auto mode's classifier

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "tests/conformance/verdicts"


class Setting(Struct):
    files: dict[str, str]  # by their path from the project, or from ~/
    links: dict[str, str]
    rule_sets: dict[str, Json]  # the project's settings.json, by a name
    conditions: list[str]


SETTING = msgspec.yaml.decode((FOLDER / "setting.yaml").read_bytes(), type=Setting)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Not in /tmp, which rules and commands often name. Named in hex, since a `y` in a path changes sed's verdict."""
    folder = Path("/var/tmp", uuid4().hex)
    folder.mkdir(mode=0o700)
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


class Layout(Struct, frozen=True):
    base: Path

    @property
    def project(self) -> Path:
        return self.base / "work/app"

    @property
    def home(self) -> Path:
        return self.base / "home"

    @property
    def programs(self) -> Path:
        return self.home / "bin"

    def create(self) -> None:
        for name, text in SETTING.files.items():
            file = self.home / name[2:] if name.startswith("~/") else (self.project / name).resolve()
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text)
            if text.startswith("#!"):
                file.chmod(0o755)
        for name, target in SETTING.links.items():
            (self.project / name).symlink_to(target)
        git = ["git", "init", "--quiet", "--initial-branch=main", str(self.project)]
        subprocess.run(git, env={"HOME": str(self.home), "PATH": "/usr/local/bin:/usr/bin:/bin"}, check=True)

    def configure(self, settings: Json) -> None:
        (self.project / ".claude/settings.json").write_text(json.dumps(self.bind(settings)))

    def bind(self, value: Json) -> Json:
        """With real paths for ${PROJECT} and ${USER_HOME}."""
        text = json.dumps(value).replace("${PROJECT}", str(self.project)).replace("${USER_HOME}", str(self.home))
        bound: Json = json.loads(text)
        return bound
