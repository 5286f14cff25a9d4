"""Each guide, followed from top to bottom in a new repository."""

import re
import subprocess
from datetime import date

import pytest

from tests.docs.following import blocks, follow
from tests.support import ROOT, hooksim
from tools.guide_files import save_files_of

GUIDES = ROOT / "docs/guides"
pytestmark = pytest.mark.needs("git")


@pytest.fixture
def project(tmp_path):
    subprocess.run(["git", "init", "-q", "-b", "main"], cwd=tmp_path, check=True)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    subprocess.run(["git", *identity, "commit", "-q", "--allow-empty", "-m", "Start"], cwd=tmp_path, check=True)
    return tmp_path.resolve()


def assert_quoted_truly(guide, printed):
    """Each line of output that the guide shows was printed, however it was spaced or wrapped."""
    lines = [" ".join(line.split()) for block in blocks(guide, "text") for line in block.splitlines()]
    assert lines
    assert [line for line in lines if line not in " ".join(printed.split())] == []


def mend_the_hook(project):
    hook = project / ".claude/hooks/no-force.sh"
    hook.write_text(hook.read_text().replace("exit 1", "exit 2"))


@pytest.mark.parametrize("page", ["README.md", "docs/commands.md"])
def test_the_commands_work_as_typed(page, project):
    follow(ROOT / page, project)


def test_seeing_what_hooks_did(project, home):
    recorded = next((ROOT / "tests/fixtures/recorded-days/pairing-with-prompts-and-refusals").glob("*.jsonl"))
    text = re.sub(r'(?<="timestamp":")[\d-]+', str(date.today()), recorded.read_text())
    folder = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project))
    folder.mkdir(parents=True)
    (folder / recorded.name).write_text(text.replace("/case/project", str(project)))
    assert_quoted_truly(GUIDES / "see.md", follow(GUIDES / "see.md", project))


def test_debugging_a_hook(project):
    assert_quoted_truly(GUIDES / "debug.md", follow(GUIDES / "debug.md", project))
    assert hooksim("test", cwd=project).returncode == 1
    mend_the_hook(project)
    assert hooksim("test", cwd=project).returncode == 0


def test_testing_a_policy(project):
    follow(GUIDES / "test.md", project)
    assert "git push origin +main" in (project / "reports/hooks.xml").read_text()


def test_showing_it_to_the_team(project):
    save_files_of(GUIDES / "debug.md", project)
    mend_the_hook(project)
    assert_quoted_truly(GUIDES / "show.md", follow(GUIDES / "show.md", project))
    assert "newly refused" in (project / "comment.md").read_text()


def test_the_reference_on_testing(project):
    assert hooksim("init", "--from", "guard-rails", cwd=project).returncode == 0
    follow(ROOT / "docs/testing.md", project)
