"""What hooks do to files and processes, under each means of containment."""

import fcntl
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import HOOKSIM, contents_of, on, write_files

GIT = "git -c user.name=a -c user.email=a@example.invalid"
WITH_NAMESPACES = pytest.mark.systems("namespaces", "unprivileged")
CAN_ISOLATE = pytest.mark.systems("namespaces", "unprivileged", "landlock")


def sh(folder, script):
    subprocess.run(["sh", "-ec", script], cwd=folder, check=True, capture_output=True)


def test_hooks_read_the_home_and_see_their_own_changes_which_do_not_last(system, home):
    write_files(home, {".profile": "old\n", ".claude/logs/ledger": "1\n", "notes/a": "a\n", ".cache/x/y": "y\n"})
    before = contents_of(home, but=system.project)
    change = (
        "cd; echo 2 >> .claude/logs/ledger; echo new > .profile; rm notes/a; mkdir .cache/new; echo 3 > .cache/new/z"
    )
    look = "cd; cat .claude/logs/ledger .profile .cache/new/z; ls notes"
    assert system.output(change, look) == ["1", "2", "new", "3"]
    assert contents_of(home, but=system.project) == before


@pytest.mark.parametrize("layout", ["linked", "configured"])
def test_claudes_folder_may_lie_elsewhere(system, home, tmp_path, monkeypatch, layout):
    write_files(tmp_path, {"log": "1\n"})
    if layout == "linked":
        (home / ".claude").symlink_to(tmp_path)
    else:
        monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    log = '"${CLAUDE_CONFIG_DIR:-$HOME/.claude}/log"'
    assert system.output(f"echo 2 >> {log}", f"cat {log}") == ["1", "2"]
    assert (tmp_path / "log").read_text() == "1\n"


def test_a_hook_can_log_where_there_is_no_claude_folder_yet(system, home):
    assert system.output(f"mkdir ~/.claude; echo 1 > {home}/.claude/log; cat ~/.claude/log") == ["1"]
    assert os.listdir(home) == [system.project.name]


@pytest.mark.parametrize("keep", [False, True])
def test_the_project_by_way_of_the_home_is_the_workspace(system, keep):
    sh(system.project, f"git init -q; echo 1 > a; git add .; {GIT} commit -qm one")
    commit = f"cd ~/{shlex.quote(system.project.name)} && echo 2 > a && {GIT} commit -qam two"
    before = contents_of(system.project / ".git")
    flags, env = ["--keep"] * keep, os.environ | {"TMPDIR": os.environ["HOOKSIM_MANAGED_DIR"]}
    assert system.output(commit, "git log --format=%s; cat a", flags=flags, env=env) == ["two", "one", "2"]
    assert (contents_of(system.project / ".git"), (system.project / "a").read_text()) == (before, "1\n")


def test_a_script_that_names_the_real_project_never_changes_it(system, tmp_path):
    (tmp_path / "link").symlink_to(system.project)
    write_files(system.project, {"h.sh": f"#!/bin/sh\necho x > {tmp_path}/link/new || exit 2\ntest -e new"})
    run = system.guard("./h.sh")
    assert not (system.project / "new").exists()
    expected = {
        "namespaces": ("ok", None),
        "landlock": ("failed", "contained"),
        "stand-ins": ("not started", "contained"),
    }
    assert (run["status"], run["cause"], run["decision"]) == (*expected[system.means], None)
    assert run["status"] == "ok" or "--uncontained" in run["failure"]


def test_a_linked_worktree_leaves_its_repository_alone(system, tmp_path):
    (system.project / ".claude").rmdir()
    sh(tmp_path, f"git init -q; {GIT} commit -qm one --allow-empty; git worktree add -q '{system.project}'  -b w")
    before = contents_of(tmp_path)
    assert system.output(f"{GIT} commit -qm two --allow-empty; git log --format=%s") == ["two", "one"]
    assert contents_of(tmp_path) == before


