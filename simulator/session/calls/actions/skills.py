"""Skills and command files: their expansion, and PreSkillShellCommand."""

import re
import shlex

from simulator.common.javascript import Json
from simulator.configuration.definitions import Definition
from simulator.configuration.document import as_list
from simulator.permissions.judge import judge, under_mode
from simulator.permissions.rules import Rule
from simulator.session.calls.actions.registry import obstacle
from simulator.session.calls.tool_call import ToolCall
from simulator.session.state import Session
from simulator.session.thread import Thread
from simulator.tools.catalog import TOOLS
from simulator.tools.files import Impossible
from simulator.tools.results import Result
from simulator.trace.entries import Context

_SHELL_COMMAND = re.compile(r"```!\s*\n(.*?)\n?```|(?<!\S)!`([^`\n]+)`", re.DOTALL)


def find_skill(session: Session, name: str) -> Definition | None:
    skill = session.configuration.definitions.skill(name)
    return skill if skill and not _is_waiting(session, skill) else None


def _is_waiting(session: Session, skill: Definition) -> bool:
    return bool(skill.paths) and skill.name not in session.main.woken_skills


def why_waiting(session: Session, name: str) -> str:
    """Empty, unless this names a skill that exists but is not offered yet."""
    skill = session.configuration.definitions.skill(name)
    if not (skill and _is_waiting(session, skill)):
        return ""
    return f"The skill {skill.name} waits until Claude touches a file that fits its paths: {', '.join(skill.paths)}."


def _override_of(session: Session, skill: Definition) -> object:
    return session.configuration.settings.merged("skillOverrides").get(skill.name)


def _is_open_to_claude(session: Session, skill: Definition) -> bool:
    is_reserved = skill.frontmatter.get("disable-model-invocation") is True
    return not is_reserved and _override_of(session, skill) not in ("off", "user-invocable-only")


def is_open_to_the_person(session: Session, skill: Definition) -> bool:
    return skill.frontmatter.get("user-invocable") is not False and _override_of(session, skill) != "off"


def announce(session: Session, thread: Thread) -> None:
    """Tells Claude of the skills that it may invoke and has not heard of."""
    every = (skill for skill in session.configuration.definitions.skills.values() if not _is_waiting(session, skill))
    skills = (skill for skill in every if skill.origin != "plugin" or "description" in skill.frontmatter)
    unheard = (skill for skill in skills if skill.name not in thread.window.listed_skills)
    new = [skill for skill in unheard if _is_open_to_claude(session, skill)]
    if new and not (thread.definition and "tools" in thread.definition.frontmatter):
        thread.window.listed_skills |= {skill.name for skill in new}
        about = (skill.frontmatter.get("description") or skill.body.strip().partition("\n")[0] for skill in new)
        lines = (f"- {skill.name}: {text}" for skill, text in zip(new, about, strict=True))
        session.add(thread, "\n".join(["Skills that can be invoked:", *lines]), "instructions")


def _listed(skill: Definition, key: str = "allowed-tools") -> list[str]:
    return re.findall(r"[\w*-]+(?:\([^)]*\))?", " ".join(map(str, as_list(skill.frontmatter.get(key)))))


def rules_of(session: Session, skill: Definition, key: str = "allowed-tools") -> list[Rule]:
    """They may name the skill's own folder, or its plugin's (a-skills-allowed-tools-expand-its-folder)."""
    texts = [text.replace("${CLAUDE_SKILL_DIR}", str(skill.file.parent)) for text in _listed(skill, key)]
    if plugin := session.configuration.plugins.get(skill.name.rpartition(":")[0].partition(":")[0]):
        texts = [text.replace("${CLAUDE_PLUGIN_ROOT}", str(plugin.root)) for text in texts]
    return [Rule.parse(text, f"the skill {skill.name}") for text in texts]


@obstacle("Skill")
def obstacle_to_invoking(call: ToolCall) -> str | None:
    skill = find_skill(call.session, call.input["skill"])
    if skill and not _is_open_to_claude(call.session, skill):
        return f"Claude may not invoke the skill {skill.name}."
    if why := why_waiting(call.session, call.input["skill"]):
        call.note(why)
    return None if skill else f"Unknown skill: {call.input['skill']}"


