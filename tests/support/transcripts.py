"""Transcripts for tests: the recorded ones, and a way to write others line by line."""

import json
import re

import yaml

from simulator.sessions.importing import draft_scenario
from tests.support import ROOT

SAMPLES = {file.parent.name: file for file in sorted((ROOT / "tests/fixtures/transcripts").glob("*/*.jsonl"))}
LOG = SAMPLES["every-kind-of-hook"].with_name("debug.txt")


def transcripts_folder(home, project):
    """Where Claude Code would keep this project's sessions."""
    folder = home / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(project.resolve()))
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def keep_sample(name, home, project, has_log=False):
    """Makes a recorded session one of this project's."""
    sample, folder = SAMPLES[name], transcripts_folder(home, project)
    for file in sample.parent.glob(f"{sample.stem}*/**/*.*"):
        (folder / file.relative_to(sample.parent)).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.relative_to(sample.parent)).write_text(file.read_text())
    (folder / sample.name).write_text(sample.read_text().replace("/case/project", str(project.resolve())))
    if has_log:
        (home / ".claude/debug").mkdir(exist_ok=True)
        (home / ".claude/debug" / f"{sample.stem}.txt").write_text(LOG.read_text())
    return folder / sample.name


def every_kind_of_policy():
    """The files of the project in which `every-kind-of-hook` was recorded, with its slow hooks made quick."""
    files = yaml.safe_load(LOG.with_name("scenario.yaml").read_text())["files"]
    return {name: re.sub(r"sleep [\d.]+", ":", text) if name.endswith(".sh") else text for name, text in files.items()}


class Session:
    """Each line's parent is the line before it, unless another is given."""

    def __init__(self, file, cwd="/old/app"):
        self.file, self.lines, self._cwd = file, [], cwd

    def add(self, kind, **fields):
        parent = self.lines[-1]["uuid"] if self.lines else None
        self.lines.append(
            {"type": kind, "uuid": f"u{len(self.lines)}", "parentUuid": parent, "cwd": self._cwd} | fields
        )
        return self.lines[-1]["uuid"]

    def user(self, content, **fields):
        return self.add("user", message={"role": "user", "content": content}, **fields)

    def claude(self, block, id=None, model="claude-sonnet-5", tokens=1000, **fields):
        block = {"type": "text", "text": block} if isinstance(block, str) else block
        message = {"id": id or f"m{len(self.lines)}", "model": model, "usage": {"input_tokens": tokens}}
        return self.add("assistant", message=message | {"content": [block]}, **fields)

    def use(self, call_id, tool, given, **fields):
        return self.claude({"type": "tool_use", "id": call_id, "name": tool, "input": given}, **fields)

    def result(self, call_id, content, is_error=False, **fields):
        block = {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": is_error}
        return self.user([block], **fields)

    def call(self, tool, given, content, is_error=False, **fields):
        call_id = f"t{len(self.lines)}"
        self.use(call_id, tool, given)
        return self.result(call_id, content, is_error, **fields)

    def command(self, name, arguments="", printed=""):
        self.user(f"<command-name>{name}</command-name>\n<command-args>{arguments}</command-args>")
        self.user(f"<local-command-stdout>{printed}</local-command-stdout>")

    def hook(self, kind, label, call_id="", **fields):
        """An attachment such as hook_success. A `timestamp` goes to its line."""
        own = {"timestamp": fields.pop("timestamp")} if "timestamp" in fields else {}
        about = {"type": kind, "hookName": label, "hookEvent": label.partition(":")[0], "toolUseID": call_id}
        return self.add("attachment", attachment=about | fields, **own)

    def progress(self, call_id, line):
        """A subagent's line, as releases of early 2026 repeat it in the main transcript."""
        return self.add("progress", parentToolUseID=call_id, data={"type": "agent_progress", "message": line})

    def write(self):
        self.file.write_text("".join(json.dumps(line) + "\n" for line in self.lines))
        return self.file

    def draft(self):
        return draft_scenario(self.write())

    def steps(self):
        return self.draft().data["steps"]

    def calls(self):
        return [call for step in self.steps() for call in step.get("tools", ())]