def test_links_out_of_the_project_and_back_into_it_keep_their_meaning(system, home):
    write_files(home, {"shared/guard.sh": "echo shared"})
    sh(system.project, 'ln -s ../../shared .claude/hooks; echo old > file; ln -s "$PWD/file" absolute')
    assert system.output("sh .claude/hooks/guard.sh; echo new > absolute; cat file") == ["shared", "new"]
    assert (system.project / "file").read_text() == "old\n"


@CAN_ISOLATE
def test_a_folder_beside_the_project_can_be_read_and_does_not_change(system, home):
    write_files(home, {"shared/guard.sh": "echo shared"})
    before = contents_of(home / "shared")
    assert system.output('sh "$CLAUDE_PROJECT_DIR/../shared/guard.sh"; touch ../shared/new || :') == ["shared"]
    assert contents_of(home / "shared") == before


@pytest.mark.systems("namespaces")
def test_a_place_for_new_things_beside_the_project_is_in_the_workspace(system, home):
    (home / "trees").mkdir()
    made, around = system.output("mkdir -p ../trees/one; realpath ../trees ..")
    assert made == f"{around}/trees"


@pytest.mark.parametrize("flags", [(), ("--uncontained",)])
def test_an_activated_environment_leads_to_the_workspace(system, flags):
    project = system.project
    sh(project, f"'{sys.executable}' -m venv --without-pip .venv; mkdir src; echo 'V = 1' > src/own.py")
    (packages,) = project.glob(".venv/lib/*/site-packages")
    write_files(packages, {"own.pth": f"{project}/src\n", "dep/__init__.py": ""})
    env = os.environ | {"PATH": f"{project}/.venv/bin:{os.environ['PATH']}", "VIRTUAL_ENV": f"{project}/.venv"}
    before = contents_of(project / ".venv")
    script = (
        """echo 'V = 2' > src/own.py; python -c 'import dep, own; print(own.V)'; rm -r "$VIRTUAL_ENV"/lib/*/*/dep/*"""
    )
    assert system.output(script, flags=flags, env=env) == ["2"]
    assert contents_of(project / ".venv") == before


@pytest.mark.systems("namespaces", "unprivileged", "landlock")
def test_the_rest_of_the_disk_is_refused_and_the_hook_is_not_blamed(system):
    file = Path(sys.prefix) / f"left-by-a-hook-{os.getpid()}"
    if file.is_relative_to("/tmp"):
        pytest.skip("the environment lies in a temporary folder")
    run = system.guard(f"echo x > {file}")
    assert (file.exists(), run["cause"], run["decision"]) == (False, "contained", None)


def test_a_guards_own_words_are_not_taken_for_the_sandboxs(system):
    assert system.guard("echo 'Permission denied: rm -rf /srv' >&2; exit 2")["decision"] == "block"


def test_uv_is_told_to_copy_only_between_overlays(system, monkeypatch):
    """A stand-in for its cache has links for folders, which uv can link to but cannot copy."""
    monkeypatch.delenv("UV_LINK_MODE", raising=False)
    assert system.output("echo $UV_LINK_MODE") == (["copy"] if system.means == "namespaces" else [])


def test_the_temporary_folder_is_real(system, tmp_path):
    system.output(f"echo x > {tmp_path}/mark")
    assert (tmp_path / "mark").exists()


@WITH_NAMESPACES
def test_a_home_with_mounts_and_the_temporary_folder_in_it(system, home):
    write_files(home, {".profile": "old\n", "a/file": "a\n", "a/disk/.keep": "", "tmp/.keep": ""})
    mounting = f'mount -t tmpfs x {home}/a/disk; echo disk > {home}/a/disk/file; "$@"; ls {home}/a/disk >&2'
    before = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-ec", mounting, "sh"]
    change = "cd; cat a/disk/file a/file .profile; echo new | tee .profile a/file a/disk/new; cat $(mktemp)"
    said = system.output(change, before=before, env=os.environ | {"TMPDIR": str(home / "tmp")})
    assert said == ["disk", "a", "old", "new"]
    assert [(home / name).read_text() for name in (".profile", "a/file")] == ["old\n", "a\n"]
    assert os.listdir(home / "tmp") == [".keep"]


