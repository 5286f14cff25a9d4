"""The process inside the seal: it reads a job from stdin, plays one side, and prints what was seen."""

import asyncio
import json
import os
import pickle
import sys

from msgspec import to_builtins
from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.configuration.document import as_object, read_object
from simulator.session.player import play
from simulator.verify import simulated
from simulator.verify.real.session import play_session
from simulator.verify.repository import require_working_git
from simulator.verify.sides import MODEL_URL, Unfinished, Unplayable, VerifyJob
from simulator.verify.tap import Tap
from simulator.workspace.project import find_checkout


def main() -> None:
    side, job = pickle.load(sys.stdin.buffer)
    os.environ.clear()
    os.environ.update(job.environment())
    try:
        if job.needs_git:
            require_working_git(job.workspace)
            if side == "real":  # a linked worktree's repository must know where the copy now lies
                job.workspace.git("worktree", "repair", cwd=find_checkout(job.workspace.root))
        tap = _install_tap(job)
        result = to_builtins(play_session(job, tap)) if side == "real" else _simulate(job, tap)
    except (InputError, Unplayable, Unfinished) as error:
        result = {type(error).__name__: error.args}
    print(json.dumps(result, default=str))


def _install_tap(job: VerifyJob) -> Tap:
    tap = Tap(job.workspace)
    # Claude Code takes one --settings file, so the user's shares it with the tap.
    settings = read_object(job.options.settings[0]) if job.options.settings else {}
    # Or a project's own `env` could lead Claude Code away from the scripted model.
    settings["env"] = as_object(settings.get("env")) | {"ANTHROPIC_BASE_URL": MODEL_URL}
    if job.tap_is_managed:
        tap.install(job.managed_folder / "managed-settings.d/tap.json")
        job.scenario.managed = job.scenario.managed or {}
    file = tap.folder / "settings.json"
    job.workspace.write(file, json.dumps(settings))
    job.options = replace(job.options, settings=(file if job.tap_is_managed else tap.install(file, settings),))
    return tap


def _simulate(job: VerifyJob, tap: Tap) -> Json:
    trace = asyncio.run(play(job.scenario, job.options, job.workspace))
    seen, output = simulated.observe(job.scenario, trace, tap), simulated.hook_output(job.scenario, trace, tap)
    return {"seen": to_builtins(seen), "output": to_builtins(output)}
