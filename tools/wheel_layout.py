"""A build hook that installs the three packages under one name, `hooksim`.

Names such as `screens` are common in the projects that hooksim is run in, and would clash there. So in a wheel the
packages lie in `hooksim/`, and their imports say so. An editable install keeps the repository's own names.
"""

import re
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = ("simulator", "screens", "scenarios")
_NAMES = "|".join(PACKAGES)
_MAIN = 'from screens.entry import main\n\nif __name__ == "__main__":\n    main()\n'


def nested(source: str) -> str:
    source = re.sub(rf"(?m)^( *)from ({_NAMES})\b(?=[\w.]* import )", r"\1from hooksim.\2", source)
    return re.sub(rf"(?m)^( *)import ({_NAMES})$", r"\1from hooksim import \2", source)


class WheelLayout(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staging = tempfile.TemporaryDirectory()
        root, staged = Path(self.root), Path(self._staging.name)
        is_editable = version == "editable"
        (staged / "__init__.py").touch()
        (staged / "__main__.py").write_text(_MAIN if is_editable else nested(_MAIN))
        for file in () if is_editable else (file for package in PACKAGES for file in (root / package).rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                copy, content = staged / file.relative_to(root), file.read_bytes()
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(nested(content.decode()).encode() if file.suffix == ".py" else content)
        build_data["force_include"][str(staged)] = "hooksim"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._staging.cleanup()
