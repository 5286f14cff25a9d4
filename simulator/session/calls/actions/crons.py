"""Scheduled prompts, which Stop hooks are told of. None ever comes due."""

from simulator.configuration.document import as_object
from simulator.session.calls.actions.registry import action
from simulator.session.calls.tool_call import ToolCall
from simulator.tools.results import Result, capped


@action("CronCreate")
async def create(call: ToolCall) -> Result:
    """They are numbered from 1, so that a script can name one."""
    session, given, recorded = call.session, call.input, as_object(call.scripted.recorded)
    session.cron_count += 1
    prompt, schedule = capped(str(given.get("prompt", ""))), str(given.get("cron", ""))
    about = {"id": str(recorded.get("id", session.cron_count)), "recurring": given.get("recurring") is not False}
    for owner in (session.process, session.conversation):
        owner.crons = [*owner.crons, about | {"schedule": schedule, "prompt": prompt}]
    response = recorded or about | {"humanSchedule": schedule}
    return Result(response, call.scripted.output or f"Scheduled as {about['id']}.")


@action("CronDelete")
async def delete(call: ToolCall) -> Result:
    session, cron_id = call.session, str(call.input.get("id"))
    for owner in (session.process, session.conversation):
        owner.crons = [cron for cron in owner.crons if cron["id"] != cron_id]
    return Result(call.scripted.recorded or {"id": cron_id}, call.scripted.output or f"Cancelled {cron_id}.")
