"""The configured hooks, event by event."""

from rich.padding import Padding
from rich.text import Text

from screens.reports.console import open_console
from screens.text import short_path, visible
from simulator.events import EVENTS
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook
from simulator.wording import count, one_line

_DETAILS = ("if", "timeout", "async", "asyncRewake", "once", "shell", "statusMessage")


def print_hooks(configured: Configured) -> None:
    console, hooks = open_console(), configured.hooks
    for problem in configured.problems:
        said = f"! {short_path(str(problem.location))}: {problem.cause}. {problem.loss}"
        console.print(visible(said), style="bold yellow", end="\n\n")
    if not hooks and configured.problems:
        console.print("No hooks could be loaded.")
        return
    if not hooks:
        console.print("No hooks are configured here. Try `hooksim tour`, or `hooksim init --from guard-rails`.")
        return
    events = [
        name
        for name in dict.fromkeys([*EVENTS, *(hook.event for hook in hooks)])
        if any(h.event == name for h in hooks)
    ]
    for name in events:
        when = EVENTS[name].when if name in EVENTS else "No such event"
        console.print(Text.assemble((visible(name), "bold"), (f"  {when}", "dim")))
        for hook in (hook for hook in hooks if hook.event == name):
            console.print(Padding(_describe(hook), (0, 0, 0, 2), expand=False))
        console.print()
    lost = sum(bool(hook.off) for hook in hooks)
    console.print(f"{count(len(hooks), 'hook')} on {count(len(events), 'event')}" + f"; {lost} cannot run" * bool(lost))


def _describe(hook: Hook) -> Text:
    details = [f"{key} {hook.spec[key]}".removesuffix(" True") for key in _DETAILS if key in hook.spec]
    facts = [hook.source_label, short_path(str(hook.location)), hook.type, *details]
    return Text.assemble(
        ("✗ ", "red") if hook.off else "",
        (visible(f"{hook.matcher}  "), "cyan") if hook.matcher else "",
        visible(one_line(hook.text, 300)),
        ("\n  " + visible(" · ".join(facts)), "dim"),
        ("\n  " + visible(hook.off.why), "red") if hook.off else "",
    )
