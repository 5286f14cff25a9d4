"""`prompt` hooks: a model is asked whether all is well."""

import re
from typing import ClassVar

from msgspec import Struct

from simulator import javascript
from simulator.events import Block, Event
from simulator.handlers.handler import Answer, Handler, Invocation
from simulator.javascript import Json
from simulator.trace.hooks import Hook


class ModelQuestion(Struct):
    hook: Hook
    prompt: str  # expanded
    payload: Json
    model: str | None
    has_tools: bool


class ModelVerdict(Struct):
    ok: bool = True
    reason: str = ""
    impossible: bool = False
    assumed: bool = False
    failure: str = ""  # why a live model gave none


class PromptHandler(Handler):
    title = "Prompt hook"
    asks_a_model = True
    default_timeout = 30
    has_tools: ClassVar[bool] = False

    prompt: str
    model: str | None = None
    continue_on_block: bool = False

    @classmethod
    def describe(cls, spec: Json) -> str:
        return javascript.as_text(spec.get("prompt", ""))

    @property
    def identity(self) -> str:
        return self.prompt

    def question(self, invocation: Invocation) -> ModelQuestion:
        """prompt-hook-rejects-a-prompt-and-sees-the-input"""
        prompt, uses = re.subn(r"(?<!\\)\$ARGUMENTS", "\0", self.prompt)
        prompt = (prompt if uses else f"{prompt}\n\nARGUMENTS: \0").replace("\\$", "$").replace("\0", invocation.stdin)
        return ModelQuestion(invocation.hook, prompt, invocation.payload, self.model, self.has_tools)

    async def run(self, invocation: Invocation) -> Answer:
        question = self.question(invocation)
        verdict = await invocation.host.judge(question)
        if verdict.failure:
            return Answer(None, ending="failed", failure=verdict.failure, prompt=question.prompt)
        said = javascript.stringify({"ok": verdict.ok, "reason": verdict.reason})
        answer = Answer(None, said, prompt=question.prompt, assumed=verdict.assumed)
        if not verdict.ok:
            self._refuse(answer, verdict, invocation.event)
        return answer

    def _refuse(self, answer: Answer, verdict: ModelVerdict, event: Event) -> None:
        is_a_stop = event.name in ("Stop", "SubagentStop")
        if is_a_stop and verdict.impossible:
            return
        answer.refusal, answer.refusal_text = verdict.reason, f"[{self.prompt}]: {verdict.reason}"
        # prompt-hook-denial-ends-the-turn. Where a block ends the turn anyway, there is nothing to add.
        ends_anyway = event.block is Block.ENDS_TURN
        answer.refusal_halts = event.halts and not (is_a_stop or ends_anyway or self.continue_on_block)
