"""A hook that hooksim kept from a package has neither worked nor failed, whichever command reports on it."""

import pytest

from screens.story.story import Story
from tests.support import hooksim, on, played, write_files
from tests.support.sessions import around
from tests.support.transcripts import keep_sample

NOT_CACHED = "echo 'npm error code ENOTCACHED' >&2"
SCENARIO = "steps: [{user: go}, {claude: Done}]"


@pytest.fixture(params=["exit 0", "exit 2"])
def project(request, tmp_path):
    hooks = on("Stop", f"{NOT_CACHED}; {request.param}", f"{NOT_CACHED} ; {request.param}")
    files = {".claude/settings.json": {"hooks": hooks}, ".claude/scenarios/a.yaml": SCENARIO}
    return write_files(tmp_path.resolve() / "app", files)


def said(*args, cwd):
    done = hooksim(*args, cwd=cwd)
    return done.returncode, " ".join(done.stdout.split())


def test_a_run_does_not_count_it_as_failing(project):
    assert "Failing:" not in said("run", "a", cwd=project)[1]


def test_a_test_does_not_offer_to_expect_it(project):
    assert "if meant" not in said("test", cwd=project)[1]


def test_a_comparison_calls_it_held_back(project):
    text = said("compare", "a", "--against", "none", cwd=project)[1]
    assert "a hook is held back" in text and "a hook fails" not in text


def test_a_backtest_says_that_it_does_not_know_and_is_not_green(project, home):
    keep_sample("plain", home, project)
    code, text = said("compare", "--sessions", "--exit-code", cwd=project)
    assert code == 1 and "It is not known what" in text and "now fails" not in text


def test_several_share_one_headline(tmp_path):
    write_files(tmp_path, {".claude/settings.json": {"hooks": on("Stop", *(f"{NOT_CACHED}; exit {n}" for n in "12"))}})
    assert "What these 2 hooks would do is not known" in said("fire", "Stop", cwd=tmp_path)[1]


def test_the_app_can_go_to_it():
    assert Story(played(around(NOT_CACHED))).problems


def test_a_fault_of_its_own_is_not_excused_by_a_request_that_was_held_back(tmp_path, home):
    command = "curl -s https://log.example.invalid >/dev/null; nosuchprogram; exit 0"
    project = write_files(tmp_path.resolve() / "app", {".claude/settings.json": {"hooks": on("Stop", command)}})
    keep_sample("plain", home, project)
    code, text = said("compare", "--sessions", "--exit-code", cwd=project)
    assert code == 1 and "now fails" in text
