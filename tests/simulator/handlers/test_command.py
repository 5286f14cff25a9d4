import asyncio
import os
import sys

import pytest

from simulator.common.errors import InputError
from simulator.handlers import processes
from simulator.session.driver import Driver
from simulator.trace.entries import CallEnded
from tests.support import play_async, played, write_files
from tests.support.processes import eventually, is_alive
from tests.support.sessions import around, fired, only_run

pytestmark = pytest.mark.needs("ps")


def test_a_hook_knows_that_it_is_simulated_and_inherits_the_environment(monkeypatch):
    monkeypatch.setenv("OURS", "kept")
    monkeypatch.setenv("CLAUDE_PLUGIN_ROOT", "of an outer session")
    assert only_run(around('echo "$HOOKSIM $OURS ${CLAUDE_PLUGIN_ROOT-unset}"')).stdout == "1 kept unset\n"


def test_a_flood_is_stopped(monkeypatch):
    monkeypatch.setattr(processes, "MAX_OUTPUT", 2_000_000)
    run = only_run(around("yes"))
    assert (run.status, run.stdout) == ("failed", "")
    assert "so hooksim stopped it" in run.failure


def test_a_hook_that_closes_its_output_is_still_awaited():
    assert only_run(around("exec >&- 2>&-; sleep 0.2; exit 2")).status == "blocked"


def test_a_timeout_ends_the_whole_group_and_keeps_what_was_printed():
    run = only_run(around({"type": "command", "command": "trap '' TERM; sleep 100 & echo $!; wait", "timeout": 2}))
    assert run.status == "timed out"
    eventually(lambda: not is_alive(int(run.stdout)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows another process's environment")
@pytest.mark.parametrize("how", ["sleep 100", "setsid sleep 100", "setsid sh -c 'trap \"\" TERM; sleep 100'"])
def test_no_child_outlives_the_session(how):
    run = only_run(around(f"{how} >/dev/null 2>&1 & echo $!"))
    eventually(lambda: not is_alive(int(run.stdout)))


def test_a_background_hook_that_never_ends_is_cancelled_with_the_session():
    trace = played(around({"type": "command", "command": "exec sleep 100", "async": True}))
    assert [(event.late, event.runs[0].status) for event in fired(trace, "PreToolUse")] == [
        (False, "background"),
        (True, "cancelled"),
    ]


async def test_cancelling_a_run_ends_its_hooks(tmp_path):
    pid_file = tmp_path / "pid"
    task = asyncio.create_task(play_async(around(f"echo $$ > {pid_file}.new; mv {pid_file}.new {pid_file}; sleep 100")))
    await asyncio.to_thread(eventually, pid_file.exists)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert not is_alive(int(pid_file.read_text()))


def test_one_hook_can_be_cancelled_and_the_session_goes_on():
    class Impatient(Driver):
        def hooks_started(self, event, attempts):
            assert attempts[0].status_message == "Thinking"
            asyncio.get_running_loop().call_later(0.05, attempts[0].cancel)

    trace = played(
        around({"type": "command", "command": "sleep 100; exit 2", "statusMessage": "Thinking"}), Impatient()
    )
    assert (fired(trace, "PreToolUse")[0].runs[0].status, trace.of(CallEnded)[0].ran) == ("cancelled", True)


def test_a_hook_that_deletes_the_workspace_is_named():
    with pytest.raises(InputError, match=r"a PreToolUse hook .* deleted the workspace"):
        played(around('rm -rf "$CLAUDE_PROJECT_DIR"'))


def test_no_file_descriptor_leaks():
    text = around("cat >/dev/null", "./missing", {"type": "command", "command": "./missing", "args": []})
    played(text)
    before = len(os.listdir("/dev/fd"))
    played(text)
    assert len(os.listdir("/dev/fd")) == before


def test_powershell_is_used_where_it_exists(tmp_path, monkeypatch):
    text = around({"type": "command", "command": "Get-Item ${CLAUDE_PROJECT_DIR}", "shell": "powershell"})
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "pwsh is not on the PATH" in only_run(text).failure
    write_files(tmp_path, {"pwsh": '#!/bin/sh\necho "$@"'})
    assert only_run(text).stdout.startswith("-NoProfile -NonInteractive -Command Get-Item /")


def test_the_files_that_a_hook_changes_are_noted():
    run = only_run(around("echo x > made; rm gone", files={"gone": "x", "kept": "x"}), track_files=True)
    assert run.changed_files == ("gone", "made")


def test_a_script_has_time_to_clear_up_after_the_shell_around_it_has_ended(tmp_path):
    script = f"#!/bin/sh\ntrap 'sleep 0.2; touch {tmp_path}/cleared; exit' TERM\nsleep 60 & wait\n"
    handler = {"type": "command", "command": "./slow.sh; true", "timeout": 2}
    assert only_run(around(handler, files={"slow.sh": script})).status == "timed out"
    assert (tmp_path / "cleared").exists()