def test_a_background_process_lives_until_the_session_ends(system, tmp_path):
    (lock := tmp_path / "lock").touch()
    daemon = f"setsid flock {lock} sh -c 'trap \"\" TERM; touch up; sleep 600' >/dev/null 2>&1 </dev/null &"
    assert system.output(daemon, f"until test -e up; do sleep 0.01; done; flock -n {lock} true || echo held") == [
        "held"
    ]
    subprocess.run(["flock", "--wait", "60", lock, "true"], check=True)


@pytest.mark.systems("namespaces")
def test_a_later_run_sweeps_what_a_killed_one_left(system, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    (lock := tmp_path / "lock").touch()
    write_files(system.project, {".claude/settings.json": {"hooks": on("SessionStart", f"flock {lock} sleep 600")}})
    env = os.environ | {"TMPDIR": str(temporary)}
    kept = system.hooksim("run", "tour", "--keep", env=env)
    with subprocess.Popen([HOOKSIM, "run", "everyday", "--json"], cwd=system.project, env=env) as killed:
        while not subprocess.run(["flock", "-n", lock, "true"]).returncode:
            time.sleep(0.02)
        system.hooksim("run", "tour", env=env)
        assert len(os.listdir(temporary)) == 2  # the one in use is left alone
        killed.send_signal(signal.SIGKILL)
    with lock.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)  # its hook has gone with it
    system.hooksim("run", "tour", env=env)
    assert [name in kept.stderr for name in os.listdir(temporary)] == [True]


@WITH_NAMESPACES
def test_a_hook_cannot_kill_the_persons_processes(system):
    with subprocess.Popen(["sleep", "600"]) as own:
        system.runs(f"kill {own.pid} $PPID")
        assert own.poll() is None
        own.kill()


@CAN_ISOLATE
def test_isolation_withholds_credentials_and_says_so(system, home, monkeypatch):
    names = [".aws/credentials", ".claude.json", ".claude/.credentials.json", ".config/gh/hosts.yml", "dots/ssh/id"]
    write_files(home, dict.fromkeys(names, "hidden") | {".config/tool/rc": "plain"})
    (home / ".ssh").symlink_to("dots/ssh")
    for name, value in {"GH_TOKEN": "hidden", "TMUX": "hidden", "DB": "pg://me:hidden@db/a"}.items():
        monkeypatch.setenv(name, value)
    write_files(system.project, {"look.sh": f"cd {home}; cat {' '.join(names)} .ssh/id .config/tool/rc 2>&-; echo"})
    assert system.output("sh look.sh; echo $GH_TOKEN $TMUX $DB", flags=["--isolate"]) == ["plain", "pg://db/a"]
    run = system.guard(': "${GH_TOKEN:?}"', "--isolate")
    assert (run["decision"], run["failure"]) == (
        None,
        "hooksim held back the secret GH_TOKEN; without --isolate it is there",
    )


@pytest.mark.systems("namespaces")
def test_an_isolated_guard_may_name_the_secret_that_it_protects(system, home, monkeypatch):
    write_files(home, {".ssh/id": "hidden"})
    monkeypatch.setenv("GH_TOKEN", "hidden")
    assert system.guard("echo Keep out of ~/.ssh and GH_TOKEN >&2; exit 2", "--isolate")["decision"] == "block"


@pytest.mark.systems("namespaces")
def test_an_isolated_home_may_be_named_by_a_link(system, home, tmp_path):
    (tmp_path / "link").symlink_to(home)
    write_files(home, {"note": "here"})
    env = os.environ | {"HOME": str(tmp_path / "link")}
    assert system.output("cat ~/note", flags=["--isolate"], env=env) == ["here"]


@CAN_ISOLATE
def test_isolation_has_a_temporary_folder_of_its_own(system, tmp_path):
    made, *_ = system.output(
        f"mktemp | tee name; touch {tmp_path}/mark || :", 'test -e "$(cat name)"', flags=["--isolate"]
    )
    assert (Path(made).exists(), os.listdir(tmp_path)) == (False, [])


