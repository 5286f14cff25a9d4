"""The configured hooks, event by event."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from screens.reports.console import open_console
from screens.story.problems import problem_lines
from screens.text import NO_SERVER_POLICY, short_path, visible
from simulator.common.events import EVENTS
from simulator.common.wording import count, listing, one_line
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook

_DETAILS = ("if", "timeout", "async", "asyncRewake", "once", "shell", "statusMessage")


def print_hooks(
    stages: Sequence[Configured], faults: Mapping[str, str], scenario: str | None, unlisted: Sequence[Path]
) -> None:
    """`stages` is the configuration as a scenario changes it, and `faults` has the errors of hooks that load.

    `unlisted` is scenarios that may bring other hooks.
    """
    console = open_console()
    problems = dict.fromkeys(problem for configured in stages for problem in configured.problems)
    for said in problem_lines(problems):
        console.print(visible(f"! {said}"), style="bold yellow", end="\n\n")
    if hooks := list(dict.fromkeys(hook for configured in stages for hook in configured.hooks)):
        with_faults = {hook: hook.off.why if hook.off else faults.get(hook.id, "") for hook in hooks}
        _print_by_event(console, with_faults, stages[0].hooks, scenario)
    elif modules := {module for configured in stages for module in configured.modules}:
        console.print(f"{count(len(modules), 'hooks module')}, and no other hooks.")
    elif problems:
        console.print("No hooks could be loaded.")
    else:
        console.print("No hooks are configured here. Try `hooksim tour`, or `hooksim init --from guard-rails`.")
    if stages[0].lacks_server_policy:
        console.print(NO_SERVER_POLICY, style="dim")
    if unlisted:
        names = listing(short_path(file) for file in unlisted)
        said = f"Scenarios may bring other hooks: {names}. `hooksim hooks SCENARIO` lists them."
        console.print(visible(said), style="yellow")


def _print_by_event(console: Console, hooks: dict[Hook, str], at_start: Sequence[Hook], scenario: str | None) -> None:
    """With each hook is what is wrong with it, if anything is."""
    used = dict.fromkeys(hook.event for hook in hooks)
    for name in (name for name in dict.fromkeys([*EVENTS, *used]) if name in used):
        when = EVENTS[name].when if name in EVENTS else "No such event"
        console.print(Text.assemble((visible(name), "bold"), (f"  {when}", "dim")))
        for hook in (hook for hook in hooks if hook.event == name):
            console.print(
                Padding(_describe(hook, hooks[hook], hook not in at_start, scenario), (0, 0, 0, 2), expand=False)
            )
        console.print()
    lost = sum(bool(hook.off) for hook in hooks)
    faulty = sum(map(bool, hooks.values())) - lost
    parts = [
        f"{count(len(hooks), 'hook')} on {count(len(used), 'event')}",
        f"{lost} cannot run" if lost else "",
        f"{faulty} with a fault, for which `hooksim check` gives a fix" if faulty else "",
    ]
    console.print("; ".join(filter(None, parts)))


def _describe(hook: Hook, fault: str, is_later: bool, scenario: str | None) -> Text:
    """A scenario's list is read before it is trusted, so there no command is cut short."""
    details = [f"{key} {hook.spec[key]}".removesuffix(" True") for key in _DETAILS if key in hook.spec]
    facts = [hook.source_label, short_path(str(hook.place)), hook.type, *details]
    if hook.location.file == scenario:
        facts.append("brought by the scenario")
    written = (script for script in hook.scripts if script.location.file == scenario)
    facts += [f"the scenario writes {Path(script.path).name}" for script in written]
    if is_later:
        facts.append("after a later step")
    return Text.assemble(
        ("✗ ", "red") if fault else "",
        (visible(f"{hook.matcher}  "), "cyan") if hook.matcher else "",
        visible(hook.text if scenario else one_line(hook.text, 300)),
        ("\n  " + visible(" · ".join(facts)), "dim"),
        ("\n  " + visible(fault), "red") if fault else "",
    )
