import ast
import re
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from tests.support import ROOT, on, write_files

FORBIDDEN = {
    "simulator": {"screens", "scenarios", "textual", "rich", "tests"},
    "screens": {"tests"},
    "scenarios": {"simulator", "screens", "tests"},
}


def layers():
    """Each package's row in the tables of docs/architecture.md."""
    page, rows = (ROOT / "docs/architecture.md").read_text(), {}
    for top, table in re.findall(r"^\| In `(\w+)/`.*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE):
        for number, row in enumerate(table.splitlines()):
            rows |= {f"{top}.{name}": number for name in re.findall(r"`(\w+)", row.split("|")[1])}
    return rows


def imports_in(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def faults_in(module, source, rows):
    top, own = module.split(".")[0], ".".join(module.split(".")[:2])
    for name in imports_in(source, module.rpartition(".")[0]):
        other = ".".join(name.split(".")[:2])
        is_upward = name.startswith(f"{top}.") and other != own and rows[other] >= rows[own]
        if is_upward or name.split(".")[0] in FORBIDDEN[top]:
            yield f"{module} imports {name}"


@pytest.mark.parametrize("package", FORBIDDEN)
def test_a_package_imports_only_from_the_rows_above_its_own(package):
    files, rows = list((ROOT / package).rglob("*.py")), layers()
    modules = {".".join(file.relative_to(ROOT).with_suffix("").parts): file.read_text() for file in files}
    assert modules
    assert [fault for module, source in modules.items() for fault in faults_in(module, source, rows)] == []


@pytest.mark.parametrize(
    "planted",
    [
        "from simulator.session.state import Session",
        "from simulator import session",
        "from ..session import state",
        "def late():\n    import simulator.analysis.coverage",
        "if TYPE_CHECKING:\n    from simulator.session.driver import Driver",
        "import rich",
    ],
)
def test_an_upward_import_is_caught(planted):
    assert len(list(faults_in("simulator.hooks.merge", planted, layers()))) == 1


@pytest.mark.parametrize("top", ["simulator", "screens"])
def test_the_tables_list_every_package_and_the_tests_mirror_them(top):
    present = {path.stem for path in (ROOT / top).iterdir() if path.suffix == ".py" or (path / "__init__.py").exists()}
    assert {f"{top}.{name}" for name in present - {"__init__"}} == {name for name in layers() if name.startswith(top)}
    folders = {file.parent.relative_to(ROOT / "tests") for file in (ROOT / "tests" / top).rglob("test_*.py")}
    assert [folder for folder in folders if not (ROOT / folder / "__init__.py").exists()] == []


@pytest.mark.parametrize(
    ("argv", "unneeded"),
    [(["run", "one.yaml", "--json"], {"rich"}), (["check"], {"asyncio", "yaml"})],
    ids=["run", "check"],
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


def test_help_loads_none_of_the_engine():
    program = "import sys; from screens import cli; cli.build_parser(cli.APP); print('msgspec' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
