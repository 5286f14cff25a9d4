"""What another policy would have done in real sessions: the totals before and after, and who makes each difference."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec import Struct, field

from simulator.analysis.costs import Costs, refuses
from simulator.analysis.sections import sections_of
from simulator.common.events import GUARD_EVENTS
from simulator.common.wording import one_line
from simulator.configuration.document import as_list, as_object
from simulator.scenario.checking.breakage import breakage_of
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.index import Index
from simulator.trace.secrets import Secrets
from simulator.trace.trace import Trace

MAX_EXAMPLES = 3
ChangeKind = Literal[
    "newly refused", "newly allowed", "now prompts", "no longer prompts",
    "now blocks", "no longer blocks", "now fails", "no longer fails",
    "now rewrites", "no longer rewrites", "adds context", "no longer adds context",
]  # fmt: skip
_Deed = Literal["blocks", "fails", "rewrites", "context"]
_GAINED_AND_LOST: dict[_Deed, tuple[ChangeKind, ChangeKind]] = {
    "blocks": ("now blocks", "no longer blocks"),
    "fails": ("now fails", "no longer fails"),
    "rewrites": ("now rewrites", "no longer rewrites"),
    "context": ("adds context", "no longer adds context"),
}
_AS_CONTEXT = ("success", "additional context")


class PolicyTotals(Struct):
    calls: int = 0
    refused: int = 0  # by a hook, a rule or the mode; not by the person
    prompts: int = 0
    waited_ms: int = 0
    context_characters: int = 0
    prompts_unknown: int = 0  # calls of which the record does not say whether the person was asked
    is_partly_timed: bool = False  # from a transcript with no debug log


class Tallied(Struct):
    times: int = 0
    examples: list[str] = []  # the first few that differ
    sessions: set[str] = set()  # their short ids

    def note(self, example: str, session: str) -> None:
        self.times += 1
        self.sessions.add(session)
        if len(self.examples) < MAX_EXAMPLES and example not in self.examples:
            self.examples.append(example)


class _Call(NamedTuple):
    end: e.CallEnded
    subject: str
    request: e.Fired | None  # its PermissionRequest

    @property
    def prompts(self) -> bool:
        """Also where it would have, had there been anybody to ask."""
        return self.end.verdict == "asked" and self.end.chain[-1].by != "hook"

    @property
    def is_refused(self) -> bool:
        return self.end.is_refusal and not self.prompts


class Backtest(Struct):
    sessions: int = 0
    before: PolicyTotals = field(default_factory=PolicyTotals)
    after: PolicyTotals = field(default_factory=PolicyTotals)
    changes: dict[str, dict[ChangeKind, Tallied]] = {}  # by the hook or rule behind them
    gone: set[str] = set()  # such hooks, where they are no longer configured
    removable: dict[str, Tallied] = {}  # today's prompts, by the one allow rule that would remove them
    unwanted: set[str] = set()  # such rules, where the person said No to one of the calls
    not_reached: Tallied = field(default_factory=Tallied)  # calls of turns that now end sooner
    problems: list[str] = []  # why sessions could not be replayed
    held_back: dict[str, str] = {}  # by today's hook, why it is not known what that would have done
    has_unplayed: bool = False  # as in a Comparison

    @property
    def allow_rules(self) -> list[tuple[str, Tallied]]:
        """The one that removes most first."""
        wanted = ((rule, prompts) for rule, prompts in self.removable.items() if rule not in self.unwanted)
        return sorted(wanted, key=lambda each: (-each[1].times, each[0]))

    def add(self, before: Trace, after: Trace, session: str, masks: bool = True) -> None:
        """Both have the paths of one scenario."""
        secrets = Secrets(entries=after.entries)  # a replay's own would spare all that stands in its script
        secrets.distrust_the_script()
        for trace in (before, after):
            secrets.learn_from(trace.secrets)
        old, new, mask = _Side(before), _Side(after), secrets.mask if masks else str
        self.sessions += 1
        self.has_unplayed |= bool(before.unplayed() or after.unplayed())
        old.add_to(self.before)
        new.add_to(self.after)
        for call in (call for path, call in old.calls.items() if path not in new.calls):
            self.not_reached.note(one_line(mask(call.subject), 100), session)
        for cause, kind, example in (*_changes_of_calls(old, new), *_changes_of_hooks(old, new)):
            tallied = self.changes.setdefault(mask(cause), {}).setdefault(kind, Tallied())
            tallied.note(one_line(mask(example), 100), session)
        for run in (run for event in after.of(e.Fired) for run in event.runs if run.broke_by_containment):
            self.held_back.setdefault(mask(_name_of(new.index.hooks[run.hook])), mask(run.hindrance))
        configured = {_name_of(hook) for hook in new.index.hooks.values()}
        self.gone |= {mask(_name_of(hook)) for hook in old.index.hooks.values() if _is_gone(hook, configured)}
        for call in (call for call in new.calls.values() if call.prompts):
            if rule := mask(_one_rule_for(call, after)):
                self.removable.setdefault(rule, Tallied()).note(one_line(mask(call.subject), 100), session)
                if call.end.chain[-1].by == "person" and not call.end.ran:
                    self.unwanted.add(rule)


class _Side:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.index = trace, Index(trace)
        self.sections = sections_of(self.index)
        self.calls: dict[str, _Call] = {}
        for call in self.index.calls.values():
            if call.end:
                requests = (each for each in self.index.events_of(call).values() if each.event == "PermissionRequest")
                self.calls[call.start.path] = _Call(call.end, call.start.text, next(requests, None))

    def add_to(self, totals: PolicyTotals) -> None:
        costs, calls = Costs.of(self.index), self.calls.values()
        totals.calls += len(calls)
        totals.refused += sum(call.is_refused for call in calls)
        totals.prompts += sum(call.prompts for call in calls)
        totals.prompts_unknown += sum(call.end.chain[0].by == "unknown" for call in calls)
        totals.waited_ms += costs.total("waited_ms")
        totals.context_characters += costs.total("context_characters")
        totals.is_partly_timed |= bool(self.trace.record and not self.trace.record.debug_log)

    def cause_of(self, ruling: e.Ruling) -> str:
        hook = self.index.hooks.get(ruling.hook or "")
        if hook:
            return _name_of(hook)
        return "the permission mode" if ruling.by == "mode" else ruling.why

    def subject_at(self, path: str) -> str:
        """A prompt or a reply would read as what a hook was asked about, and it may only have come before."""
        section = self.sections[path]
        is_words = isinstance(self.trace.entries[section.entries[0]], e.StepBegan) and section.is_a_line
        return f"At the step “{one_line(section.subject, 80)}”" if is_words else section.subject

    def deeds_at(self, path: str) -> dict[tuple[_Deed, Hook], str]:
        """With each failure is its cause."""
        deeds: dict[tuple[_Deed, Hook], str] = {}
        for entry in (self.trace.entries[at] for at in self.sections[path].entries):
            if isinstance(entry, e.Context) and entry.hook and entry.words and entry.words.kind in _AS_CONTEXT:
                deeds["context", self.index.hooks[entry.hook]] = ""
            for run in entry.runs if isinstance(entry, e.Fired) else ():
                hook, event = self.index.hooks[run.hook], getattr(entry, "event", "")
                breakage = breakage_of(hook, run, self.trace.workspace)
                if (run.has_failed or breakage) and not run.broke_by_containment:
                    deeds["fails", hook] = breakage.why if breakage else run.failure
                if run.effect("updatedInput"):
                    deeds["rewrites", hook] = ""
                if event not in GUARD_EVENTS and refuses(event, run.decision, run.specific):
                    deeds["blocks", hook] = ""
        return deeds


def _changes_of_calls(old: _Side, new: _Side) -> Iterator[tuple[str, ChangeKind, str]]:
    for path, now in new.calls.items():
        was = old.calls.get(path)
        if was is None or any(call.end.chain[-1].by == "tool" for call in (was, now)):
            continue
        if was.end.chain[-1].by == "unknown" and not (was.end.ran or now.end.ran):
            continue
        if now.is_refused and not was.is_refused:
            yield new.cause_of(now.end.chain[-1]), "newly refused", now.subject
        elif was.is_refused and not now.is_refused:
            yield old.cause_of(was.end.chain[-1]), "now prompts" if now.prompts else "newly allowed", now.subject
        elif now.prompts and not was.prompts and was.end.chain[-1].by != "unknown":
            was_spared = was.end.chain[-1].by in ("hook", "rule")
            asker = next(link for link in reversed(now.end.chain) if link.verdict == "ask")
            cause = old.cause_of(was.end.chain[-1]) if was_spared and asker.by == "mode" else new.cause_of(asker)
            yield cause, "now prompts", now.subject
        elif was.prompts and not now.prompts:
            yield new.cause_of(now.end.chain[-1]), "no longer prompts", now.subject


def _changes_of_hooks(old: _Side, new: _Side) -> Iterator[tuple[str, ChangeKind, str]]:
    for path in (path for path in new.sections if path in old.sections):
        was, now = old.calls.get(path), new.calls.get(path)
        before, after = old.deeds_at(path), new.deeds_at(path)
        if was and now and was.end.ran != now.end.ran:  # what follows a call goes with it
            before, after = (_failures_of_guards(deeds) for deeds in (before, after))
        for own, others in ((after, before), (before, after)):
            for deed, hook in sorted(own, key=lambda each: (each[0], each[1].id)):
                if not any(deed == other[0] and _may_be_one(hook, other[1]) for other in others):
                    gained, lost = _GAINED_AND_LOST[deed]
                    yield _name_of(hook), gained if own is after else lost, own[deed, hook] or new.subject_at(path)


def _failures_of_guards(deeds: dict[tuple[_Deed, Hook], str]) -> dict[tuple[_Deed, Hook], str]:
    return {(deed, hook): why for (deed, hook), why in deeds.items() if (deed, hook.event) == ("fails", "PreToolUse")}


def _is_gone(hook: Hook, configured: set[str]) -> bool:
    return not hook.is_unnamed and _name_of(hook) not in configured


def _may_be_one(hook: Hook, other: Hook) -> bool:
    is_alike = hook.is_unnamed or other.is_unnamed or hook.name == other.name
    return is_alike and hook.event.removeprefix("Subagent") == other.event.removeprefix("Subagent")


def _name_of(hook: Hook) -> str:
    return f"{hook.name} on {hook.event}"


def _one_rule_for(call: _Call, trace: Trace) -> str:
    """The rule that Claude Code would offer for "don't ask again", if one rule is enough."""
    offers = map(as_object, as_list(call.request.payload.get("permission_suggestions")) if call.request else ())
    rules = [as_object(rule) for offer in offers if offer.get("type") == "addRules" for rule in offer["rules"]]
    if len(rules) != 1 or any(link.verdict == "ask" and link.by != "mode" for link in call.end.chain):
        return ""
    tool, pattern = rules[0]["toolName"], rules[0].get("ruleContent")
    return str(f"{tool}({pattern})" if pattern else tool).replace(trace.workspace, trace.project or trace.workspace)
