"""The levels of the /hooks browser."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from msgspec import Struct
from rich.text import Text

from screens.app.model.cursor import Cursor
from screens.app.model.inventory import condition_of
from screens.app.pages.event import about_event, hooks_page
from screens.app.pages.findings import findings_page
from screens.app.pages.hook import hook_page
from screens.story.blocks import GAP, Page, heading, line, words
from screens.story.rows import flag_of
from simulator.common.events import EVENTS
from simulator.common.wording import count, one_line
from simulator.trace.entries import Configured, Fired
from simulator.trace.hooks import Hook, Problem
from simulator.trace.index import within

MAX_FIRINGS = 100


class Choice(Struct):
    text: Text
    opens: Callable[[], "Branch"] | None = None
    hook: Hook | None = None
    entry: int | None = None  # a firing, to jump to
    preview: Callable[[], Page] | None = None
    does: Callable[[], None] | None = None

    @property
    def is_heading(self) -> bool:
        return self.opens is None and self.entry is None and self.does is None


class Branch(Struct):
    title: str
    remark: str
    choices: list[Choice]
    about: Page = []
    hook: Hook | None = None


class Catalog:
    """The hooks that are configured at the cursor."""

    def __init__(self, cursor: Cursor, muted: Collection[str]) -> None:
        self._recording, self._reached, self._muted = cursor.recording, cursor.reached, muted
        configured = cursor.recording.latest(Configured, cursor.horizon)
        self._hooks = [*(configured.hooks if configured else ()), *cursor.recording.only_on_record()]
        self._findings = cursor.recording.all_findings()
        self._modules = configured.modules if configured else []
        self._events = list(dict.fromkeys([*EVENTS, *(hook.event for hook in self._hooks)]))

    def all_hooks(self, sought: str = "") -> Branch:
        hooks = [hook for hook in self._hooks if sought.lower() in _searchable(hook)]
        used = [event for event in self._events if any(hook.event == event for hook in hooks)]
        choices: list[Choice] = []
        for event in used:
            choices.append(Choice(line((event, "accent.bold"), (f"  {_when(event)}", "quiet"))))
            choices += [self._choice(hook) for hook in hooks if hook.event == event]
        modules = [module for module in self._modules if sought.lower() in module.cause.lower()]
        if modules:
            choices.append(Choice(line(("Hooks modules", "accent.bold"), ("  Loaded, but not played here", "warning"))))
            choices += map(_module_choice, modules)
        choices.append(Choice(line(("All events", "plain.bold"), (" ›", "quiet")), self._all_events))
        remark = f"{count(len(hooks), 'hook')} on {count(len(used), 'event')}"
        if sought:
            remark += f" that match {sought}"
        empty = "No hook matches. Esc shows them all." if sought else "Add hooks to .claude/settings.json, and save."
        return Branch("Hooks", remark, choices, [] if hooks or modules else [words((empty, "quiet"))])

    def one_event(self, event: str, fire: Callable[[], None] | None) -> Branch:
        """What the map leads to: a way to make it fire, its hooks, and its firings so far."""
        firings = within(self._recording.about["event", event], range(self._reached + 1))
        hooks = [self._choice(hook) for hook in self._hooks if hook.event == event]
        choices = [Choice(heading("Firings", "enter jumps there" if firings else "none so far"))]
        choices += self._jumps(firings)
        choices += [Choice(heading("Hooks", "" if hooks else "none")), *hooks]
        if fire:
            remark = ("  play a few steps that reach it, off script", "quiet")
            choices += [Choice(GAP), Choice(line(("Fire it", "accent.bold"), remark), does=fire)]
        return Branch(event, _when(event), choices, about_event(event))

    def _all_events(self) -> Branch:
        choices = []
        for event in self._events:
            number = sum(hook.event == event for hook in self._hooks)
            name = (f"{event} ({number})", "plain.bold") if number else (event, "plain")
            text = line(name, (f"  {_when(event)}", "quiet"))
            choices.append(Choice(text, partial(self._event, event), preview=partial(about_event, event)))
        used = len({hook.event for hook in self._hooks})
        return Branch("Hook events", f"{count(len(self._events), 'event')} · {used} with hooks", choices)

    def _event(self, event: str) -> Branch:
        hooks = [hook for hook in self._hooks if hook.event == event]
        if not hooks or (event in EVENTS and not EVENTS[event].matches):
            return self._handlers(event, event, hooks)
        choices = []
        for matcher in dict.fromkeys(hook.matcher or "(all)" for hook in hooks):
            group = [hook for hook in hooks if (hook.matcher or "(all)") == matcher]
            sources = ", ".join(dict.fromkeys(hook.source_label for hook in group))
            text = line((f"[{sources}]  ", "quiet"), (matcher, "person"), (f"  {count(len(group), 'hook')}", "quiet"))
            choices.append(Choice(text, partial(self._handlers, f"{event} - Matcher: {matcher}", event, group)))
        return Branch(event, count(len(choices), "matcher"), choices, about_event(event))

    def _handlers(self, title: str, event: str, hooks: list[Hook]) -> Branch:
        remark = count(len(hooks), "hook") if hooks else "no hook is configured for this event"
        return Branch(title, remark, [self._choice(hook) for hook in hooks], about_event(event))

    def _detail(self, hook: Hook) -> Branch:
        firings = self._firings(hook)
        remark = f"fired {count(len(firings), 'time')}; enter jumps there" if firings else "it has not fired so far"
        if not firings and self._recording.trace.record:
            remark = "no run of it is on record so far; a silent one leaves none"
        return Branch(hook.name, remark, self._jumps(firings, is_of_a_hook=True), self._page(hook), hook)

    def _jumps(self, firings: Sequence[int], is_of_a_hook: bool = False) -> list[Choice]:
        choices = []
        for index in firings[-MAX_FIRINGS:]:
            event, row = self._recording.entries[index], self._recording.rows[index]
            call = self._recording.call_at(index)
            if isinstance(event, Fired) and row:
                about = self._recording.rows[call.began] if call else None
                name = about.text if about else event.title
                text = line((f"{row.mark} ", row.tone), name, (f"  {row.text}", "quiet"))
                choices.append(Choice(text, entry=index, preview=None if is_of_a_hook else partial(self._runs, event)))
        return choices

    def _runs(self, event: Fired) -> Page:
        runs = hooks_page(event, self._recording.hooks, None, self._recording.with_own_paths)
        return [*runs, *about_event(event.event)]

    def _choice(self, hook: Hook) -> Choice:
        fired = len(self._firings(hook))
        inferred = len(within(self._recording.about["inferred", hook.id], range(self._reached + 1)))
        times = f"≈{fired + inferred:,}×" if inferred else f"{fired:,}×"
        state = ("✗ off", "bad") if hook.off else ("muted", "warning") if hook.id in self._muted else None
        severities = [finding.severity for finding in self._findings if finding.hook == hook.id]
        details = [hook.matcher, condition_of(hook), hook.type if hook.type != "command" else None]
        text = line(
            (f" {state[0] if state else times:>5} ", state[1] if state else "plain" if fired else "faint"),
            (f"[{hook.source_label}] ", "quiet"),
            (f"{flag_of(severities)} " if severities else "", "warning"),  # in front, or a long command would hide it
            hook.name if hook.scripts else one_line(hook.text, 80),
            ("  " + " · ".join(filter(None, details)), "person"),
        )
        return Choice(text, partial(self._detail, hook), hook, preview=partial(self._page, hook))

    def _page(self, hook: Hook) -> Page:
        findings = [finding for finding in self._findings if finding.hook == hook.id]
        muted = [words(("Muted for this run; m brings it back.", "warning")), GAP] if hook.id in self._muted else []
        return [*muted, *findings_page(findings), *hook_page(hook, findings)]

    def _firings(self, hook: Hook) -> list[int]:
        return list(within(self._recording.about["hook", hook.id], range(self._reached + 1)))


def _module_choice(module: Problem) -> Choice:
    about: Page = [words((f"{module.cause}. {module.loss}", "warning")), GAP, words((str(module.location), "quiet"))]
    branch = Branch(module.file, "a hooks module", [], about)
    return Choice(line(("     ? ", "warning"), module.file), lambda: branch, preview=lambda: about)


def _when(event: str) -> str:
    return EVENTS[event].when if event in EVENTS else "There is no such event"


def _searchable(hook: Hook) -> str:
    parts = (hook.event, hook.matcher or "", hook.text, hook.source_label, hook.type, str(hook.spec.get("if", "")))
    return " ".join((*parts, *(script.text for script in hook.scripts))).lower()
