"""Scheduled prompts, which Stop hooks are told of. None ever comes due."""

from simulator.configuration.document import as_object
from simulator.session.actions.registry import action
from simulator.session.use import Use
from simulator.tools.results import Result

MAX_PROMPT = 1000


@action("CronCreate")
async def create(use: Use) -> Result:
    """They are numbered from 1, so that a script can name one."""
    session, given, recorded = use.session, use.input, as_object(use.call.recorded)
    session.cron_count += 1
    prompt, schedule = str(given.get("prompt", "")), str(given.get("cron", ""))
    if len(prompt) > MAX_PROMPT:
        prompt = f"{prompt[:MAX_PROMPT]}… [+{len(prompt) - MAX_PROMPT} chars]"
    about = {"id": str(recorded.get("id", session.cron_count)), "recurring": given.get("recurring") is not False}
    for owner in (session.process, session.conversation):
        owner.crons = [*owner.crons, about | {"schedule": schedule, "prompt": prompt}]
    return Result(recorded or about | {"humanSchedule": schedule}, use.call.output or f"Scheduled as {about['id']}.")


@action("CronDelete")
async def delete(use: Use) -> Result:
    session, cron_id = use.session, str(use.input.get("id"))
    for owner in (session.process, session.conversation):
        owner.crons = [cron for cron in owner.crons if cron["id"] != cron_id]
    return Result(use.call.recorded or {"id": cron_id}, use.call.output or f"Cancelled {cron_id}.")