async def invoke(call: ToolCall, skill: Definition) -> Result:
    """A skill that Claude calls fires no UserPromptExpansion (expansion-does-not-fire-for-the-skill-tool)."""
    arguments, loaded = call.input.get("args", ""), call.thread.skills.get(skill.name)
    text = await expand(call.session, call.thread, skill, arguments, call.id)
    if text == loaded:  # a-skills-text-is-not-sent-twice
        text = f"The text of /{skill.name} stands above, unchanged." + (f" Arguments: {arguments}" if arguments else "")
    name = skill.name if skill.origin == "plugin" else call.input["skill"]
    response: Json = {"success": True, "commandName": name}
    response |= {"allowedTools": allowed} if (allowed := _listed(skill)) else {}
    body = Context(text=text, form="skill", agent_id=call.thread.id, call_id=call.id)
    return Result(response, f"Launching skill: {name}", context=[body])


async def expand(session: Session, thread: Thread, skill: Definition, arguments: str, call_id: str | None) -> str:
    """Its text, with its allowed tools, hooks, model and effort put in force."""
    session.turn.rules += rules_of(session, skill)
    session.dispatcher.rearm(skill.name)
    # what-keeps-a-skill-or-its-tools-from-claude
    thread.overrides.disallowed += rules_of(session, skill, "disallowed-tools")
    text = thread.skills[skill.name] = await load(session, thread, skill, arguments, call_id)
    if (model := skill.frontmatter.get("model", "inherit")) != "inherit":  # a-skills-model-lasts-for-its-turn
        thread.overrides.model = session.host.resolve_model(str(model))
    thread.overrides.effort = skill.effort or thread.overrides.effort
    return text


async def load(session: Session, thread: Thread, skill: Definition, arguments: str, call_id: str | None) -> str:
    """Its text. Raises Impossible if it cannot load."""
    text = _with_arguments(skill.body, arguments).replace("${CLAUDE_SKILL_DIR}", str(skill.file.parent))
    for found in list(_SHELL_COMMAND.finditer(text)):
        output = await _shell_output(session, thread, skill, (found[1] or found[2] or "").strip(), call_id)
        text = text.replace(found[0], output, 1)
    return text


def _with_arguments(body: str, arguments: str) -> str:
    try:
        words = shlex.split(arguments)
    except ValueError:
        words = arguments.split()

    def fill(found: re.Match[str]) -> str:
        index = found[1] or found[2]
        return arguments if index is None else "".join(words[int(index) : int(index) + 1])

    text, filled = re.subn(r"\$ARGUMENTS(?:\[(\d{1,4})\])?|\$(\d{1,4})(?!\w)", fill, body)
    return text if filled or not arguments else f"{text}\n\nARGUMENTS: {arguments}"


async def _shell_output(session: Session, thread: Thread, skill: Definition, command: str, call_id: str | None) -> str:
    """Like any scripted command, it never runs."""
    policy, given = session.policy(thread), {"command": command}
    policy.granted["allow"] += rules_of(session, skill)
    if under_mode(policy, judge(policy, TOOLS["Bash"], given), None, None)[-1].verdict != "allow":
        raise Impossible(f"The skill did not load, because its shell command needs permission: {command}")
    about = {"command_name": skill.name, "command_source": skill.origin, "invoked_by": "claude" if call_id else "user"}
    fields = {"tool_name": "Bash", "tool_input": given, **about}
    outcome = await session.fire("PreSkillShellCommand", fields, thread, call_id=call_id)
    if outcome.halter:
        raise Impossible(f"Operation stopped by hook: {outcome.halter.halt}")
    if outcome.decision in ("block", "ask"):
        reason = f": {outcome.reason.strip()}" if outcome.reason else ""
        return f"[not run: blocked by hook{reason}]"
    if any(skip.reason == "unsupported" for skip in outcome.skipped):
        return "[not run: blocked by hook: only command, http and mcp_tool hooks run here]"
    if outcome.fields.get("updatedInput", given) != given:
        return "[not run: blocked by hook: a hook cannot change this command]"
    return f"[the output of `{command}`, which hooksim does not run]"
