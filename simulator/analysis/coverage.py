"""Which hooks a set of sessions fired, which guards it saw refuse, and which rules decided a call."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from simulator.analysis.barred import unasked_calls
from simulator.analysis.samples import samples_for
from simulator.common.events import EVENTS, GUARD_EVENTS, Block
from simulator.common.modes import Behavior
from simulator.common.wording import listing
from simulator.configuration.code import code_of
from simulator.configuration.document import as_object
from simulator.configuration.helpers import with_helpers
from simulator.configuration.rule_validity import why_skipped
from simulator.hooks.matcher import mismatch
from simulator.permissions.rules import GOVERNED_BY, Rule, command_matches
from simulator.scenario.checking.breakage import breakage_of, has_ended
from simulator.tools.catalog import names_of
from simulator.trace.entries import CallEnded, Checked, Configured, Fired, StepBegan
from simulator.trace.hooks import Hook, HookRun, Skip
from simulator.trace.trace import Trace

NOT_A_GUARD = "hooksim: not a guard"  # in a comment
_RULE_LISTS: tuple[Behavior, ...] = ("deny", "ask", "allow")
_REFUSING = (Block.DENIES_CALL, Block.REJECTS_PROMPT, Block.KEEPS_WORKING, Block.REFUSES)
# Any failing exit counts: a guard that refuses with exit 1 is just the kind that must be listed.
_SIGN_OF_REFUSAL = (
    r"\b(exit|exitCode|SystemExit|return)[ (=]+[12]\b|\b(deny|ask|decline)\b"
    r"|(?<![a-z]{3} )(?<!\()\bblock\b(?![.\[])"  # and not in a sentence, or a variable for a block of a transcript
)
_ONLY_A_CD = r"\s*cd [^;&]*$"


class Covered(Struct):
    hook: Hook
    fired: bool = False
    refused: bool = False
    refused_unchecked: bool = False  # where nothing is expected, so the test would pass without the refusal too
    worked: bool = False  # some run of it was seen to end well
    is_unsteady: bool = False  # but another run broke and failed a test, so it does not count as working
    spoke: bool = False  # some run of it printed or decided something
    remark: str = ""  # why it did not run, or how it last failed
    nearest_miss: Skip | None = None
    forestalled: str = ""  # a deny rule that refused a call before this hook was asked about it
    sign_of_refusal: str = ""  # why it is taken for a guard before it has been seen to refuse

    @property
    def is_guard(self) -> bool:
        return _can_refuse(self.hook) and (self.refused or self.refused_unchecked or bool(self.sign_of_refusal))


class Coverage(Struct, frozen=True):
    hooks: tuple[Covered, ...]
    idle_rules: dict[str, list[str]] = {}  # under deny, ask and allow: those that decided no call. They cost no percent
    forestalled_rules: dict[str, str] = {}  # for those of them that fit a call which hooks refused first, their names
    inert_rules: list[str] = []  # such as Write(PATH), which no test could make decide

    @property
    def guards(self) -> list[Covered]:
        return [item for item in self.hooks if item.is_guard]

    @property
    def never_fired(self) -> list[Covered]:
        return [item for item in self.hooks if not item.fired]

    @property
    def never_refused(self) -> list[Covered]:
        return [item for item in self.guards if not item.refused]

    @property
    def never_worked(self) -> list[Covered]:
        return [item for item in self.hooks if item.fired and not (item.worked or item.is_unsteady)]

    @property
    def always_silent(self) -> list[Covered]:
        """They cost no percent: a logger is right to be silent. A guard is listed as one that never refused."""
        return [item for item in self.hooks if item.worked and not (item.spoke or item.is_guard)]

    @property
    def goals(self) -> int:
        """Each hook is to work, and each guard also to refuse."""
        return len(self.hooks) + len(self.guards)

    @property
    def met(self) -> int:
        return sum(item.worked for item in self.hooks) + sum(item.refused for item in self.guards)

    @property
    def percent(self) -> float:
        """With no hooks, as when settings are lost, it is 0."""
        return 100 * self.met / self.goals if self.goals else 0


def measure(traces: Iterable[Trace]) -> Coverage:
    seen: dict[tuple[str, str], Covered] = {}
    rules: dict[tuple[str, str], bool] = {}
    refused_first: dict[str, str] = {}
    inert: dict[str, None] = {}
    faulted: set[str] = set()  # the names of the hooks whose breaking failed a test
    for trace in traces:
        faulted.update(check.subject for check in trace.failures() if check.implied)
        _credit_rules(rules, trace)
        inert |= dict.fromkeys(text for _, text in _rules_in(trace) if _is_inert(text))
        refused_first |= _commands_refused_by_hooks(trace)
        own: dict[str, Covered] = {}
        for key, hook in trace.hooks().items():
            if (hook.location.file, key) not in seen:
                seen[hook.location.file, key] = Covered(hook, sign_of_refusal=_sign_of_refusal(hook, trace))
            own[key] = seen[hook.location.file, key]
        copies: dict[str, dict[str, Covered]] = {}  # they share the end of a background run too
        for event, is_checked in _events_in(trace):
            for run in event.runs:
                for item in (own[run.hook], *(copies.get(run.hook, {}).values() if event.late else ())):
                    _credit(item, run, trace.workspace, is_checked, event.late)
            for skip in event.skipped:
                skipped = own[skip.hook]
                twins = [run for run in event.runs if own[run.hook].hook.text == skipped.hook.text]
                if skip.reason == "duplicate" and twins:  # it runs, as another copy of itself
                    copies.setdefault(twins[0].hook, {})[skip.hook] = skipped
                    _credit(skipped, twins[0], trace.workspace, is_checked)
                else:
                    skipped.nearest_miss = max(skipped.nearest_miss or skip, skip, key=_nearness)
        _note_forestalled(own.values(), trace)
        _credit_checked_files(own, trace)
    for item in seen.values():
        if item.worked and item.remark and item.hook.name in faulted:
            item.worked, item.is_unsteady = False, True
        if not item.fired and not item.remark:
            item.remark = _why_never_fired(item)
    idle: dict[str, list[str]] = {
        kind: [rule for (of, rule), used in rules.items() if of == kind and not used] for kind in _RULE_LISTS
    }
    forestalled = _forestalled([*idle["deny"], *idle["ask"]], refused_first)
    idle = {kind: listed for kind, listed in idle.items() if listed}
    return Coverage(tuple(seen.values()), idle, forestalled, list(inert))


def _events_in(trace: Trace) -> Iterator[tuple[Fired, bool]]:
    """Each with whether an expectation is about it: one on its call, on a step that is under way, or on the session."""
    checks = [check for check in trace.of(Checked) if not (check.implied or check.is_blind_to_refusals)]
    calls = {check.call_id for check in checks} - {None}
    paths = {check.path for check in checks if check.call_id is None}
    steps: dict[str | None, str] = {}  # that is under way in each conversation
    for entry in trace.entries:
        if isinstance(entry, StepBegan):
            steps[entry.agent_id] = entry.path
        elif isinstance(entry, Fired):
            yield (
                entry,
                entry.call_id in calls or not paths.isdisjoint(("", steps.get(None), steps.get(entry.agent_id))),
            )


def _forestalled(rules: list[str], refused_first: dict[str, str]) -> dict[str, str]:
    patterns = {text: rule.pattern or "*" for text in rules if (rule := Rule.parse(text)).tool == "Bash"}
    return {
        text: names
        for text, pattern in patterns.items()
        for command, names in refused_first.items()
        if command_matches(pattern, command)
    }


def _commands_refused_by_hooks(trace: Trace) -> dict[str, str]:
    """With their names. Rules for Bash have their say only after the hooks."""
    hooks = trace.hooks()
    refusals = (event for event in trace.of(Fired) if event.title == "PreToolUse:Bash" and event.decision == "block")
    return {
        str(as_object(event.payload.get("tool_input")).get("command")): listing(
            sorted(hooks[run.hook].name for run in event.runs if run.decision == "block")
        )
        for event in refusals
    }


def _nearness(skip: Skip) -> int:
    return {"inactive": 0, "matcher": 1, "if": 2}.get(skip.reason, 3)


def _why_never_fired(item: Covered) -> str:
    hook, skip = item.hook, item.hook.off or item.nearest_miss
    if (skip is None or skip.reason in ("matcher", "if")) and not samples_for(hook):
        return "it seems that nothing can make it fire; `hooksim check` may say why"
    if skip is None:
        return f"no scenario reaches {hook.event}"
    reasons = {
        "matcher": f"nothing that fits its matcher got as far as {hook.event}",
        "if": f"no call in the scenarios passes its `if`, {hook.spec.get('if')}",
        "muted": "the scenarios that reach it mute it",
    }
    return reasons.get(skip.reason, skip.why)


def _credit_checked_files(items: dict[str, Covered], trace: Trace) -> None:
    """A formatter never speaks, and a test does not track files. What it expects of one shows the work."""
    checks = [check for check in trace.of(Checked) if check.file and check.passed]
    calls, ends = {check.call_id for check in checks} - {None}, tuple(f"/{check.file}" for check in checks)
    for event in (event for event in trace.of(Fired) if event.event == "PostToolUse"):
        if event.call_id in calls or str(as_object(event.payload.get("tool_input")).get("file_path")).endswith(ends):
            for run in event.runs:
                items[run.hook].spoke = True
    names = {Path(check.file).name for check in checks if check.file}
    for item in items.values():  # a logger's file is known by its name
        item.spoke |= item.fired and any(name in code_of(item.hook).text for name in names)


def _note_forestalled(items: Iterable[Covered], trace: Trace) -> None:
    rules = {call.tool: call.chain[-1].why for call in unasked_calls(trace)}
    for item in (item for item in items if item.hook.event == "PreToolUse"):
        for tool, rule in rules.items():
            if not mismatch(item.hook.matcher, "PreToolUse", names_of(tool)):
                item.forestalled = rule


def _credit_rules(rules: dict[tuple[str, str], bool], trace: Trace) -> None:
    """A rule that names the real project is played with the workspace's path in it."""
    rulings = (ruling for call in trace.of(CallEnded) for ruling in call.chain)
    named = ((one.verdict, rule) for one in rulings for rule in (one.rule, *one.more_rules) if rule)
    used = {(verdict, rule.replace(trace.workspace, trace.project or "")) for verdict, rule in named}
    for kind, text in _rules_in(trace):
        if not _is_inert(text):
            rules[kind, text] = rules.get((kind, text)) or (kind, str(Rule.parse(text))) in used


