import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from simulator.common.errors import InputError
from simulator.sandbox.programs import installations, own_python
from simulator.sandbox.seal import sealed
from tests.support import write_files

pytestmark = [pytest.mark.needs("bwrap")] if sys.platform == "linux" else [pytest.mark.skip("bubblewrap is Linux's")]


@pytest.fixture
def inside(tmp_path):
    (tmp_path / "work").mkdir()

    def run(script, readable=()):
        command = sealed(["/bin/sh", "-ec", script], tmp_path / "work", readable)
        done = subprocess.run(command, env=os.environ | {"GH_TOKEN": "secret"}, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    return run


def test_only_the_one_folder_changes(inside, tmp_path):
    write_files(tmp_path, {"shown/file": "old", "unnamed/file": "hidden"})
    script = f"cd {tmp_path}; cat shown/file > work/copy; if touch shown/new; then exit 1; fi; touch stray; ls"
    assert inside(script, [tmp_path / "shown"]).split() == ["shown", "stray", "work"]
    assert (tmp_path / "work/copy").read_text() == "old"
    assert not (tmp_path / "stray").exists()


def test_no_variable_comes_in_and_the_user_is_not_root(inside):
    assert inside('echo "$GH_TOKEN$HOME"') == ""
    assert inside("id -u") != "0"


def test_a_loopback_server_is_out_of_reach(inside):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; print(socket.socket().connect_ex({server.getsockname()!r}) == 0)"
        script = f'{sys.executable} -c "{code}"'
        assert subprocess.check_output(script, shell=True, text=True) == "True\n"
        assert inside(script, own_python()) == "False"


def test_the_home_is_never_shown_whole(inside, home):
    write_files(home, {"notes": "private", ".claude/settings.json": "private", ".local/share/a": "private"})
    assert (
        inside(f"test ! -e {home} && echo hidden", [home, home.parent, home / ".claude", home / ".local"]) == "hidden"
    )


def test_programs_on_path_work_wherever_they_are_installed(inside, home):
    tool = '#!/bin/sh\ncat "$(dirname "$(readlink -f "$0")")/../lib/data"\n'
    write_files(home, {".local/pipx/tool-1.2/bin/tool": tool, ".local/pipx/tool-1.2/lib/data": "works", "notes": "x"})
    write_files(home, {".cargo/bin/other": "", ".cargo/lib/a": "", ".cargo/credentials.toml": "secret"})
    (home / ".local/pipx/current").symlink_to("tool-1.2")
    (home / ".local/bin").mkdir()
    (home / ".local/bin/tool").symlink_to("../pipx/current/bin/tool")
    readable = installations([home / ".local/bin", home / ".cargo/bin"])
    script = f"cd {home}; .local/bin/tool; test ! -e notes; test -e .cargo/lib/a; cat .cargo/credentials.toml || true"
    assert inside(script, readable) == "works"


def test_a_project_is_not_shown_for_having_a_bin(tmp_path):
    write_files(tmp_path, {"bin/tool": "", "plans.txt": ""})
    assert installations([tmp_path / "bin", Path("/no/such/folder")]) == {tmp_path / "bin"}


def test_a_system_with_no_tested_sandbox_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    with pytest.raises(InputError, match="only Linux"):
        sealed(["true"], tmp_path, [])
