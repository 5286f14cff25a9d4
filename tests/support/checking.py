"""Writes a small policy into a folder, and checks it as `hooksim check` does."""

import asyncio
import json

from simulator.check.checkup import Checkup
from simulator.check.probe import probe
from simulator.session.options import Options
from simulator.workspace.workspace import Workspace
from tests.support import on, write_files

SETTINGS = ".claude/settings.json"
RUN = '"$CLAUDE_PROJECT_DIR"/.claude/hook'
# A guard that needs no jq, and so is quick.
GUARD = 'case $(cat) in *"rm -rf"*) echo "Blocked: no rm -rf" >&2; exit 2 ;; esac'


def policy(event, script=None, matcher=None, command=RUN, more=None, **fields):
    """The files of a project with one hook. A script without a #! line is for sh."""
    files = {SETTINGS: {"hooks": on(event, command, matcher=matcher, **fields)} | (more or {})}
    if script is not None:
        files[".claude/hook"] = script if script.lstrip().startswith("#!") else f"#!/bin/sh\n{script}\n"
    return files


def printing(answer, when="*"):
    return f"case $(cat) in {when}) printf '%s\\n' '{json.dumps(answer)}' ;; esac"


def specific(event, **fields):
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}


def probed(project, plugins=(), **more):
    options = Options(project=project, plugin_dirs=plugins)
    with Workspace.create(project) as workspace:
        return asyncio.run(probe(Checkup(options).project.policy, options, workspace, **more))


def checked(project, files, with_probe=True):
    write_files(project, files)
    return Checkup(Options(project=project)).findings(probed(project).traces if with_probe else ())