def _rules_in(trace: Trace) -> Iterator[tuple[Behavior, str]]:
    """But for the malformed, which are findings."""
    for loaded in trace.of(Configured):
        for kind in _RULE_LISTS:
            yield from ((kind, text) for text in map(str, loaded.rules.get(kind, ())) if not why_skipped(text, kind))


def _is_inert(text: str) -> bool:
    """It is for `check` to say whether that costs anything."""
    rule = Rule.parse(text)
    return rule.tool in GOVERNED_BY and rule.pattern is not None


def _credit(item: Covered, run: HookRun, workspace: str, is_checked: bool, is_late: bool = False) -> None:
    """A crash that exits 2 blocks the call, but is no proof that the guard works. A late refusal stops nothing."""
    item.fired |= run.status != "not started"
    if breakage := breakage_of(item.hook, run, workspace):
        item.remark = breakage.why
    elif run.is_in_doubt and not has_ended(run):
        item.remark = run.hindrance
    elif run.assumed:
        item.remark = "its verdict was only assumed; script one under `verdicts`"
    elif not has_ended(run):
        item.remark = item.remark or "it was still running when the session ended; add a `wait` step"
    else:
        item.worked = True
        item.spoke |= bool(run.effects or run.changed_files)
        if _refuses(run) and not (run.is_in_doubt or is_late):
            item.refused |= is_checked
            item.refused_unchecked |= not is_checked


