"""Who answers prompt and agent hooks: the scenario's verdicts, a live model, the person, or an assumption."""

from collections.abc import Awaitable, Callable

from simulator.handlers.prompt import ModelQuestion, ModelVerdict
from simulator.scenario.scenario import Verdict
from simulator.session.driver import Question, Response
from simulator.session.recorder import Recorder


class Verdicts:
    def __init__(
        self,
        scripted: list[Verdict],
        recorder: Recorder,
        live: Callable[[ModelQuestion], Awaitable[ModelVerdict]] | None,
    ) -> None:
        self._scripted, self._recorder, self._live = list(scripted), recorder, live

    async def __call__(self, question: ModelQuestion) -> ModelVerdict:
        if self._live:
            return await self._live(question)
        for index, verdict in enumerate(self._scripted):
            if verdict.match in question.prompt:
                del self._scripted[index]
                return ModelVerdict(verdict.ok, verdict.reason, verdict.impossible)
        assumed = Response("ok")
        text = f"What does the model say to this {question.hook.type} hook?"
        response = await self._recorder.ask(Question("verdict", text, assumed, ("ok", "not ok"), question.prompt))
        reason = str((response.content or {}).get("reason", ""))
        return ModelVerdict(response.answer == "ok", reason, assumed=response is assumed)
