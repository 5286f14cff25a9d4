"""The JSONL file that `transcript_path` names, which real hooks read."""

import os
import re
import time
from pathlib import Path
from typing import Any

from simulator.common import javascript, version
from simulator.common.javascript import Json
from simulator.trace.entries import Context
from simulator.workspace.disk import explaining_full_disk


def new_id() -> str:
    """A version 4 UUID, without the cost of importing uuid."""
    digits = os.urandom(16).hex()
    return f"{digits[:8]}-{digits[8:12]}-4{digits[13:16]}-a{digits[17:20]}-{digits[20:]}"


def new_agent_id() -> str:
    return f"a{os.urandom(8).hex()}"


def folder_name(project: Path) -> str:
    return re.sub(r"[^A-Za-z0-9]", "-", str(project))[-200:]


class Transcript:
    """The file is not there until it has a line (transcript-lacks-the-prompt-being-submitted)."""

    def __init__(self, path: Path, common: Json) -> None:
        self.path, self.name = path, str(path)
        self.common = common | {"userType": "external", "version": version.CLAUDE_CODE}
        self._parent: str | None = None
        self._early: list[str] = []
        self._has_message = False

    def of_subagent(self, agent_id: str) -> "Transcript":
        path = self.path.with_suffix("") / "subagents" / f"agent-{agent_id}.jsonl"
        return Transcript(path, self.common | {"isSidechain": True, "agentId": agent_id})

    def user(self, content: str | list[Json], **fields: Any) -> None:
        self._add("user", message={"role": "user", "content": content}, **fields)

    def assistant(self, blocks: list[Json], model: str, tokens: int, **fields: Any) -> None:
        """A line for each block; the lines of one reply share an id."""
        usage = {"input_tokens": tokens, "cache_creation_input_tokens": 0, "cache_read_input_tokens": 0}
        message = {"id": f"msg_{os.urandom(12).hex()}", "type": "message", "role": "assistant", "model": model}
        stop_reason = "tool_use" if blocks and blocks[-1]["type"] == "tool_use" else "end_turn"
        rest = {"usage": usage | {"output_tokens": 10}, "stop_reason": stop_reason}
        for block in blocks:
            self._add("assistant", message={**message, "content": [block], **rest}, **fields)

    def context(self, entry: Context) -> None:
        if entry.form == "prompt":
            self.user(entry.text, promptId=self.common.get("promptId"))
        elif entry.form == "summary":
            self.user(entry.text, isCompactSummary=True, isVisibleInTranscriptOnly=True)
        elif entry.form == "command":
            self.user(entry.text, rowSource="local")
        elif words := entry.words:
            kind, text = words.kind.replace(" ", "_"), words.content
            names = {
                "hookName": words.label,
                "hookEvent": words.label.partition(":")[0],
                "toolUseID": entry.call_id or new_id(),
            }
            content = [text] if kind == "additional_context" else text
            rendered = [{"content": f"<system-reminder>\n{entry.text}\n</system-reminder>"}]
            self._add("attachment", attachment={"type": f"hook_{kind}", "content": content, **names}, rendered=rendered)
        elif entry.form != "instructions":
            self.user(entry.text, isMeta=True)

    def system(self, subtype: str, content: str, **fields: Any) -> None:
        self._add("system", subtype=subtype, content=content, isMeta=False, **fields)

    def _add(self, kind: str, **fields: Any) -> None:
        now, own = time.time(), new_id()
        stamp = f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(now))}.{int(now % 1 * 1000):03}Z"
        line = {"parentUuid": self._parent, "type": kind, **fields, "uuid": own, "timestamp": stamp, **self.common}
        self._parent = own
        self._early.append(javascript.stringify(line) + "\n")
        self._has_message |= kind != "attachment"
        if self._has_message:
            with explaining_full_disk():
                self._append("".join(self._early).encode(errors="replace"))
            self._early.clear()

    def _append(self, data: bytes) -> None:
        # A hook may have put a link or a pipe in the file's place, which must not lead out of the workspace, or hang.
        flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT | os.O_NOFOLLOW | os.O_NONBLOCK
        try:
            descriptor = os.open(self.name, flags, 0o600)
        except FileNotFoundError:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            descriptor = os.open(self.name, flags, 0o600)
        try:
            while data:
                data = data[os.write(descriptor, data) :]
        finally:
            os.close(descriptor)
