"""What a trace keeps of the files that hooks change."""

import json
import os

import pytest

from simulator.hooks.changes import FileTracker
from simulator.trace.entries import Fired
from simulator.trace.file import dump_trace
from simulator.trace.hooks import FileChange
from simulator.workspace.workspace import Workspace
from tests.support import on, played, write_files
from tests.support.sessions import around, fired, only_run

LINES = "".join(f"line {number}\n" for number in range(20))


@pytest.fixture(params=[False, True], ids=["copy", "overlay if there is one"])
def workspace(request, tmp_path):
    project = write_files(tmp_path / "project", {"a.txt": LINES, "b.txt": "b\n", "c.txt": "c\n"})
    with Workspace.create(project, overlay=request.param) as made:
        yield made


def changes_by(workspace, deed, tracker=None):
    tracker = tracker or FileTracker(workspace)
    tracker.catch_up()
    deed(workspace.root)
    return [each.change for each in tracker.touched()]


def test_the_old_side_is_the_original_and_only_nearby_lines_are_kept(workspace):
    (change,) = changes_by(workspace, lambda root: (root / "a.txt").write_text(LINES.replace("line 9", "nine")))
    assert change == FileChange(
        "a.txt", "changed", "line 7\nline 8\nline 9\nline 10\nline 11\n", "line 7\nline 8\nnine\nline 10\nline 11\n"
    )


def test_the_old_side_is_what_the_session_wrote_last(workspace):
    tracker = FileTracker(workspace)
    tracker.catch_up()
    (workspace.root / "b.txt").write_text("Claude's\n")
    changes = changes_by(workspace, lambda root: (root / "b.txt").write_text("tidy\n"), tracker)
    assert changes == [FileChange("b.txt", "changed", "Claude's\n", "tidy\n")]


def test_a_file_has_changed_only_if_its_content_has(workspace):
    def rewrite(root):
        (root / "b.txt").write_text("b\n")
        os.utime(root / "c.txt")

    assert changes_by(workspace, rewrite) == []


def test_deletions_pipes_binaries_and_secrets(workspace):
    def deed(root):
        (root / "b.txt").unlink()
        os.mkfifo(root / "pipe")
        (root / "image").write_bytes(b"\0\1")
        (root / ".env").write_text("HOST=example\n")

    assert changes_by(workspace, deed) == [
        FileChange(".env", "created"),
        FileChange("b.txt", "deleted", "b\n", ""),
        FileChange("image", "created"),
        FileChange("pipe", "created"),
    ]


def test_a_secret_in_a_change_is_masked(monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "hunter2-hunter2")
    scenario = around('echo "used $DEPLOY_TOKEN" > log; printf "PASS%s=%s\\n" WORD $((1234 * 98765))x >> log')
    trace = played(scenario, track_files=True)
    saved = dump_trace(trace).decode()
    assert "used [masked]" in saved and "hunter2" not in saved and "121876010x" not in saved


def test_a_hook_that_starts_no_process_changes_nothing():
    assert only_run(around({"type": "prompt", "prompt": "Is it safe?"}), track_files=True).changed_files == ()


def test_a_watched_copy_reports_what_a_scanned_one_does(tmp_path, monkeypatch):
    deeds = [
        "echo 2 > a/file",
        "mkdir -p new/deep; echo x > new/deep/file",
        "mv a b",
        ":",
        "rm -r b; mkdir node_modules; touch node_modules/x",
        "rm -r new; echo file > new",
    ]
    write_files(tmp_path, {"a/file": "1\n", "a/other": "", "deeds": "\n".join(deeds)})
    hook = 'echo >> ../count; eval "$(sed -n "$(wc -l < ../count)p" deeds)"'
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("UserPromptSubmit", hook)}})

    def changes():
        trace = played(f"steps: [{'{user: go}, ' * len(deeds)}]", project=tmp_path, track_files=True)
        return [event.runs[0].file_changes for event in fired(trace, "UserPromptSubmit")]

    scanned = changes()
    monkeypatch.setattr("simulator.hooks.changes.MAX_SCANNED", 0)
    assert changes() == scanned
    assert [len(each) for each in scanned] == [1, 1, 4, 0, 2, 2]


def test_lines_that_a_log_gains_may_be_by_a_hook_that_ended_before_the_last_was_written():
    hooks = on("Stop", "echo quick >> hooks.log", "sleep 0.2; echo slow >> hooks.log")
    files = {".claude/settings.json": {"hooks": hooks}}
    trace = played(
        json.dumps({"project": "none", "files": files, "steps": [{"user": "Go"}, {"claude": "Done"}]}), track_files=True
    )
    assert [run.changed_files for event in trace.of(Fired) for run in event.runs] == [("hooks.log",)] * 2


def test_a_file_that_moved_with_its_folder_has_no_time_however_lately_it_was_written(tmp_path, monkeypatch):
    monkeypatch.setattr("simulator.hooks.changes._CLOCK_SLACK", 60)
    with Workspace.create(tmp_path) as workspace:
        write_files(workspace.root, {"a/file": "1\n"})
        tracker = FileTracker(workspace)
        tracker.catch_up()
        (workspace.root / "a").rename(workspace.root / "b")
        assert {one.change.path: one.time for one in tracker.touched()} == {"a/file": None, "b/file": None}
