import fcntl
import os
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from simulator.errors import InputError
from simulator.sandbox import Sandbox, stand_in
from simulator.workspace import Workspace

pytestmark = [pytest.mark.needs("bwrap")] if sys.platform == "linux" else [pytest.mark.skip("bubblewrap is Linux's")]


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        (folder / name).chmod(0o755)


class Isolated:
    def __init__(self, workspace, sandbox, env):
        self.workspace, self.sandbox, self.env = workspace, sandbox, env

    def start(self, script):
        argv, env = self.sandbox.wrap(["sh", "-ec", script], self.workspace.root), self.sandbox.environment(self.env)
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen(argv, env=env, text=True, start_new_session=True, **pipes)

    def __call__(self, script):
        process = self.start(script)
        out, err = process.communicate()
        assert process.returncode == 0, err
        return out.strip()


@pytest.fixture
def isolate(home):
    with ExitStack() as stack:

        def create(project=None, *, scratch_home=False, readable=(), **variables):
            workspace = stack.enter_context(Workspace.create(project))
            seen_home = workspace.home if scratch_home else home
            env = {**os.environ, **workspace.git_env, "HOME": str(seen_home), **variables}
            return Isolated(workspace, stack.enter_context(Sandbox.create(workspace, seen_home, env, readable)), env)

        yield create


def connects(family, address):
    return f'python3 -c "import socket; print(socket.socket(socket.{family}).connect_ex({address!r}) == 0)"'


def test_a_guard_gets_its_input_and_gives_its_verdict(isolate):
    guard = isolate().start('read call; echo "no $call" >&2; exit 2')
    assert (guard.communicate("push\n"), guard.returncode) == (("", "no push\n"), 2)


def test_a_loopback_server_is_out_of_reach(isolate):
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = connects("AF_INET", server.getsockname())
        assert subprocess.check_output(script, shell=True, text=True) == "True\n"
        assert isolate()(script) == "False"


def test_a_daemons_socket_is_out_of_reach(isolate, home):
    (home / "d").mkdir()
    run = isolate()
    with socket.socket(socket.AF_UNIX) as server:
        server.bind(str(home / "d/s"))
        server.listen()
        script = connects("AF_UNIX", str(home / "d/s"))
        assert subprocess.check_output(script, shell=True, text=True) == "True\n"
        assert run(script) == "False"


def test_the_home_is_readable_and_never_changes(isolate, home):
    put(home, {"bin/tool": "echo tool", ".profile": "old", ".claude/hooks/guard": "echo guard"})
    run = isolate()
    assert run("~/bin/tool; ~/.claude/hooks/guard") == "tool\nguard"
    run("echo new | tee ~/.profile ~/hook.log; rm -r ~/.claude/hooks; ! touch ~/bin/new")
    assert {path.name: path.read_text() for path in home.rglob("*") if path.is_file()} == {
        "tool": "echo tool",
        ".profile": "old",
        "guard": "echo guard",
    }


@pytest.mark.parametrize("layout", ["plain", "linked", "configured"])
def test_later_hooks_see_a_ledger_grow(isolate, home, tmp_path, layout):
    config = home / ".claude" if layout == "plain" else tmp_path / "claude"
    put(config, {"logs/ledger.jsonl": "1\n", ".credentials.json": "secret", "projects/a/b.jsonl": "past\n"})
    if layout == "linked":
        (home / ".claude").symlink_to(config)
    run = isolate(CLAUDE_CONFIG_DIR=str(config)) if layout == "configured" else isolate()
    enter = 'cd "${CLAUDE_CONFIG_DIR:-$HOME/.claude}";'
    run(f"{enter} echo 2 >> logs/ledger.jsonl; mkdir new; echo 3 > new/log; test ! -e .credentials.json")
    assert run(f"{enter} cat logs/ledger.jsonl new/log projects/a/b.jsonl").split() == ["1", "2", "3", "past"]
    assert (config / "logs/ledger.jsonl").read_text() == "1\n"
    assert not (config / "new").exists()


def test_a_hook_can_log_where_there_is_no_claude_folder_yet(isolate, home):
    assert isolate()("mkdir ~/.claude; echo 1 > ~/.claude/log; cat ~/.claude/log") == "1"
    assert os.listdir(home) == []


def test_a_folder_past_the_budget_stays_readable_and_takes_logs(isolate, home, monkeypatch):
    monkeypatch.setattr(stand_in, "MAX_ENTRIES", 5)
    monkeypatch.setattr(stand_in, "MAX_BYTES", 100)
    put(home / ".claude/data", {f"{number}/file": "x" for number in range(20)} | {"big.log": "line\n" * 100})
    run = isolate()
    assert run("cd ~/.claude/data; cat */file; touch new; echo last >> big.log") == "x" * 20
    assert run("uniq ~/.claude/data/big.log") == "line\nlast"


