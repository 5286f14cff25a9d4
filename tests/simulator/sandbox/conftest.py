import json
import subprocess
import sys

import pytest

from tests.support import HOOKSIM, ROOT, on, write_files

WITHHOLD = [sys.executable, str(ROOT / "tests/support/withhold.py")]
# What goes before hooksim, for the system to offer each means and no better one.
SYSTEMS = {
    "namespaces": [],
    "unprivileged": ["unshare", "--user", "--map-user=1000", "--map-group=1000"],
    "landlock": [*WITHHOLD, "namespaces"],
    "stand-ins": [*WITHHOLD, "namespaces,landlock"],
    "bare": [*WITHHOLD, "namespaces,landlock,seccomp"],
}


class System:
    """Runs the installed command on a project in the home."""

    def __init__(self, name, project):
        self.name, self.project = name, project
        self.means = {"unprivileged": "namespaces", "bare": "stand-ins"}.get(name, name)

    def hooksim(self, *args, before=(), **more):
        command = [*before, *SYSTEMS[self.name], HOOKSIM, *map(str, args)]
        return subprocess.run(command, cwd=self.project, capture_output=True, text=True, timeout=300, **more)

    def play(self, hooks, *flags, scenario=None, **more):
        steps = [{"user": "go"}, {"tools": [{"Bash": "ls"}]}]
        write_files(self.project, {".claude/settings.json": {"hooks": hooks}, "s.json": scenario or {"steps": steps}})
        done = self.hooksim("run", "s.json", "--json", "--no-mask", *flags, **more)
        assert done.stdout, done.stderr
        trace = json.loads(done.stdout)
        assert "--uncontained" in flags or trace["containment"]["means"] == self.means
        return trace

    def runs(self, *commands, flags=(), **more):
        """One after another, in one session."""
        events = ("SessionStart", "UserPromptSubmit", "PreToolUse", "PostToolUse")
        hooks = {event: on(event, command)[event] for event, command in zip(events, commands, strict=False)}
        return [run for entry in self.play(hooks, *flags, **more)["entries"] for run in entry.get("runs", ())]

    def output(self, *commands, **more):
        runs = self.runs(*commands, **more)
        assert [run["exit_code"] for run in runs] == [0] * len(commands), runs
        return "".join(run["stdout"] for run in runs).split()

    def guard(self, command, *flags):
        return self.runs(":", ":", command, flags=flags)[2]


def pytest_generate_tests(metafunc):
    if "system" in metafunc.fixturenames:
        chosen = metafunc.definition.get_closest_marker("systems")
        names = chosen.args if chosen else ("namespaces", "unprivileged", "landlock", "stand-ins")
        metafunc.parametrize("system", names, indirect=True)


@pytest.fixture
def system(request, home):
    if sys.platform != "linux":
        pytest.skip("these are Linux's means")
    (home / "my prøject/.claude").mkdir(parents=True)
    return System(request.param, home / "my prøject")
