"""Plays either side inside the seal. Both get the same files and the same variables."""

import json
import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

from msgspec import Struct, convert, field
from msgspec.structs import replace

from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.configuration.places import managed_dir
from simulator.sandbox.programs import import_path, own_python
from simulator.sandbox.seal import sealed
from simulator.scenario.scenario import Scenario, bind
from simulator.session.options import Options
from simulator.trace.entries import Checked
from simulator.verify.hook_runs import SeenRun
from simulator.verify.in_place import InPlace
from simulator.verify.observation import Observation
from simulator.verify.program import Program
from simulator.verify.repository import has_working_git, lent_objects
from simulator.verify.simulated import HookOutput
from simulator.verify.tap import Tap
from simulator.workspace.workspace import Workspace

MODEL_PORT = 47613  # on the seal's own loopback
MODEL_URL = f"http://127.0.0.1:{MODEL_PORT}"
MODEL_KEY = "scripted-model-needs-no-key"
TIMEOUT = 300
VARIABLES = {
    "SHELL": "/bin/bash",
    "LANG": "C.UTF-8",
    "ANTHROPIC_BASE_URL": MODEL_URL,
    "ANTHROPIC_API_KEY": MODEL_KEY,
    "CLAUDE_CODE_AUTO_MODE_SERVER": "0",  # so that the scripted model can play the classifier
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "CLAUDE_CODE_GATEWAY_HINT_HEADERS": "1",  # each request then says what it is for
    "CLAUDE_CODE_MAX_RETRIES": "0",
    "DISABLE_AUTOUPDATER": "1",
    "ENABLE_TOOL_SEARCH": "false",
}


class Unplayable(Exception):
    """The real program cannot be made to play this scenario. The text says why."""


class Unfinished(Exception):
    """A session was started, and did not get to its end. The text says why."""


class VerifyJob(Struct):
    scenario: Scenario
    options: Options
    workspace: Workspace
    program: Program
    timeout: float = TIMEOUT
    keep_logs_in: Path | None = None
    tap_is_managed: bool = False  # for where settings switch all other hooks off
    keeps_trace: bool = False  # of Claude Code's side
    needs_git: bool = False  # it works outside the seal

    @property
    def managed_folder(self) -> Path:
        return self.workspace.state / "managed"

    @property
    def logs(self) -> Path:
        return self.workspace.state / "logs"

    def environment(self) -> dict[str, str]:
        own = {"PATH": self.program.path, "HOME": str(self.workspace.home), "MARKS": str(Tap(self.workspace).marks)}
        return VARIABLES | own


class Judged(Struct):
    """The scenario's expectations, as they fare on Claude Code's side."""

    checks: list[Checked] = []
    unknown: list[Checked] = []  # none of these has passed


class PlayedSession(Struct):
    seen: Observation
    # By a call's path: each file that it names or is scripted to write, if the file changed while it ran.
    changes: dict[str, dict[str, str | None]]
    last_words: str  # on its screen, or on stderr
    runs: list[SeenRun] = []
    judged: Judged = field(default_factory=Judged)
    trace: str = ""  # as JSON, unmasked


def play_real(job: VerifyJob) -> PlayedSession:
    try:
        result = _play(job, "real")
    finally:
        if job.keep_logs_in:
            _keep_logs(job.logs, job.keep_logs_in)
    return convert(result, PlayedSession)


def play_simulated(job: VerifyJob) -> tuple[Observation, HookOutput]:
    result = _play(job, "simulated")
    return Observation(**result["seen"]), convert(result["output"], HookOutput)


def _play(job: VerifyJob, side: Literal["real", "simulated"]) -> Json:
    workspace, options = job.workspace, job.options
    workspace.reset()
    for folder in (job.managed_folder, job.logs):
        folder.mkdir()
    readable = {*own_python(), *job.program.needs, *workspace.borrowed, *options.plugin_dirs, *options.settings}
    readable |= {*(file.parent for file in options.settings), workspace.source or workspace.root}
    start = f"import sys; sys.path[:] = {import_path()!r}; from {__package__}.inside import main; main()"
    argv = [sys.executable, "-I", "-B", "-X", "utf8", "-c", start]
    in_place = InPlace(workspace)
    # The copy hides the project's own objects, so they are shown in their second place.
    stores = {Path(place): Path(store) for store, place in workspace.object_stores.items() if os.path.isdir(store)}
    placed = {managed_dir({}): job.managed_folder, **stores}
    command = sealed(argv, workspace.base, readable | lent_objects(workspace), placed, in_place.mounts)
    job = replace(job, needs_git=has_working_git(workspace))
    if side == "real":
        job = replace(job, workspace=in_place, scenario=bind(job.scenario, str(in_place.root), str(workspace.root)))
    who = "Claude Code" if side == "real" else "the simulation"
    try:
        # Only JSON comes back, since whatever ran in there is not to be trusted.
        done = subprocess.run(
            command, env={}, input=pickle.dumps((side, job)), capture_output=True, timeout=job.timeout
        )
        result: Json = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise Unfinished(f"{who} had not finished after {job.timeout:g} s; --timeout gives it longer") from None
    except ValueError:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"exit {done.returncode}"
        raise Unfinished(f"the sandbox that ran {who} ended early: {said}") from None
    for kind in (InputError, Unplayable, Unfinished):
        if kind.__name__ in result:
            raise kind(*result[kind.__name__])
    trace = result.pop("trace", "")  # it keeps the paths that Claude Code saw
    return {**json.loads(in_place.with_true_paths(json.dumps(result, ensure_ascii=False))), "trace": trace}


def _keep_logs(logs: Path, folder: Path) -> None:
    """Plain files only: a link that was left there could name anything on this machine."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in logs.glob("*"):
        if file.is_file() and file.resolve() == file:
            shutil.copyfile(file, folder / file.name)
