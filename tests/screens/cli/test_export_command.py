import json
import shlex

import pytest

from tests.support import hooksim, on, write_files

SUPPLIED, LEAKED = "AKIA" + "FAKE" * 4, "ghp_" + "a1B2" * 9
SECRETS = ("inherited-secret", "secret-of-settings", "secret-in-a-header", LEAKED)


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("CI_TOKEN", SECRETS[0])
    http = {"type": "http", "url": "http://127.0.0.1:1/never-called", "headers": {"X-Key": SECRETS[2]}}
    leak = on("SessionStart", f"echo $CI_TOKEN $DB_PASSWORD {LEAKED}; cat example.txt")
    settings = {"env": {"DB_PASSWORD": SECRETS[1]}, "hooks": leak | {"Setup": [{"hooks": [http]}]}}
    scenario = {"files": {"example.txt": SUPPLIED}, "steps": [{"user": "Hello"}]}
    return write_files(tmp_path, {".claude/settings.json": settings, "s.json": scenario})


def test_nothing_that_is_shared_holds_a_secret(project):
    printed = hooksim("run", "s.json", "--json", "--save", "t.json", cwd=project).stdout
    for name in ("t.html", "t.md"):
        hooksim("export", "t.json", "-o", name, cwd=project, check=True)
    for text in (printed, *((project / name).read_text() for name in ("t.json", "t.html", "t.md"))):
        assert [secret for secret in SECRETS if secret in text] == []
        assert SUPPLIED in text


def test_an_unmasked_trace_is_masked_on_export(project):
    hooksim("run", "s.json", "--save", "t.json", "--no-mask", cwd=project, check=True)
    assert all(secret in (project / "t.json").read_text() for secret in SECRETS)
    hooksim("export", "t.json", "-o", "t.html", cwd=project, check=True)
    assert [secret for secret in SECRETS if secret in (project / "t.html").read_text()] == []
    hooksim("export", "t.json", "-o", "t.html", "--no-mask", cwd=project, check=True)
    assert LEAKED in (project / "t.html").read_text()


@pytest.mark.parametrize("name", ["t.cast", "t.SVG"])
def test_an_animation_is_masked_on_export(project, name):
    hooksim("run", "s.json", "--save", "t.json", "--no-mask", cwd=project, check=True)
    done = hooksim("export", "t.json", "-o", name, "--theme", "light", cwd=project, check=True)
    assert done.stderr.startswith(f"Wrote {name}; it plays for ")
    text = (project / name).read_text()
    assert [secret for secret in SECRETS if secret[:12] in text] == []
    assert "[masked]" in text and SUPPLIED in text


@pytest.mark.parametrize(("name", "cause"), [("t.pdf", "must end in .html"), ("t.html", "not a trace")])
def test_bad_input_leaves_the_old_file(tmp_path, name, cause):
    write_files(tmp_path, {"t.json": json.dumps({"steps": []}), name: "old"})
    done = hooksim("export", "t.json", "-o", name, cwd=tmp_path)
    assert (done.returncode, (tmp_path / name).read_text()) == (2, "old")
    assert cause in done.stderr


@pytest.mark.parametrize("scenario", ["tour", "my own.yaml"])
def test_a_scenario_is_answered_with_the_commands_to_type(tmp_path, scenario):
    write_files(tmp_path, {"my own.yaml": "steps: [{user: Hello}]"})
    done = hooksim("export", scenario, "-o", "x.svg", cwd=tmp_path)
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1
    for command in done.stderr.partition("first: ")[2].split("; "):
        hooksim(*shlex.split(command)[1:], cwd=tmp_path, check=True)
    assert (tmp_path / "x.svg").read_text().startswith("<svg")
