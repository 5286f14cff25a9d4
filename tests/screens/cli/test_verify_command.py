"""`hooksim verify`, with small scripts in Claude Code's place. tests/real has the real program."""

import os
import subprocess
import sys

import pytest

from tests.support import hooksim, write_files

pytestmark = [pytest.mark.needs("bwrap")] if sys.platform == "linux" else [pytest.mark.skip("verify is Linux's")]

SCENARIO = "project: none\nsession: {mode: print}\nsteps: [user: hi, claude: Hello.]\n"
VERSION = '#!/bin/sh\n[ "$1" = --version ] && exec echo "9.9.9 (Claude Code)"\n'


@pytest.fixture
def verify(tmp_path):
    def run(*args, files=None, scenario=SCENARIO, **variables):
        write_files(tmp_path, {"s.yaml": scenario, **(files or {})})
        env = os.environ | {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"} | variables
        return hooksim("verify", "s.yaml", *args, cwd=tmp_path, env=env)

    return run


def test_a_program_that_does_nothing_differs_and_both_versions_are_named(verify):
    done = verify(files={"bin/claude": VERSION + "printf 'No \\033[2J session' >&2"})
    assert done.returncode == 1
    assert "1 difference\n  The session\n    Claude Code  does not start it\n    hooksim      plays it" in done.stdout
    assert done.stdout.index("really runs the scenario's commands") < done.stdout.index("✗")
    assert "It said: No ␛[2J session" in done.stdout
    assert "Claude Code 9.9.9 against hooksim" in done.stdout


def test_the_program_gets_nothing_of_the_users_even_for_its_version(verify, home, tmp_path):
    write_files(home, {".claude.json": "private"})
    look = f'echo "[$MY_VARIABLE$(cat {home}/.claude.json 2>/dev/null)]" >&2; touch {tmp_path}/ran 2>/dev/null\n'
    for program, code in ((VERSION + look, 1), ("#!/bin/sh\n" + look, 2)):
        done = verify(files={"bin/claude": program}, MY_VARIABLE="private")
        assert done.returncode == code
        assert "said: []" in done.stdout + done.stderr
        assert not (tmp_path / "ran").exists()


def test_secrets_in_the_projects_files_are_masked(verify):
    files = {"bin/claude": VERSION + "cat .env >&2", "app/.env": "API_TOKEN=hunter2hunter2"}
    assert "API_TOKEN=[masked]" in verify("--project", "app", files=files).stdout
    assert "API_TOKEN=hunter2hunter2" in verify("--project", "app", "--no-mask").stdout


def test_a_wrapper_script_leads_to_its_program(verify, tmp_path):
    files = {"opt/versions/1": VERSION, "wrapper": f'#!/bin/sh\nexec "{tmp_path}/opt/versions/1" "$@"\n'}
    assert "Claude Code 9.9.9" in verify("--claude", "./wrapper", files=files).stdout


def test_npms_placeholder_leads_to_the_platforms_package(verify, tmp_path):
    scope = "lib/node_modules/@anthropic-ai"
    files = {
        f"{scope}/claude-code/bin/claude.exe": "#!/bin/sh\nexit 1",
        f"{scope}/claude-code-linux-x64/claude": VERSION,
    }
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/claude").symlink_to(f"../{scope}/claude-code/bin/claude.exe")
    assert "Claude Code 9.9.9" in verify(files=files).stdout


def test_a_session_that_hangs_is_ended(verify):
    done = verify("--timeout", "1", files={"bin/claude": VERSION + "sleep 600"})
    assert done.returncode == 2
    assert "had not finished after 1 s" in done.stdout


def test_a_scenario_that_cannot_be_played_is_not_called_agreement(verify):
    done = verify(scenario=SCENARIO.replace("claude: Hello.", "fallback: haiku"), files={"bin/claude": VERSION})
    assert done.returncode == 2
    assert "cannot be played by Claude Code\n  Line 3: " in done.stdout


def test_nothing_passes_where_there_was_no_session(verify):
    scenario = SCENARIO + "expect: {claude_not_told: a secret}\n"
    done = verify("--expectations-only", scenario=scenario, files={"bin/claude": VERSION})
    assert done.returncode == 1
    assert "? the session, on line 4" in done.stdout


@pytest.mark.needs("git")
def test_git_reads_borrowed_objects_in_the_sandbox_or_verify_says_that_it_cannot(verify, tmp_path):
    commit = "git -C lender -c user.name=a -c user.email=a@b commit -q --allow-empty -m Lent"
    subprocess.run(f"git init -q lender && {commit} && git clone -qs lender app", shell=True, cwd=tmp_path, check=True)
    done = verify("--project", "app", files={"bin/claude": VERSION + "git log --format=%s >&2; pwd >&2"})
    assert "It said: Lent" in done.stdout
    (tmp_path / "lender/.git/objects/pack").rmdir()  # it no longer looks like a store, so it is not let in
    done = verify("--project", "app")
    assert done.returncode == 2
    assert "git reads this repository in a run, but not in verify's sandbox" in done.stderr


@pytest.mark.parametrize(
    ("args", "files", "variables", "message"),
    [
        (["--claude", "missing"], {}, {}, "missing: this is not a program"),
        ([], {}, {"PATH": "/nowhere"}, "apt install bubblewrap"),
        ([], {"bin/claude": VERSION, "bin/bwrap": "#!/bin/sh\necho refused >&2; exit 1"}, {}, "user namespaces"),
        (["--settings", "bad.json"], {"bin/claude": VERSION, "bad.json": "{"}, {}, "bad.json: verify needs"),
        (["--save", "s.yaml"], {"bin/claude": VERSION}, {}, "this is the scenario, and would be replaced"),
        (["--save", "bin/claude"], {"bin/claude": VERSION}, {}, "and would be replaced"),
        (["s.yaml", "--save", "t.json"], {"bin/claude": VERSION}, {}, "takes one scenario"),
        (["--timeout", "nan"], {}, {}, "not a number of seconds"),
    ],
)
def test_bad_input_is_refused(verify, args, files, variables, message):
    done = verify(*args, files=files, **variables)
    assert done.returncode == 2
    assert message in done.stderr
