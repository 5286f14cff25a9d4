"""What the process is started with."""

import subprocess

import pytest

from tests.support import HOOKSIM, on, write_files


def in_a_shell(line, cwd):
    return subprocess.run(["sh", "-c", line, HOOKSIM], cwd=cwd, capture_output=True, text=True, timeout=300)


def test_a_low_limit_on_open_files_fails_no_test(tmp_path):
    hooks = on("SessionStart", *(f"sleep 0.3 # {number}" for number in range(12)))
    scenarios = {f".claude/scenarios/{number}.yaml": "steps: []" for number in range(4)}
    write_files(tmp_path, {".claude/settings.json": {"hooks": hooks}, **scenarios})
    done = in_a_shell('ulimit -Sn 32; "$0" test -j 4', tmp_path)
    assert done.returncode == 0, done


@pytest.mark.parametrize(
    "command", ["check", "hooks", "test", "init", "run everyday", "fire Stop", "hooks --project ."]
)
def test_a_deleted_working_folder_is_named_as_the_cause(tmp_path, command):
    done = in_a_shell(f'mkdir gone; cd gone; rmdir ../gone; "$0" {command}', tmp_path)
    assert done.returncode == 2 and "has been deleted" in done.stderr, done
