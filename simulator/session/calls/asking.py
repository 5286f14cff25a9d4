"""The permission prompt itself, once no hook has answered it. It goes to the person, or to a permission host."""

from simulator.common.javascript import Json
from simulator.common.wording import listing
from simulator.permissions import suggestions
from simulator.permissions.policy import Judgement
from simulator.permissions.rules import Rule
from simulator.permissions.shell import split
from simulator.scenario.steps import HOST_REFUSAL
from simulator.session.calls.permission_updates import update_permissions
from simulator.session.calls.tool_call import ToolCall
from simulator.session.driver import Question, Response
from simulator.tools.catalog import describe_call
from simulator.trace.entries import Ruling

_CLAUDE_FOLDER = Rule.parse("Edit(/.claude/**)")
REJECTED = "The person did not want this call to run. Stop, and wait to hear from them."


def suggested_for(call: ToolCall, usual: list[Json]) -> list[Json]:
    """A host is also offered a rule for a command that changes files (a-permission-host-answers-in-print-mode)."""
    kinds = {update["type"] for update in usual}
    if call.session.has_permission_host and call.tool.name == "Bash" and "addDirectories" in kinds:
        patterns = [suggestions.pattern_for(command) for command in split(call.input["command"]).commands]
        return usual if "addRules" in kinds else [suggestions.allow_rules("Bash", patterns), *usual]
    return usual


async def notify_of_prompt(call: ToolCall) -> None:
    """For one that has stayed open (notification-permission-prompt, a-permission-host-answers-in-print-mode)."""
    session = call.session
    if session.interactive:
        await session.notify("permission_prompt")
    elif session.has_permission_host and not session.is_set("CLAUDE_CODE_DISABLE_PERMISSION_PROMPT_NOTIFY_HOOKS"):
        await session.notify("permission_prompt", f"Claude needs your permission to use {call.tool.name}")


async def put_question(call: ToolCall, why: str, suggested: list[Json]) -> None:
    session, scripted = call.session, call.scripted
    session.clock += scripted.wait
    updates, answer = _granted_by_always(call, suggested), scripted.answer
    if answer == "always" and not updates:  # dont-ask-again-is-not-always-offered
        call.note("""This prompt does not offer "don't ask again", so the answer is a plain yes.""")
        answer = "allow"
    grants = listing(grant for update in updates for grant in _in_words(update))
    question = Question(
        "permission",
        f"Allow {describe_call(call.tool.name, call.input)}?",
        Response(answer),
        choices=("allow", "always", "deny") if updates else ("allow", "deny"),
        detail=why,
        path=scripted.place.path,
        grants=grants,
        tool=call.tool.name,
        input=call.input,
    )
    response = await session.ask(question, call.id)
    who = "the person" if session.interactive else "the permission host"
    if response.answer != "deny":
        call.chain.append(Ruling("person", "allow", who))
    elif session.interactive:  # person-denies
        call.refuse(REJECTED, Ruling("person", "deny", who))
        call.turn_ender = None if call.thread.id else "person's refusal"
    else:
        call.refuse(HOST_REFUSAL, Ruling("person", "deny", who))
    if response.answer == "always":
        call.note(f"From now on: {grants}.")
        for update in updates:
            update_permissions(session, update)


def _granted_by_always(call: ToolCall, suggested: list[Json]) -> list[Json]:
    """A host accepts every suggestion. The person's dialog for a command leaves the mode alone
    (dont-ask-again-saves-a-rule, dont-ask-again-is-not-always-offered)."""
    session = call.session
    if session.interactive and _edits_claude_folder(call) and suggested:
        return [suggestions.allow_rules("Edit", [_CLAUDE_FOLDER.pattern or ""], "session")]
    withheld = {"setMode"} if session.interactive and call.tool.access == "shell" else set()
    if session.configuration.settings.only("managed").get("allowManagedPermissionRulesOnly"):
        withheld.add("addRules")
    return [update for update in suggested if update["type"] not in withheld]


def with_claude_folder_granted(call: ToolCall, judgement: Judgement) -> Judgement:
    """The dialog can open .claude for the session, as no settings file can
    (dont-ask-again-outside-and-in-protected-places)."""
    is_granted = str(_CLAUDE_FOLDER) in map(str, call.session.process.granted.get("allow", ()))
    if judgement.sensitive and is_granted and _edits_claude_folder(call):
        return Judgement.of_rule("allow", _CLAUDE_FOLDER)
    return judgement


def _edits_claude_folder(call: ToolCall) -> bool:
    return call.tool.access == "edit" and call.path.is_relative_to(call.session.fixture.places.project / ".claude")


def _in_words(update: Json) -> list[str]:
    if update["type"] == "setMode":
        return [f"the mode becomes {update['mode']}"]
    if update["type"] == "addDirectories":
        return [f"{folder} is a working folder" for folder in update["directories"]]
    where = "for this session" if update["destination"] == "session" else "in settings.local.json"
    return [f"{Rule(rule['toolName'], rule.get('ruleContent'))} is allowed {where}" for rule in update["rules"]]
