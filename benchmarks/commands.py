"""Times `hooksim check`, a table under `hooksim test`, and the workspace of a large project.

python -m benchmarks.commands
"""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import scenarios
from benchmarks.timing import HOOKSIM, cost_of, floor, in_turn, make_project
from simulator.workspace import Workspace

ROWS = 200
FILES = 20_000
PACKAGES, FILES_IN_A_PACKAGE = 1000, 40


def time_check() -> None:
    project = Path(scenarios.__file__).with_name("guard-rails") / "project"
    (check,) = in_turn(15, lambda: cost_of([HOOKSIM, "check"], project))
    print(f"check: {check.seconds:.3f} s")


def time_table(project: Path) -> None:
    rows = "".join(f"        - git log -n {n} && ls src/{n}\n" for n in range(ROWS))
    table = project / "table.yaml"
    table.write_text(f"steps:\n  - each:\n      Bash:\n{rows}    expect: allowed\n")
    whole, hooks = in_turn(5, lambda: cost_of([HOOKSIM, "test", table], project), lambda: floor(ROWS, project))
    beyond = (whole.seconds - hooks.seconds) / ROWS
    print(
        f"test, {ROWS} rows: {whole.seconds:.2f} s; {beyond * 1000:.1f} ms a case beyond the hooks, start-up included"
    )


def time_workspace(project: Path) -> None:
    _fill(project / "src", FILES // 50, 50)
    _fill(project / "node_modules", PACKAGES, FILES_IN_A_PACKAGE)
    (project / ".gitignore").write_text("node_modules\n")
    commit = "git init -q && git add . && git -c user.name=b -c user.email=b@example.com -c gc.auto=0 commit -qm one"
    subprocess.run(commit, shell=True, cwd=project, check=True)
    made, restored = [], []
    for _ in range(5):
        start = time.perf_counter()
        with Workspace.create(project) as workspace:
            made.append(time.perf_counter() - start)
            (workspace.root / "src/0/0.js").write_text("changed")
            (workspace.root / "src/new.js").write_text("added")
            start = time.perf_counter()
            workspace.reset()
            restored.append(time.perf_counter() - start)
    print(f"workspace: {statistics.median(made):.2f} s to make; {statistics.median(restored):.3f} s to restore")


def _fill(root: Path, folders: int, files: int) -> None:
    for folder in (root / str(number) for number in range(folders)):
        folder.mkdir(parents=True)
        for number in range(files):
            (folder / f"{number}.js").write_text(f"// {folder.name} {number}\n" * 100)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("CLAUDE_CONFIG_DIR", None)
        for name in ("HOME", "HOOKSIM_MANAGED_DIR"):
            os.environ[name] = tempfile.mkdtemp(dir=scratch)
        time_check()
        time_table(make_project(Path(scratch, "small")))
        time_workspace(make_project(Path(scratch, "large")))


if __name__ == "__main__":
    main()
