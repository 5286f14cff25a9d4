import os
import subprocess
from pathlib import Path

import pytest

from tests.support import HOOKSIM, hooksim, write_files

ASK_BASH = """
eval "$(hooksim completion bash)"
COMP_LINE=$1 COMP_POINT=${#1} COMP_TYPE=9
$(complete -p hooksim | sed 's/.*-F \\([^ ]*\\).*/\\1/') hooksim 2>/dev/null
printf '%s\\n' "${COMPREPLY[@]}"
"""


def in_shell(*command, cwd):
    env = os.environ | {"PATH": f"{Path(HOOKSIM).parent}{os.pathsep}{os.environ['PATH']}"}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=True).stdout.split()


@pytest.mark.needs("bash")
@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("hooksim com", {"compare", "completion", "compaction"}),
        ("hooksim run pu", {"pushes", "push.yaml"}),
        ("hooksim run ver", set()),
        ("hooksim run tour --is", {"--isolate"}),
        ("hooksim tour --pres", {"--present"}),
        ("hooksim fire PostToolU", {"PostToolUse", "PostToolUseFailure"}),
        ("hooksim check --format g", {"github"}),
        ("hooksim init --from gu", {"guard-rails"}),
    ],
)
def test_bash_completes_commands_options_and_names(line, offered, tmp_path):
    write_files(tmp_path, {".claude/scenarios/pushes.yaml": "steps: []", "push.yaml": "steps: []"})
    assert set(in_shell("bash", "-c", ASK_BASH, "bash", line, cwd=tmp_path)) == offered


@pytest.mark.needs("zsh")
def test_zsh_takes_the_script(tmp_path):
    script = 'autoload -U compinit; compinit -u -D; eval "$(hooksim completion zsh)"; echo $_comps[hooksim]'
    assert "argcomplete" in in_shell("zsh", "-fc", script, cwd=tmp_path)[0]


@pytest.mark.needs("fish")
def test_fish_completes(tmp_path):
    script = "hooksim completion fish | source; complete -C 'hooksim fire SessionE'"
    assert in_shell("fish", "--no-config", "-c", script, cwd=tmp_path)[0] == "SessionEnd"


def test_an_unknown_shell_is_refused(tmp_path):
    done = hooksim("completion", "cmd", cwd=tmp_path)
    assert done.returncode == 2
    assert "fish" in done.stderr
