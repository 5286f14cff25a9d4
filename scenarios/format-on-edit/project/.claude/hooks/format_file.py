"""PostToolUse: formats the file that Claude has just written, and no other."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

# Each is used where it is installed, in the project or on the PATH.
FORMATTERS = {
    (".py",): ["ruff", "format", "--no-cache", "--force-exclude"],
    (".js", ".jsx", ".ts", ".tsx", ".css"): ["prettier", "--write"],
    (".go",): ["gofmt", "-w"],
}


def format_json(file: Path) -> None:
    try:
        value = json.loads(file.read_bytes())
    except ValueError:
        return  # check_syntax.py tells Claude
    file.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


def main() -> None:
    project = Path(os.environ["CLAUDE_PROJECT_DIR"]).resolve()
    file = Path(json.load(sys.stdin)["tool_input"]["file_path"]).resolve()
    if project not in file.parents or not file.is_file():
        return
    if file.suffix == ".json":
        format_json(file)
    search = os.pathsep.join([f"{project}/.venv/bin", f"{project}/node_modules/.bin", *os.get_exec_path()])
    for suffixes, (name, *options) in FORMATTERS.items():
        if file.suffix in suffixes and (program := shutil.which(name, path=search)):
            subprocess.run([program, *options, str(file)], capture_output=True)


if __name__ == "__main__":
    main()
