"""--live-model: asks the Messages API for a prompt or agent hook's verdict. Nothing else contacts a model."""

import asyncio
import os
from pathlib import Path
from typing import Any

import httpx2

from simulator.common import javascript, models
from simulator.common.errors import InputError
from simulator.common.javascript import Json
from simulator.common.wording import clip
from simulator.configuration.document import as_list, as_object, read_text
from simulator.handlers.prompt import ModelQuestion, ModelVerdict
from simulator.tools import files, search
from simulator.tools.catalog import TOOLS
from simulator.workspace.workspace import Workspace

MAX_TURNS = 50
MAX_TEXT = 100_000
PAUSES = (0.5, 1, 2)  # seconds before each retry, unless the API names its own
_PASSING = (429, 500, 502, 503, 504, 529)
_SYSTEM = (
    "You judge a hook of a coding session. The message states a rule or a condition, and the hook's input. "
    "Call the verdict tool: ok is true if the action may go ahead. If it may not, give the reason."
)


def _tool(name: str, description: str, required: str, **properties: str) -> Json:
    fields = {key: {"type": kind} for key, kind in properties.items()}
    schema = {"type": "object", "properties": fields, "required": [required]}
    return {"name": name, "description": description, "input_schema": schema}


_VERDICT = _tool("verdict", "Give the verdict.", "ok", ok="boolean", reason="string", impossible="boolean")
_READ_ONLY = [
    _tool("Read", "Read a file of the project.", "file_path", file_path="string", offset="number", limit="number"),
    _tool("Glob", "Find files by a glob pattern.", "pattern", pattern="string", path="string"),
    _tool("Grep", "Search files by a regex.", "pattern", pattern="string", path="string", output_mode="string"),
]


class LiveModel:
    def __init__(self, workspace: Workspace) -> None:
        # Only the user's own environment counts: a project must not be able to send the key elsewhere.
        if not os.environ.get("ANTHROPIC_API_KEY"):
            raise InputError("--live-model needs your key in ANTHROPIC_API_KEY")
        self._headers = {"x-api-key": os.environ["ANTHROPIC_API_KEY"].strip(), "anthropic-version": "2023-06-01"}
        self._url = (os.environ.get("ANTHROPIC_BASE_URL") or "https://api.anthropic.com").rstrip("/") + "/v1/messages"
        self._workspace = workspace

    async def __call__(self, question: ModelQuestion) -> ModelVerdict:
        messages: list[Json] = [{"role": "user", "content": self._conversation(question) + question.prompt}]
        # The newest models refuse a forced `tool_choice`, so one that answers in prose is reminded instead.
        request = {
            "model": models.resolve(question.model or "haiku").removesuffix("[1m]"),  # that is no part of an id
            "max_tokens": 8192,
            "system": _SYSTEM,
            "tools": [_VERDICT, *_READ_ONLY] if question.has_tools else [_VERDICT],
            "messages": messages,
        }
        try:
            async with httpx2.AsyncClient(headers=self._headers, timeout=None) as client:
                was_reminded = False
                for _ in range(MAX_TURNS if question.has_tools else 2):
                    response = await self._post(client, request)
                    if not response.is_success:
                        return ModelVerdict(failure=f"the API answered {response.status_code}: {response.text[:300]}")
                    content = as_list(as_object(response.json()).get("content"))
                    uses = [block for block in map(as_object, content) if block.get("type") == "tool_use"]
                    for given in (as_object(use.get("input")) for use in uses if use.get("name") == "verdict"):
                        if isinstance(given.get("ok"), bool):
                            return ModelVerdict(
                                given["ok"], str(given.get("reason", "")), given.get("impossible") is True
                            )
                    if not uses and (was_reminded or not content):
                        break
                    was_reminded |= not uses
                    results = [self._use(use, Path(question.payload["cwd"])) for use in uses if question.has_tools]
                    if uses and not results:
                        break
                    reply = results or "Give your answer by calling the verdict tool."
                    messages += [{"role": "assistant", "content": content}, {"role": "user", "content": reply}]
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            return ModelVerdict(failure=f"the model could not be asked ({type(error).__name__})")
        return ModelVerdict(failure="the model gave no verdict")

    async def _post(self, client: httpx2.AsyncClient, request: Json) -> httpx2.Response:
        """Tries again while the API is busy. The hook's own timeout bounds the wait."""
        response = await client.post(self._url, json=request)
        for pause in PAUSES:
            if response.status_code not in _PASSING:
                break
            named = response.headers.get("retry-after", "")
            await asyncio.sleep(int(named[:4]) if named.isdecimal() else pause)
            response = await client.post(self._url, json=request)
        return response

    def _conversation(self, question: ModelQuestion) -> str:
        """A stop is judged on what has been said and done."""
        if question.payload["hook_event_name"] not in ("Stop", "SubagentStop"):
            return ""
        path = Path(question.payload.get("agent_transcript_path") or question.payload["transcript_path"])
        lines = (read_text(path) or "").split("\n")[:-1] if self._workspace.holds(path) else []
        messages = (as_object(as_object(javascript.parse(line)).get("message")) for line in lines)
        said = "\n".join(f"{m.get('role')}: {javascript.as_text(m.get('content'))}" for m in messages if m)
        return f"<conversation>\n{said[-MAX_TEXT:]}\n</conversation>\n\n"

    def _use(self, use: Json, cwd: Path) -> Json:
        result: dict[str, Any] = {"type": "tool_result", "tool_use_id": use.get("id")}
        try:
            return result | {
                "content": clip(self._look(str(use.get("name")), as_object(use.get("input")), cwd), MAX_TEXT)
            }
        except files.Impossible as error:
            return result | {"content": str(error), "is_error": True}

    def _look(self, name: str, given: Json, cwd: Path) -> str:
        if name not in ("Read", "Glob", "Grep") or TOOLS[name].faults_in(given):
            raise files.Impossible("Only Read, Glob and Grep are offered, with the input that they describe.")
        path = Path(os.path.normpath(cwd / str(given.get("file_path", given.get("path", "")))))
        if not self._workspace.holds(path):
            raise files.Impossible("That is outside the project.")
        if name != "Read":
            find = search.glob if name == "Glob" else search.grep
            return TOOLS[name].text_of(find(given, path, cwd, self._workspace.holds))
        if (text := read_text(path)) is None:
            raise files.Impossible("File does not exist.")
        return TOOLS[name].text_of(files.read(text, given, str(path)))
