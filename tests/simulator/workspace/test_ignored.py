"""Which files git would leave out of a commit, against git's own answer."""

import random

import pytest

from simulator.workspace.ignored import is_left_out
from tests.support import write_files

pytestmark = pytest.mark.needs("git")
FILES = (".claude/settings.json", ".claude/hooks/a.sh", ".claude/hooks/b.py", ".claude/hooks/lib/c.py", "bin/d.sh")
PATTERNS = (".claude", ".claude/", ".claude/*", "hooks", "hooks/", "*.py", "*.sh", "lib/", "/bin", "**/hooks/*", "b.py")


@pytest.mark.parametrize("seed", range(25))
def test_it_agrees_with_git(project, sh, seed):
    chance = random.Random(seed)

    def lines(most):
        return "\n".join(chance.choice(("", "", "!")) + chance.choice(PATTERNS) for _ in range(chance.randint(0, most)))

    write_files(project, dict.fromkeys(FILES, "") | {".gitignore": lines(4), ".claude/.gitignore": lines(2)})
    sh(project, f"git init -q; git add --force {chance.choice(FILES)}; git add --all")
    committed = sh(project, "git ls-files").split()
    assert [name for name in FILES if is_left_out(project / name)] == [name for name in FILES if name not in committed]


def test_outside_a_repository_nothing_is_left_out(project):
    write_files(project, {".gitignore": "*", "a.sh": ""})
    assert not is_left_out(project / "a.sh")
