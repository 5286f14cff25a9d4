import os
import pty
import shutil
import subprocess
from contextlib import suppress

import pytest

from simulator.scenario.load import load_scenario
from tests.support import HOOKSIM, hooksim, write_files
from tests.support.transcripts import SAMPLES, Session


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_imports_runs_saves_and_exports(tmp_path, name):
    for args in (
        ("import", SAMPLES[name], "-o", "s.yaml"),
        ("run", "s.yaml", "--save", "t.json"),
        ("export", "t.json", "-o", "t.html"),
        ("export", "t.json", "-o", "t.md"),
    ):
        done = hooksim(*args, cwd=tmp_path)
        assert done.returncode == 0, done.stderr
    prompt = load_scenario(tmp_path / "s.yaml").steps[0].user
    assert prompt in (tmp_path / "t.html").read_text()
    assert f"### ❯ {prompt}" in (tmp_path / "t.md").read_text()


def test_it_replaces_a_file_only_if_told_to_and_never_the_transcript(tmp_path):
    shutil.copy(SAMPLES["plain"], tmp_path / "t.jsonl")
    (tmp_path / "s.json").write_text("mine")
    refused = hooksim("import", "t.jsonl", "-o", "s.json", cwd=tmp_path)
    assert (refused.returncode, (tmp_path / "s.json").read_text()) == (2, "mine")
    assert "--force" in refused.stderr
    assert hooksim("import", "t.jsonl", "-o", "t.jsonl", "--force", cwd=tmp_path).returncode == 2
    assert hooksim("import", "t.jsonl", "-o", "s.json", "--force", cwd=tmp_path).returncode == 0
    assert load_scenario(tmp_path / "s.json").name == "Fix the typo in greet.py"


def test_it_takes_the_id_of_a_session(tmp_path, home):
    name = ".claude/projects/-a/0dc5185b-0000-4000-8000-000000000000.jsonl"
    write_files(home, {name: SAMPLES["plain"].read_text()})
    assert hooksim("import", "0dc5185b", cwd=tmp_path).stdout.startswith("name: Fix the typo")
    assert hooksim("import", "0dc5185b", "-fo", home / name, cwd=tmp_path).returncode == 2


def test_it_says_what_it_skipped(tmp_path):
    (tmp_path / "t.jsonl").write_bytes(SAMPLES["plain"].read_bytes() + b'{"type": "new\\u001b"}\n{"ty')
    done = hooksim("import", "t.jsonl", cwd=tmp_path)
    assert done.stdout.startswith("name: Fix the typo")
    assert "1  lines of unknown type new␛\n" in done.stderr
    assert "1  a cut-off last line\n" in done.stderr


def test_a_large_transcript_has_a_progress_bar_on_a_terminal(tmp_path):
    session = Session(tmp_path / "t.jsonl")
    session.user("Go")
    session.call("Bash", {"command": "cat log"}, "x" * 3_000_000)
    ours, theirs = pty.openpty()
    command = [HOOKSIM, "import", session.write(), "-o", "s.yaml"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=theirs, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while data := os.read(ours, 65536):
                shown += data
    os.close(ours)
    assert process.returncode == 0
    assert b"Reading" in shown and b"100%" in shown
