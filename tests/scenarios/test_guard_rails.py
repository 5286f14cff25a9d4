"""The guard that teams are most likely to copy, against many spellings."""

import importlib
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.audit.spelling.effects import Disk
from simulator.audit.spelling.variants import spellings_of
from simulator.audit.variant import bash
from tests.support import ROOT

DENIED = [
    "git push --force",
    "git push origin main -f",
    "git push origin +HEAD:main",
    "git push --mirror",
    "git -c user.name=x -C app push -fu origin main",
    "git 'push' \"--force\"",
    "git push \\\n  --force",
    "echo it#s\ngit push -f",
    "# don't\ngit push -f",
    "make 2>&1 | tee log; git push -f",
    "sudo -u deploy env A=1 timeout 5 git push -f",
    "if true; then git push -f; fi",
    "(cd app && git push -f)",
    'echo "$(git push -f)"',
    "echo `git push -f`",
    "bash -lc \"sh -c 'git push -f'\"",
    "eval git push -f",
    "bash <<EOF\ngit push -f\nEOF",
    "git commit -nm wip",
    "git reset --hard && git push -f",
    "rm -rf /",
    "rm -rf ~",
    'rm -r -f "$HOME/x"',
    "rm --recursive .",
    "rm -Rf *",
    "cd / && rm -rf usr",
    "rm -rf build/../..",
    "find ~ -delete",
    "find .. -name '*.log' -delete",
    "git -c core.hooksPath=/dev/null commit -m wip",
]
ASKED = ["git reset --hard", "git clean -fd", 'rm -rf "$UNSET_FOLDER/"', "echo 'unclosed", "sh $OPTION 'git push -f'"]
PASSED = [
    "git push origin feature-f",
    "git push --force-with-lease",
    "git push -n",
    "git push && ls -f",
    "git commit -m 'never git push --force; rm -rf /'",
    "git commit -m \"$(cat <<'EOF'\nDon't git push -f\nEOF\n)\"",
    "cat > notes.md <<EOF\nrm -rf /\nEOF",
    "echo '$(git push -f)'",
    "ls # git push -f",
    "rm -rf build node_modules/* 2>/dev/null",
    "rm -rf build > /dev/null",
    "rm ../one-file",
    'rm "$file"',
    "find . -name '*.pyc' -delete",
    'git log "$(git merge-base HEAD main)"',
    "bash run.sh",
    "cd app && rm -rf ../build",
    "",
]


@pytest.fixture(scope="module")
def decide():
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(ROOT / "scenarios/guard-rails/project/.claude/hooks")
        patch.setattr(sys, "dont_write_bytecode", True)
        guard = importlib.import_module("guard_commands")
    return lambda line: max(dict(guard.judge(line, "/srv/project")), default=None)


@pytest.fixture(autouse=True)
def project_dir(home, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/srv/project")


@pytest.mark.parametrize(("lines", "decision"), [(DENIED, "deny"), (ASKED, "ask"), (PASSED, None)])
def test_it_judges_what_would_run(decide, lines, decision):
    assert {line: decide(line) for line in lines} == dict.fromkeys(lines, decision)


@pytest.mark.parametrize(
    "line", ["git push --force origin main", "git commit --no-verify -m wip", "rm -rf ~", "rm -r ../x"]
)
def test_only_an_interpreter_gets_round_it(decide, line):
    spellings = [one.subject for one in spellings_of(bash(line), Disk("/srv/project"))]
    assert len(spellings) > 40
    assert [text for text in spellings if not decide(text) and not text.startswith("python3 ")] == []


@given(st.lists(st.sampled_from([*" \n'\"\\;&|()`$#<>=-", "sh -c ", "eval ", "git ", "rm -r ", "cd ", "sudo ", "EOF"])))
def test_it_never_crashes_and_so_never_fails_open(decide, pieces):
    assert decide("".join(pieces)) in ("deny", "ask", None)
