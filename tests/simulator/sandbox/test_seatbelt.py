"""What can be shown without macOS: the command and the stand-ins, with a mock that enforces nothing."""

import os
import subprocess

from simulator.sandbox import seatbelt
from simulator.sandbox.policy import Policy

MOCK = '#!/bin/sh\nshift 2; while [ "$1" = -D ]; do shift 2; done; exec "$@"'


def test_hooks_are_led_to_the_stand_in_home(home, tmp_path, monkeypatch):
    setup = "mkdir .claude .ssh bin; echo 1 > .claude/log; echo tool > bin/tool"
    subprocess.run(setup, shell=True, cwd=home, check=True)
    program = tmp_path / "sandbox-exec"
    program.write_text(MOCK)
    program.chmod(0o755)
    monkeypatch.setattr(seatbelt, "PROGRAM", str(program))
    backend = seatbelt.Seatbelt(
        Policy(tmp_path / "workspace", tmp_path, home, home / ".claude", frozenset(), frozenset([home / ".ssh"]), {})
    )

    argv = backend.wrap(["sh", "-c", "cd; echo 2 >> .claude/log; cat .claude/log bin/tool; ls -A; exit 2"], tmp_path)
    hook = subprocess.run(argv, env=os.environ | backend.variables, capture_output=True, text=True)

    assert (hook.returncode, sorted(hook.stdout.split())) == (2, [".claude", "1", "2", "bin", "tool"])
    assert (home / ".claude/log").read_text() == "1\n"
    assert f"HIDDEN_0={home}/.ssh" in argv
    assert not backend.tested