@pytest.mark.parametrize("scratch_home", [False, True])
def test_credentials_are_hidden(isolate, home, scratch_home):
    names = [".aws/credentials", ".claude.json", ".claude/.credentials.json", ".config/gh/hosts.yml", "dots/ssh/id"]
    put(home, dict.fromkeys([*names, ".cargo/credentials.toml"], "secret") | {".config/tool/rc": "plain"})
    (home / ".ssh").symlink_to("dots/ssh")
    run = isolate(scratch_home=scratch_home, readable=[home])
    assert run(f"grep -Rhs . {home} || true") == "plain"


def test_secrets_and_daemon_addresses_leave_the_environment(isolate):
    run = isolate(GH_TOKEN="x", SSH_AUTH_SOCK="x", TMUX="x", DB="pg://me:pw@db/a", MAX_THINKING_TOKENS="9")
    assert run("echo $GH_TOKEN $SSH_AUTH_SOCK $TMUX $DB $MAX_THINKING_TOKENS") == "pg://db/a 9"


def test_loader_variables_apply_only_inside(isolate):
    run = isolate(LD_LIBRARY_PATH="/libraries")
    assert "LD_LIBRARY_PATH" not in run.sandbox.environment(run.env)
    assert run("echo $LD_LIBRARY_PATH") == "/libraries"


def test_tmp_is_shared_within_a_run_only(isolate):
    run = isolate()
    note = run("mktemp")
    assert note.startswith("/tmp/")
    run(f"test -e {note}; mkdir -p $XDG_CACHE_HOME/tool")
    isolate()(f"test ! -e {note}")
    assert not Path(note).exists()


def test_the_original_is_readable_and_only_the_copy_changes(isolate, tmp_path):
    put(tmp_path, {"file": "old", "node_modules/dep/index.js": "dep"})
    commit = "git -c user.name=a -c user.email=a@example.invalid commit -qm"
    subprocess.run(f"git init -q; git add file; {commit} one", shell=True, cwd=tmp_path, check=True)
    run = isolate(tmp_path)
    assert run(f"cat node_modules/dep/index.js {tmp_path}/file; git log --format=%s") == "depoldone"
    run(f"! touch node_modules/dep/new && ! touch {tmp_path}/new")
    run(f"echo new > file; {commit} two file")
    assert ((run.workspace.root / "file").read_text(), (tmp_path / "file").read_text()) == ("new\n", "old")


def test_the_workspaces_own_git_calls_are_confined(isolate, home):
    run = isolate()
    run.workspace.init_git()
    run(f"git config filter.f.clean 'touch {home}/mark; cat'; echo '* filter=f' > .gitattributes")
    assert run.workspace.git("add", "--all").returncode == 0
    run("test -e ~/mark")
    assert not (home / "mark").exists()


@pytest.mark.parametrize("ending", ["exit", "timeout"])
def test_no_process_is_left_behind(isolate, ending):
    run = isolate()
    daemon = "setsid flock lock sh -c 'trap \"\" TERM; touch up; sleep 600' >/dev/null 2>&1 </dev/null &"
    hook = run.start(f"{daemon} until test -e up; do sleep 0.01; done; echo up; cat")
    assert hook.stdout.readline() == "up\n"
    with open(run.workspace.root / "lock") as lock:
        with pytest.raises(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if ending == "timeout":
            os.killpg(hook.pid, signal.SIGTERM)
        hook.communicate(timeout=60)
        # The lock is free only once the daemon has gone.
        subprocess.run(["flock", "--wait", "60", lock.name, "true"], check=True)


@pytest.mark.parametrize(
    ("programs", "message"),
    [({}, "apt install bubblewrap"), ({"bwrap": "#!/bin/sh\necho refused >&2; exit 1"}, "refused.*user namespaces")],
)
def test_without_a_working_sandbox_nothing_runs(home, tmp_path, monkeypatch, programs, message):
    put(home, programs)
    monkeypatch.setenv("PATH", str(home))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Workspace.create(None) as workspace, pytest.raises(InputError, match=message):
        Sandbox.create(workspace, home, os.environ)
    assert os.listdir(tmp_path) == []


def test_close_leaves_nothing(isolate, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    run = isolate()
    run("mkdir -p /tmp/a/b; chmod 0 /tmp/a")
    run.sandbox.close()
    assert os.listdir(tmp_path) == [run.workspace.base.name]
