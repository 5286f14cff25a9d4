"""`prompt` and `agent` hooks: a model is asked whether all is well. An agent may look at the project first."""

import re

from msgspec import Struct

from simulator.common import javascript
from simulator.common.events import Block, Event
from simulator.common.javascript import Json
from simulator.configuration.handlers import AgentHandler, PromptHandler
from simulator.handlers.answer import Answer, Invocation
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


def _question(handler: PromptHandler, invocation: Invocation) -> ModelQuestion:
    """The input takes the place of $ARGUMENTS, or else follows (prompt-hook-rejects-a-prompt-and-sees-the-input)."""
    prompt, uses = re.subn(r"(?<!\\)\$ARGUMENTS", "\0", handler.prompt)
    prompt = (prompt if uses else f"{prompt}\n\nARGUMENTS: \0").replace("\\$", "$").replace("\0", invocation.stdin)
    return ModelQuestion(invocation.hook, prompt, invocation.payload, handler.model, isinstance(handler, AgentHandler))


async def run(handler: PromptHandler, invocation: Invocation) -> Answer:
    question = _question(handler, invocation)
    verdict = await invocation.host.judge(question)
    if verdict.failure:
        return Answer(None, ending="failed", failure=verdict.failure, prompt=question.prompt)
    said = javascript.stringify({"ok": verdict.ok, "reason": verdict.reason})
    answer = Answer(None, said, prompt=question.prompt, assumed=verdict.assumed)
    if not verdict.ok:
        _refuse(handler, answer, verdict, invocation.event)
    return answer


def _refuse(handler: PromptHandler, answer: Answer, verdict: ModelVerdict, event: Event) -> None:
    if isinstance(handler, AgentHandler):  # agent-hook-denial-continues-the-turn
        answer.refusal, answer.refusal_text = verdict.reason, f"Agent hook condition was not met: {verdict.reason}"
        return
    is_a_stop = event.name in ("Stop", "SubagentStop")
    if is_a_stop and verdict.impossible:
        return
    answer.refusal, answer.refusal_text = verdict.reason, f"[{handler.prompt}]: {verdict.reason}"
    # prompt-hook-denial-ends-the-turn. Where a block ends the turn anyway, there is nothing to add.
    ends_anyway = event.block is Block.ENDS_TURN
    answer.refusal_halts = event.halts and not (is_a_stop or ends_anyway or handler.continue_on_block)
