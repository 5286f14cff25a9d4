"""/model, and the switches that Claude Code makes by itself."""

from simulator.common import models
from simulator.common.javascript import Json
from simulator.hooks.outcome import Outcome
from simulator.scenario.steps import Step
from simulator.session.driver import Question, Response
from simulator.session.state import Session


def cache_is_warm(session: Session) -> bool:
    since, lifetime = session.conversation.last_reply_at, models.CACHE_SECONDS[session.host.cache_ttl]
    return not session.main.window.cache_is_stale and since is not None and session.clock - since < lifetime


async def request_switch(session: Session, setting: str, step: Step) -> None:
    planning = session.process.mode == "plan"
    target, requested = session.host.resolve_model(setting, planning), None if setting == "default" else setting
    # model-haiku-is-checked-twice: the model of plan mode, or of the other modes, is checked too.
    others = (
        session.host.resolve_model(session.process.model_setting, not planning),
        session.host.resolve_model(setting, not planning),
    )
    pairs = [pair for pair in dict.fromkeys([(session.process.model, target), others]) if pair[0] != pair[1]]
    title, lines, outcomes = models.describe(target).title, [], []
    for old, new in pairs:
        outcome = await session.fire("PreModelSwitch", _fields(session, old, new, requested, "command"))
        outcomes.append(outcome)
        lines += _printed(outcome)
        has_nobody_to_ask = outcome.decision == "ask" and not session.interactive
        if outcome.blocked or has_nobody_to_ask:  # model-switch-is-refused-four-ways
            refusal = f"Model switch to {title} was blocked by a PreModelSwitch hook: {outcome.reason.strip()}"
            session.print_command("\n".join([refusal, *lines]), failed=True)
            return
    if pairs and session.interactive and not await _is_confirmed(session, title, outcomes, step):
        session.print_command("\n".join([f"Kept model as {models.describe(session.process.model).title}", *lines]))
        return
    session.process.model_setting = setting
    session.print_command("\n".join([f"Set model to {title}", *dict.fromkeys(lines)]))
    if target != session.process.model:
        await switched(session, target, requested, "command")


async def _is_confirmed(session: Session, title: str, outcomes: list[Outcome], step: Step) -> bool:
    """The person is asked if a hook says so, or if a warm cache would be lost (model-switch-asks,
    model-switch-warm-cache)."""
    asking = next((outcome.decider for outcome in outcomes if outcome.decision == "ask"), None)
    if asking:
        session.show(f"A PreModelSwitch hook asks for confirmation\n{asking.reason}", hook=asking.hook.id)
    elif not cache_is_warm(session) or all(outcome.decision == "allow" for outcome in outcomes):
        return True
    detail = asking.reason if asking else "The conversation is cached for the current model, and would be sent again."
    question = Question("model", f"Switch to {title}?", Response(step.answer), detail=detail, path=step.place.path)
    return (await session.ask(question)).answer == "allow"


async def switched(session: Session, model: str, requested: str | None, source: str) -> None:
    """Claude hears only from the hooks of the last switch before a request
    (model-context-comes-from-the-last-switch)."""
    fields = _fields(session, session.process.model, model, requested, source)
    session.process.model = model
    session.report_status()
    session.main.switch_context = (await session.fire("PostModelSwitch", fields)).for_claude


def _printed(outcome: Outcome) -> list[str]:
    failed = (reading for reading in outcome.readings if reading.failure and reading.decision != "block")
    failures = [f"{outcome.label} [{reading.hook.text}] failed: {reading.complaint}" for reading in failed]
    return outcome.messages + failures


def _fields(session: Session, old: str, new: str, requested: str | None, source: str) -> Json:
    return {
        "from_model": old,
        "to_model": new,
        "requested_model": requested,
        "source": source,
        "context_tokens": session.main.window.tokens,
        "prompt_cache_warm": cache_is_warm(session),
        "cache_ttl": session.host.cache_ttl,
        "estimated_cache_write_usd": models.cache_write_cost(new, session.main.window.tokens, session.host.cache_ttl),
        "pricing": "catalog" if models.canonical(new) else "default",
    }
