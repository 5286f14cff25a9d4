"""`init --ci github`: the workflow is valid and careful, and its commands work."""

import os
import subprocess
from pathlib import Path

import pytest
import yaml

from simulator.init.workflow import FILE, source_in
from tests.support import HOOKSIM, ROOT, hooksim, on, write_files

GIT = "git -c user.name=a -c user.email=a@example.invalid"
SOURCE = "git+https://example.invalid/hooksim@v1"
GUARD = "if grep -q -e --force; then echo No force >&2; exit 2; fi"
PUSH = {"steps": [{"user": "go"}, {"tools": [{"Bash": "git push --force", "expect": "denied"}]}]}
FAKE_GH = '#!/bin/sh\necho "$*" >> calls; case "$*" in *--paginate*) echo "$LAST";; esac'


@pytest.fixture
def project(tmp_path):
    """In a subfolder of its repository, whose last commit adds a guard."""
    folder = write_files(tmp_path / "repo/my app", {".claude/settings.json": {}, ".claude/scenarios/push.json": PUSH})
    subprocess.run(f"git init -q ..; git add .; {GIT} commit -qm one", shell=True, cwd=folder, check=True)
    write_files(folder, {".claude/settings.json": {"hooks": on("PreToolUse", GUARD, matcher="Bash")}})
    subprocess.run(f"{GIT} commit -qam two", shell=True, cwd=folder, check=True)
    assert hooksim("init", "--ci", "github", "--install-from", SOURCE, cwd=folder).returncode == 0
    return folder


def test_its_commands_check_test_compare_and_post(project, tmp_path):
    workflow = yaml.safe_load((project.parent / FILE).read_text())
    job, comment = workflow["jobs"]["hooks"], workflow["jobs"]["comment"]
    install, *commands = (step for step in job["steps"] if "run" in step)
    write_files(tmp_path, {"bin/gh": FAKE_GH})
    env = os.environ | {"PATH": f"{tmp_path}/bin:{Path(HOOKSIM).parent}:{os.environ['PATH']}", "NUMBER": "7"}
    env |= {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary"), "GITHUB_REPOSITORY": "a/b"}
    for step in commands:
        folder = project.parent / job["defaults"]["run"]["working-directory"]
        subprocess.run(["bash", "-ec", step["run"]], cwd=folder, env=env, check=True)
    for last in ("", "42"):
        subprocess.run(["bash", "-ec", comment["steps"][-1]["run"]], cwd=tmp_path, env=env | {"LAST": last}, check=True)

    assert install["env"] == {"HOOKSIM_SOURCE": SOURCE}
    assert all("git push --force" in (tmp_path / name).read_text() for name in ("summary", "comment.md"))
    posts = [call for call in (tmp_path / "calls").read_text().splitlines() if "body=@comment.md" in call]
    assert ["repos/a/b/issues/7/comments" in posts[0], "PATCH repos/a/b/issues/comments/42" in posts[1]] == [True, True]


def test_no_job_both_runs_a_pull_requests_code_and_can_write(project):
    text = (project.parent / FILE).read_text()
    workflow = yaml.safe_load(text)
    assert (workflow["permissions"], "pull_request_target" in text, "secrets." in text) == ({}, False, False)
    for job in workflow["jobs"].values():
        has_code = any("checkout" in step.get("uses", "") for step in job["steps"])
        assert has_code != ("write" in job["permissions"].values())
        assert not any("${{" in step.get("run", "") for step in job["steps"])


@pytest.mark.needs("actionlint")
def test_it_and_our_own_pass_actionlint(project):
    files = [project.parent / FILE, *(ROOT / ".github/workflows").glob("*.yml")]
    linted = subprocess.run(["actionlint", *files], capture_output=True, text=True)
    assert linted.returncode == 0, linted.stdout


def test_the_source_is_where_this_copy_came_from_without_a_password(tmp_path):
    cloned = f"git init -q; {GIT} commit -qm one --allow-empty; git remote add origin git@example.invalid:a/b.git"
    subprocess.run(cloned, shell=True, cwd=tmp_path, check=True)
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=tmp_path, text=True).strip()
    assert source_in({"url": tmp_path.as_uri(), "dir_info": {}}) == f"git+https://example.invalid/a/b.git@{head}"
    from_git = {"url": "https://me:pw@example.invalid/b", "vcs_info": {"commit_id": "abc"}}
    assert source_in(from_git) == "git+https://example.invalid/b@abc"
    assert source_in({"url": "https://example.invalid/h.whl"}) == "https://example.invalid/h.whl"


def test_a_source_that_no_runner_can_reach_is_pointed_out(tmp_path):
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert "only on this machine" in hooksim("init", "--ci", "github", "--install-from", "/a.whl", cwd=tmp_path).stdout


def failing_steps(folder):
    """The names of the workflow's steps that fail, once everything is committed."""
    subprocess.run(f"git add .; {GIT} commit -qm more", shell=True, cwd=folder, check=True)
    _, *steps = (
        step for step in yaml.safe_load((folder / FILE).read_text())["jobs"]["hooks"]["steps"] if "run" in step
    )
    env = os.environ | {"PATH": f"{Path(HOOKSIM).parent}:{os.environ['PATH']}", "RUNNER_TEMP": str(folder.parent)}
    env |= {"GITHUB_STEP_SUMMARY": str(folder.parent / "summary")}
    return [
        step["name"] for step in steps if subprocess.run(["bash", "-ec", step["run"]], cwd=folder, env=env).returncode
    ]


def test_with_nothing_to_test_yet_it_passes_and_tests_what_comes_later(tmp_path):
    folder = write_files(tmp_path / "repo", {"README.md": "New"})
    subprocess.run(f"git init -q; git add .; {GIT} commit -qm one", shell=True, cwd=folder, check=True)
    assert "once there are scenarios" in hooksim("init", "--ci", "github", "--install-from", SOURCE, cwd=folder).stdout
    assert failing_steps(folder) == []
    write_files(folder, {".claude/scenarios/push.json": PUSH})
    assert failing_steps(folder) == ["Test"]


def test_a_project_that_has_scenarios_must_keep_them(project):
    steps = yaml.safe_load((project.parent / FILE).read_text())["jobs"]["hooks"]["steps"]
    assert [step["run"] for step in steps if step.get("name") == "Test"] == ["hooksim test"]


@pytest.mark.needs("git")
def test_with_no_remote_the_workflow_watches_a_branch_that_exists(tmp_path):
    subprocess.run(["git", "init", "-qb", "develop"], cwd=tmp_path, check=True)
    hooksim("init", "--ci", "github", "--install-from", "https://example.invalid/hooksim.whl", cwd=tmp_path)
    assert 'branches: ["develop"]' in (tmp_path / ".github/workflows/hooksim.yml").read_text()
