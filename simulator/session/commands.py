"""What the person types: a prompt, or one of Claude Code's own commands, which pass no prompt hook."""

from collections.abc import Awaitable, Callable

from simulator.common import models
from simulator.common.wording import count
from simulator.scenario.steps import Step
from simulator.session import lifecycle
from simulator.session.calls.actions.skills import find_skill, is_open_to_the_person, why_waiting
from simulator.session.context import instructions
from simulator.session.context.compaction import compact_on_request
from simulator.session.context.transcript import new_id
from simulator.session.driver import Question, Response
from simulator.session.lifetimes import Turn
from simulator.session.model_switch import request_switch
from simulator.session.state import Session
from simulator.session.turn import converse, split_command, submit
from simulator.trace.entries import Prompt

CommandAction = Callable[[Session, str, Step], Awaitable[None]]


async def type_in(session: Session, step: Step) -> None:
    text = (step.user or "").strip() if session.interactive else step.user or ""  # the input box trims
    if not text.strip():
        session.warn("Claude Code does not submit a blank prompt.", spoils_test=True)
        return
    name, arguments = split_command(text)
    session.summary, session.turn.idle_since = step.summary, None
    if not session.interactive:  # on screen, they wait for a request (instructions-reload-at-the-next-input)
        await instructions.load_if_due(session)
    is_shell = session.interactive and text.startswith("!")
    skill, is_a_name = find_skill(session, name), name.replace("-", "").replace(":", "").isidentifier()
    is_unknown = not skill and is_a_name and (session.interactive or name in _REPORTS)
    if skill and not is_open_to_the_person(session, skill):
        session.warn(f"The person may not invoke the skill {skill.name}, so nothing happens.")
        return
    if why := why_waiting(session, name):
        session.warn(why)
    if is_unknown and name not in COMMANDS and session.main.script.peek_reply():
        session.note(f"/{name} is not a skill here. The script has replies to it, so it is played as a prompt.")
        is_unknown = False
    if not (is_shell or is_unknown or name in COMMANDS):
        await submit(session, text)
        return
    session.turn = Turn(new_id())
    session.recorder.emit(Prompt(text=text, origin="command"))
    if is_shell:
        session.note("A command typed after ! passes no hook. hooksim does not run it.")
        session.add(session.main, f"<bash-input>{text[1:].strip()}</bash-input>", "command")
        await converse(session, session.main)
    elif name not in COMMANDS:
        why = f"/{name} is not a skill here, nor one of the commands that hooksim plays, so nothing happens."
        session.warn(why, spoils_test=bool(step.expect))  # a real session has many, such as /config
    elif name in _INTERACTIVE_ONLY and not session.interactive:  # add-dir-is-absent-in-print-mode
        session.warn(f"Print mode has no /{name}.", spoils_test=True)
    else:
        await COMMANDS[name](session, arguments, step)


async def _model(session: Session, arguments: str, step: Step) -> None:
    if arguments:
        await request_switch(session, arguments, step)
    else:
        session.warn("Name the model to pick, as in /model opus.", spoils_test=bool(step.expect))


async def _add_folder(session: Session, arguments: str, step: Step) -> None:
    """DirectoryAdded fires once the person agrees, and what its hooks say starts a turn (add-dir)."""
    places = session.configuration.places
    folder = places.expand(arguments, session.main.cwd)
    if session.policy(session.main).is_inside(folder):
        session.print_command(f"{arguments} is inside a working folder already.")
        return
    if not folder.is_dir():
        session.note(f"{folder} does not exist here; it is assumed to.")
    question = Question("directory", f"Add {folder} as a working folder?", Response(step.answer), path=step.place.path)
    if (await session.ask(question)).answer != "allow":
        return
    session.process.added_folders.append(folder)
    outcome = await session.fire("DirectoryAdded", {"directory": str(folder), "source": "slash_command"})
    lines = [f"DirectoryAdded hook: {message}" for message in outcome.messages]
    if failed := sum(reading.status not in ("ok", "background") for reading in outcome.readings):
        lines.append(f"{count(failed, 'DirectoryAdded hook')} failed; output is in the debug log, not shown here")
    if lines:
        session.queue("\n".join(lines), "hook")


async def _rename(session: Session, arguments: str, _: Step) -> None:
    session.conversation.title = arguments or session.conversation.title


async def _effort(session: Session, arguments: str, _: Step) -> None:
    session.process.effort = arguments if arguments in models.EFFORTS else None


async def _hooks(session: Session, *_: object) -> None:
    session.note("/hooks fires nothing. In the app, h opens the browser.")


COMMANDS: dict[str, CommandAction] = {
    "compact": lambda session, arguments, _: compact_on_request(session, arguments),
    **dict.fromkeys(("clear", "reset", "new"), lambda session, *_: lifecycle.clear(session)),
    "model": _model,
    "add-dir": _add_folder,
    "rename": _rename,
    "effort": _effort,
    "hooks": _hooks,
    "resume": lambda session, *_: lifecycle.switch_conversation(session, "resume"),
    "branch": lambda session, *_: lifecycle.switch_conversation(session, "fork"),
    "login": lambda session, *_: session.notify("auth_success"),
    "logout": lambda session, _, step: lifecycle.end(session, "logout", step.answer),
    **dict.fromkeys(("exit", "quit"), lambda session, _, step: lifecycle.end(session, None, step.answer)),
}
_REPORTS = ("context", "cost", "status", "usage")  # they are no prompt in print mode either
_INTERACTIVE_ONLY = ("add-dir", "resume", "branch", "login", "logout")
