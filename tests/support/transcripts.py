"""Transcripts for tests: the recorded ones, and a way to write others line by line."""

import json

from simulator.sessions.importing import draft_scenario
from tests.support import ROOT

SAMPLES = {file.parent.name: file for file in sorted((ROOT / "tests/fixtures/transcripts").glob("*/*.jsonl"))}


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

    def write(self):
        self.file.write_text("".join(json.dumps(line) + "\n" for line in self.lines))
        return self.file

    def draft(self):
        return draft_scenario(self.write())

    def steps(self):
        return self.draft().data["steps"]

    def calls(self):
        return [call for step in self.steps() for call in step.get("tools", ())]