def _refuses(run: HookRun) -> bool:
    """To ask counts, since the call does not simply go ahead."""
    return run.decision in ("block", "ask", "defer") or any(
        effect.fate != "ignored"
        and (effect.field == "continue" or (effect.field in ("decision", "action") and _is_no(effect.whole)))
        for effect in run.effects
    )


def _is_no(answer: object) -> bool:
    return answer.get("behavior") == "deny" if isinstance(answer, dict) else answer in ("decline", "cancel")


def _can_refuse(hook: Hook) -> bool:
    """A worktree hook that fails has not refused; it has broken."""
    event = EVENTS.get(hook.event)
    return event is not None and (event.name in GUARD_EVENTS or (event.block in _REFUSING and event.json_blocks))


def looks_like_a_guard(hook: Hook) -> bool:
    """For a command hook that has its helpers among its scripts."""
    return _may_be_a_guard(hook) and bool(code_of(hook).refusal)


def _may_be_a_guard(hook: Hook) -> bool:
    is_disowned = any(NOT_A_GUARD in text for text in (hook.text, *(script.text for script in hook.scripts)))
    return _can_refuse(hook) and not (hook.spec.get("async") or hook.spec.get("asyncRewake") or is_disowned)


def _sign_of_refusal(hook: Hook, trace: Trace) -> str:
    """A guess, so that a hook that only logs is not asked for a refusal. A helper's `return 1` is no sign."""
    if not _may_be_a_guard(hook):
        return ""
    if hook.type != "command":
        return f"its type, {hook.type}" if hook.type in ("prompt", "agent") or hook.event in GUARD_EVENTS else ""
    signs = (line for line, _ in code_of(hook).matches(_SIGN_OF_REFUSAL) if not re.match(_ONLY_A_CD, line.text))
    line = code_of(with_helpers(hook, Path(trace.workspace))).refusal or next(signs, None)
    if line and line.is_command and hook.scripts and re.search(_SIGN_OF_REFUSAL, hook.name):
        return "its name"
    return f"{line.quoted} ({Path(line.location.file).name}:{line.location.line})" if line else ""
