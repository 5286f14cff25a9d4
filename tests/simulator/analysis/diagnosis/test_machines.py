"""What breaks on a teammate's machine, and what is found by following a script into its helpers."""

import pytest

from simulator.analysis.diagnosis.programs import programs_of
from simulator.check.checkup import Checkup
from simulator.session.options import Options
from tests.support import write_files
from tests.support.checking import checked, policy

TTY = "printf '\\a' > /dev/tty"
SOURCE = '. "$(dirname "$0")/lib.sh"'


def bash(text, event="Stop"):
    return policy(event, f"#!/bin/bash\n{text}\n")


def found(project, files):
    return [finding.name for finding in checked(project, files, with_probe=False)]


@pytest.mark.parametrize(
    ("expected", "text"),
    [
        *(("not-on-every-system", text) for text in ("sed -i s/a/b/ f", "sed -i '' s/a/b/ f", "x=$(date -d now)")),
        *(
            ("not-on-every-system", text)
            for text in ("stat -c %Y f", "env A=1 flock f ls", "osascript -e beep", "pgrep a")
        ),
        *(("needs-bash-4", text) for text in ("declare -A seen", 'echo "${name,,}"', "mapfile -t all < f", "ls &>> f")),
        ("hook-starts-claude", "echo Sum it up | nohup claude --print &"),
    ],
)
def test_it_is_named(tmp_path, expected, text):
    assert found(tmp_path, bash(text)) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        *(
            "sed -i.bak s/a/b/ f",
            "grep -E -- -P f",
            "echo 'use timeout 5 or grep -P'",
            "timeout=5",
            "tac() { :; }; tac",
        ),
        *("command -v timeout && timeout 5 ls", "stat -c %Y f || stat -f %m f", "[ $(uname) = Darwin ] && say done"),
        *("echo '${name,,}'", "declare -a all", "cat <<EOF\ntimeout 5 ls\nEOF", "case $1 in say|timeout) ;; esac"),
        *('[ -n "$INNER" ] && exit 0\nINNER=1 claude -p Hi', "claude --bare -p Hi", "claude --version"),
    ],
)
def test_a_lookalike_is_clean(tmp_path, text):
    assert found(tmp_path, bash(text)) == []


@pytest.mark.parametrize(
    ("files", "helper"),
    [
        (
            bash(f"{SOURCE}\nring") | {".claude/lib.sh": f"ring() {{\n  inner\n}}\ninner() {{\n  {TTY}\n}}\n"},
            "lib.sh:5",
        ),
        (
            bash('cat | bash "$CLAUDE_PROJECT_DIR/tools/a.sh"') | {"tools/a.sh": "$DIR/b.sh", "tools/b.sh": TTY},
            "b.sh:1",
        ),
        (
            policy("Stop", "#!/usr/bin/env python3\nfrom lib.bell import ring\nring()")
            | {".claude/lib/bell.py": "def ring():\n    open('/dev/tty', 'w')\n"},
            "bell.py:2",
        ),
        (policy("Stop", "#!/usr/bin/env node\nrequire('./b')") | {".claude/b.js": "fs.openSync('/dev/tty')"}, "b.js:1"),
    ],
)
@pytest.mark.needs("node")
def test_a_mistake_in_a_helper_is_found_there(tmp_path, files, helper):
    (finding,) = checked(tmp_path, files, with_probe=False)
    assert finding.name == "no-terminal" and str(finding.location).endswith(helper)


@pytest.mark.parametrize(
    "files",
    [
        bash(SOURCE) | {".claude/lib.sh": f"unused() {{\n  {TTY}\n}}\n[[ -f a ]]\n{SOURCE}"},
        bash("echo Run lib.sh; ls .claude/lib.sh") | {".claude/lib.sh": TTY},
        bash(". ../../outside.sh") | {"../outside.sh": TTY},
    ],
)
def test_what_a_hook_does_not_use_is_not_held_against_it(tmp_path, files):
    assert found(tmp_path / "project", files) == []


def test_the_programs_of_a_hook_are_listed_with_its_helpers(tmp_path):
    files = bash(f"{SOURCE}\nmine | grep a | xargs -0 no-such-tool\n(cd a && python3 b.py)")
    files |= {".claude/lib.sh": "mine() {\n  git status\n}\nunused() {\n  docker ps\n}\n"}
    (needs,) = Checkup(Options(project=write_files(tmp_path, files))).needs()
    assert (needs.programs, needs.missing) == (("bash", "git", "no-such-tool", "python3"), ("no-such-tool",))


def test_the_programs_of_the_projects_packages_are_listed(tmp_path):
    script = 'npx --yes no-linter a\npnpm exec checker\n"$X/node_modules/.bin/no-formatter" a\nuv run a.py\necho npx b'
    (needs,) = Checkup(Options(project=write_files(tmp_path, bash(script) | {"node_modules/.bin/checker": ""}))).needs()
    assert needs.programs == ("bash", "npx", "pnpm", "uv", "checker", "no-formatter", "no-linter")
    assert {"no-formatter", "no-linter"} <= set(needs.missing) and "checker" not in needs.missing


@pytest.mark.parametrize(
    "call",
    [
        'subprocess.run(\n    ["frobfmt", "-l", path], check=False\n)',
        'subprocess.run(\n    [\n        "frobfmt",\n        path,\n    ],\n)',
        'words = ["frobfmt", path]\nsubprocess.run(words, check=False)',
        'def start(words, seconds):\n    subprocess.run(words, timeout=seconds)\nstart(["frobfmt", path], 5)',
    ],
)
def test_a_program_is_found_however_its_call_is_laid_out(tmp_path, call):
    files = policy("PostToolUse", f"#!/usr/bin/env python3\nimport subprocess\npath = 'a'\n{call}\n")
    (hook,) = Checkup(Options(project=write_files(tmp_path, files))).hooks
    assert programs_of(hook) == ["frobfmt", "python3"]


def test_a_program_is_found_on_a_later_line_of_an_inline_script(tmp_path):
    files = policy("Stop", command="node", args=["-e", "const c = require('child_process')\nc.execSync('frobfmt -l')"])
    (hook,) = Checkup(Options(project=write_files(tmp_path, files))).hooks
    assert programs_of(hook) == ["frobfmt", "node"]


def test_a_variable_among_the_words_is_not_taken_for_a_program(tmp_path):
    files = policy("Stop", '#!/usr/bin/env python3\nimport subprocess\nsubprocess.run(["uv", "run", str(script)])\n')
    (needs,) = Checkup(Options(project=write_files(tmp_path, files))).needs()
    assert needs.programs == ("python3", "uv")
