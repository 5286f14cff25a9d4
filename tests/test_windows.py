"""All that runs no hook works on Windows. Elsewhere, these tests take away what Windows lacks."""

import json
import os
import subprocess
import sys

import pytest
import yaml

from simulator.common import systems
from simulator.sessions.texts import path_mover
from tests.support import ROOT, on
from tests.support.transcripts import Session, transcripts_folder

TRACE = ROOT / "tests/fixtures/traces/0.3.0.json"
GUARD = "#!/bin/sh\ncat >/dev/null\necho 'Refusé ✓' >&2\nexit 2\n"
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows's own paths")


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes((content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)).encode())
    file.chmod(0o755)


def hooksim(*words, code=0):
    command = [sys.executable, ROOT / "tests/support/as_on_windows.py", *words]
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=300)
    said = (done.stdout + done.stderr).decode()
    assert (done.returncode, "Traceback" in said) == (code, False), said
    return done.stdout.decode() or said


def findings(code=0):
    return {found["name"]: found for found in json.loads(hooksim("check", "--json", code=code))["findings"]}


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path.resolve() / "my café"
    write(folder / ".claude/hooks/guard.sh", GUARD)
    hooks = on("PreToolUse", '"$CLAUDE_PROJECT_DIR"/.claude/hooks/guard.sh # ✓', matcher="Bash")
    write(folder / ".claude/settings.json", {"hooks": hooks})
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def transcript(project, home):
    session = Session(transcripts_folder(home, project) / "0123abcd-0000-4000-a000-000000000000.jsonl", str(project))
    session.user("Écris ✓", timestamp="2026-03-01T10:00:00Z")
    session.call("Write", {"file_path": str(project / "src/a b.py"), "content": "é"}, "Written")
    session.claude("Fini")
    return session.write()


def test_hooks_are_listed_in_utf_8(project):
    said = hooksim("hooks")
    assert ("guard.sh # ✓" in said, " .claude/settings.json:" in said) == (True, True), said


def test_check_finds_and_mends_a_relative_path(project):
    write(project / ".claude/settings.json", {"hooks": on("Stop", "sh .claude/hooks/guard.sh # ✓", "./gone.sh")})
    found = findings(code=1)
    assert found["cannot-start"]["message"].startswith("There is no file gone.sh,")
    assert "relative-path" in found
    assert "file=.claude/settings.json," in hooksim("check", "--fix", "--format", "github", code=1)
    assert b'"$CLAUDE_PROJECT_DIR\\"/.claude/hooks/guard.sh # ' in (project / ".claude/settings.json").read_bytes()


def test_a_session_is_found_by_its_project_and_imported(transcript, project):
    assert "Écris ✓" in hooksim("sessions")
    hooksim("import", transcript, "-o", "s.yaml")
    prompt, reply, *_ = yaml.safe_load((project / "s.yaml").read_bytes())["steps"]
    assert (prompt["user"], reply["tools"][0]["Write"]["file_path"]) == ("Écris ✓", "${PROJECT}/src/a b.py")


def test_a_session_is_told_and_a_trace_exported(transcript, project):
    assert "Write(src" in hooksim("run", "0123abcd")
    hooksim("export", transcript, "-o", "page.html")
    hooksim("export", TRACE, "-o", "page.md")
    assert "Écris ✓" in (project / "page.html").read_text("utf-8")
    assert "PreToolUse" in (project / "page.md").read_text("utf-8")


@pytest.mark.parametrize("words", ["run tour", "tour", "check --probe", "test", "fire Stop", "audit", "verify tour"])
def test_what_runs_hooks_says_in_one_line_to_use_wsl(project, words):
    (line,) = hooksim(*words.split(), code=2).splitlines()
    assert "WSL" in line


def test_no_screen_of_the_app_imports_what_windows_lacks():
    program = (
        "import pkgutil, sys, screens.app\n"
        "sys.modules.update(dict.fromkeys(('fcntl', 'pwd', 'resource', 'termios')))\n"
        "for module in pkgutil.walk_packages(screens.app.__path__, 'screens.app.'): __import__(module.name)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


@pytest.mark.parametrize(
    ("text", "moved"),
    [
        (r"C:\my app\src\a b.py", "${PROJECT}/src/a b.py"),
        (r'type "c:\my app\src\a b.py" | findstr \d', r'type "${PROJECT}/src/a b.py" | findstr \d'),
        (r"cd '/c/my app' && cat C:/my app/a\b \n", r"cd '${PROJECT}' && cat ${PROJECT}/a/b \n"),
        (r"C:\my app-old\a D:\my app", r"C:\my app-old\a D:\my app"),
    ],
)
def test_an_import_takes_every_spelling_of_a_windows_project(text, moved):
    assert path_mover(r"C:\my app")(text) == moved


def test_a_backslash_is_a_separator_only_in_a_windows_path():
    assert systems.path_within(r"C:\app\src\a.py", r"C:\app") == "src/a.py"
    assert systems.path_within(r"/app/a\b.py", "/app") == r"a\b.py"
    assert systems.as_in_git_bash(r"C:\Users\ada") == "/c/Users/ada"


@on_windows
def test_the_managed_folder_and_a_projects_folder_have_their_windows_names(project, home):
    from simulator.configuration.places import managed_dir

    assert str(managed_dir({})) == r"C:\Program Files\ClaudeCode"
    assert transcripts_folder(home, project).name.startswith(f"{project.drive[0]}--")


@on_windows
def test_check_knows_what_git_bash_finds(project, tmp_path, monkeypatch):
    for name in ("bin/bash.exe", "usr/bin/bash.exe", "usr/bin/only-here.exe"):
        write(tmp_path / "Git" / name, "")
    monkeypatch.setenv("CLAUDE_CODE_GIT_BASH_PATH", str(tmp_path / "Git/bin/bash.exe"))
    write(project / ".claude/hooks/guard.sh", GUARD.replace("\n", "\r\n"))
    script = systems.as_in_git_bash(str(project / ".claude/hooks/guard.sh"))
    write(project / ".claude/settings.json", {"hooks": on("Setup", "only-here", "/usr/bin/true", f"bash '{script}'")})
    assert "cannot-start" not in findings()
    write(project / ".claude/settings.json", {"hooks": on("Setup", "nowhere")})
    assert "`nowhere` is not on" in findings()["cannot-start"]["message"]