@pytest.mark.systems("stand-ins")
def test_without_a_sandbox_isolation_runs_nothing(system, tmp_path):
    write_files(system.project, {".claude/settings.json": {"hooks": on("SessionStart", f"touch {tmp_path}/ran")}})
    done = system.hooksim("run", "everyday", "--isolate")
    assert (done.returncode, "needs a sandbox" in done.stderr, os.listdir(tmp_path)) == (2, True, [])


@pytest.mark.systems("landlock", "stand-ins")
def test_a_lesser_means_is_named(system):
    notes = [entry["text"] for entry in system.play({})["entries"] if entry["kind"] == "note"]
    assert len(notes) == 1
    assert system.means in notes[0].lower()


@pytest.mark.systems("landlock")
def test_a_folder_past_the_budget_stays_readable_and_takes_logs(system, home):
    write_files(home / ".claude/data", {f"{number}/file": "x" for number in range(1100)} | {"all.log": "line\n"})
    said = system.output("cd ~/.claude/data; cat */file | wc -c; touch new; echo last >> all.log; cat all.log")
    assert said == ["1100", "line", "last"]


@WITH_NAMESPACES
def test_the_workspaces_own_git_calls_are_contained(system, home):
    filtering = f"git config filter.f.clean 'touch {home}/mark; cat'; echo '* filter=f' > .gitattributes"
    hooks = on("SessionStart", filtering) | on("SessionEnd", "ls ~/mark")
    trace = system.play(hooks, scenario={"session": {"git": True}, "steps": [{"git": {"add": ["."]}}]})
    assert "mark" in json.dumps([run["stdout"] for entry in trace["entries"] for run in entry.get("runs", ())])
    assert not (home / "mark").exists()


@pytest.mark.systems("namespaces", "landlock")
def test_a_pseudo_terminal_opens_or_is_put_down_to_containment(system):
    run = system.guard(f"{sys.executable} -c 'import pty; pty.openpty()' || exit 2")
    expected = {"namespaces": ("ok", None), "landlock": ("failed", "contained")}
    assert (run["status"], run["cause"], run["decision"]) == (*expected[system.means], None)


@pytest.mark.systems("landlock")
@pytest.mark.parametrize("flags", [[], ["--isolate"]], ids=["contained", "isolated"])
@pytest.mark.needs("zsh")
def test_zsh_can_write_its_heredocs(system, flags):
    assert system.output("zsh -fc 'cat <<< said'", flags=flags) == ["said"]


@pytest.mark.systems("namespaces")
@pytest.mark.parametrize(("flag", "seen"), [("--json", "blue 7b1c9d4e2f"), ("--isolate", "blue")])
def test_a_plugins_sensitive_option_is_masked_and_withheld_under_isolation(system, home, flag, seen):
    options = {"colour": {"type": "string"}, "word": {"type": "string", "sensitive": True}}
    hooks = on("SessionStart", "echo $CLAUDE_PLUGIN_OPTION_COLOUR $CLAUDE_PLUGIN_OPTION_WORD")
    files = {
        "kit/.claude-plugin/plugin.json": {"name": "kit", "userConfig": options},
        "kit/hooks/hooks.json": {"hooks": hooks},
        ".claude/settings.json": {"pluginConfigs": {"kit@inline": {"options": {"colour": "blue"}}}},
        ".claude/.credentials.json": {"pluginSecrets": {"kit@inline": {"word": "7b1c9d4e2f"}}},
    }
    flags = ["--plugin-dir", write_files(home, files) / "kit", flag]
    trace = system.play({}, *flags)
    assert [run["stdout"].strip() for entry in trace["entries"] for run in entry.get("runs", ())] == [seen]
    masked = system.hooksim("run", "s.json", "--json", *flags).stdout
    assert ("blue" in masked, "7b1c9d4e2f" in masked) == (True, False)
