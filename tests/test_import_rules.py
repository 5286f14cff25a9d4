import ast
import subprocess
import sys

import pytest

from tests.support import ROOT, on, write_files

FORBIDDEN = {
    "simulator": {"screens", "scenarios", "textual", "rich", "tests"},
    "screens": {"tests"},
    "scenarios": {"simulator", "screens", "tests"},
}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


@pytest.mark.parametrize("package", FORBIDDEN)
def test_a_package_imports_only_what_it_may(package):
    files = list((ROOT / package).rglob("*.py"))
    assert files
    assert [(file, name) for file in files for name in imported_by(file) if name in FORBIDDEN[package]] == []


@pytest.mark.parametrize(
    ("argv", "unneeded"), [(["run", "one.yaml", "--json"], {"rich"}), (["check"], {"asyncio"})], ids=["run", "check"]
)
def test_a_quick_command_loads_nothing_heavy(tmp_path, argv, unneeded):
    (tmp_path / "one.yaml").write_text("project: none\nsteps: [{user: go}, {tools: [{Bash: ls}]}]")
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("Stop", "true")}})
    heavy = {"textual", "mcp", "httpx2", "watchfiles", *unneeded}
    program = (
        f"import sys; from screens.cli import execute; assert execute({argv}) == 0;"
        f"print(sorted({heavy} & sys.modules.keys()), file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stderr.strip() == "[]"
