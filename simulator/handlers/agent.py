"""`agent` hooks: like a prompt hook, but the model may look at the project first."""

from simulator.events import Event
from simulator.handlers.handler import Answer
from simulator.handlers.prompt import ModelVerdict, PromptHandler


class AgentHandler(PromptHandler):
    title = "Agent hook"
    default_timeout = 60
    has_tools = True

    def _refuse(self, answer: Answer, verdict: ModelVerdict, event: Event) -> None:
        """agent-hook-denial-continues-the-turn"""
        answer.refusal, answer.refusal_text = verdict.reason, f"Agent hook condition was not met: {verdict.reason}"
