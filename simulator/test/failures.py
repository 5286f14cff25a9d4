"""Why an expectation failed: what each hook and rule did in the part of the session that it is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec import Struct

from simulator.analysis.barred import barred_calls, why_unasked
from simulator.analysis.diagnosis.diagnoser import Diagnoser, distinct
from simulator.analysis.diagnosis.evidence import selects
from simulator.analysis.diagnosis.finding import Finding
from simulator.analysis.diagnosis.mistakes.blocking import EXIT_1
from simulator.analysis.diagnosis.mistakes.crashes import FAILS
from simulator.analysis.diagnosis.mistakes.output import NOISE, WRONG_SHAPE
from simulator.analysis.diagnosis.mistakes.starting import CANNOT_START, LACKS_PROGRAM
from simulator.analysis.diagnosis.mistakes.telling import UNHEARD
from simulator.analysis.diagnosis.programs import looks_at_git, may_decide
from simulator.analysis.untried import remarks_on_programs
from simulator.common.events import GUARD_EVENTS
from simulator.common.wording import count, listing, one_line
from simulator.scenario.checking.breakage import broken_runs
from simulator.trace.entries import (
    CallBegan,
    CallEnded,
    Checked,
    Entry,
    Fired,
    NotReached,
    Status,
    StepBegan,
    follows_a_call,
)
from simulator.trace.hooks import Effect, Hook, HookRun, Skip, hooks_named, name_apart
from simulator.trace.index import Index
from simulator.trace.trace import Trace

MAX_REASONS = 8
_BY_A_RULE_NOW = "If the rule is meant to take the hook's place, take `by` out of this expectation."
_SEES_GIT = (
    "looks at git, and sees your branch and your uncommitted changes, unless the scenario has `session: {git: true}`"
)
_OF_GIT = r"(?i)^$|git|branch|commit|push|main|master|staged|change|dirty|worktree|[^\x00-\u024f\W]"
_SWITCH = r"(?:^|[;&(\n])\s*(git (?:switch(?: -[cC])?|checkout -[bB]) (\w[\w./+-]*))(?=$|[\s;&)])"
# Even as warnings, these say why a hook did not work.
_ABOUT_BREAKING = [kind.name for kind in (CANNOT_START, LACKS_PROGRAM, FAILS, NOISE, WRONG_SHAPE, EXIT_1)]


class Failure(Struct, frozen=True):
    checks: tuple[Checked, ...]  # that failed at one place in the scenario
    reasons: tuple[str, ...]
    at: str  # the path of the step or call to look at; empty for the whole session
    findings: tuple[Finding, ...] = ()  # the mistakes behind it, which the reasons do not retell
    broken_hook: str = ""  # as `failed` would name it, if the failure is that it did not work
    is_named_alone: bool = False  # that name means no hook that works, so it may be muted by it


def failures_in(trace: Trace, has_own_git: bool = False) -> list[Failure]:
    """With `has_own_git`, the scenario starts from a repository of its own."""
    entries, hooks = trace.entries, trace.hooks()
    began: dict[str, int] = {"": 0}
    failed: dict[str, list[tuple[int, Checked]]] = defaultdict(list)
    for index, entry in enumerate(entries):
        if isinstance(entry, StepBegan | CallBegan) and entry.path:
            began[entry.path] = index
        elif isinstance(entry, Checked) and not (entry.passed or entry.implied):
            failed[entry.path].append((index, entry))
    diagnoser, barred = Diagnoser(trace), barred_calls(trace)
    failures, mistakes = [], [diagnoser.see(index) for index in range(len(entries))]
    for path, found in failed.items():
        end, check = found[0]
        findings = []
        if path in began:
            part = [index for index in range(began[path], end) if check.call_id in (None, entries[index].call_id)]
            is_of_outcome = all(each.is_of_outcome for _, each in found)
            if check.call_id and is_of_outcome:
                part = [index for index in part if not follows_a_call(entries[index])]
            seen = [finding for index in part for finding in mistakes[index]]
            explained = {finding.hook for finding in seen if finding.severity == "error"}
            # Even a guess is worth telling of a guard that let the call by.
            idle = {hook for index in part for hook in _undecided_guards(entries[index], hooks)} - explained
            unheard = () if is_of_outcome else (UNHEARD.name,)
            findings = distinct(
                one for one in seen if one.severity == "error" or one.hook in idle or one.name in unheard
            )
            at, reasons = path, [said for index in part for said in _reasons(entries[index], hooks, check, explained)]
            ran = {run.hook for index in part if isinstance(entry := entries[index], Fired) for run in entry.runs}
            if not is_of_outcome:
                reasons += remarks_on_programs(trace, ran)
            unasked = [why_unasked(call) for call in barred if call.call_id == check.call_id]
            reasons += [*unasked, _BY_A_RULE_NOW] if unasked and check.expected.startswith("denied by") else unasked
            reasons += _spared_its_prompt([entries[index] for index in part], hooks, check)
            if any(looks_at_git(hooks[hook]) for hook in ran):
                reasons += _switch_without_effect(entries[: began[path]])
            reasons += [] if has_own_git else [said for index in part for said in _git_remarks(entries[index], hooks)]
        else:
            at, reasons = _cut_short(entries, path)
        checks = tuple(check for _, check in found)
        failures.append(Failure(checks, tuple(dict.fromkeys(reasons))[:MAX_REASONS], at, tuple(findings)))
    return failures + list(_unexpected_faults(trace, mistakes, has_own_git))


def _undecided_guards(entry: Entry, hooks: dict[str, Hook]) -> list[str]:
    """A logger's mistakes explain nothing. A hook that tried to refuse, in a way that does not count, is no logger."""
    if isinstance(entry, Fired) and entry.event in GUARD_EVENTS and not entry.decision:
        return [run.hook for run in entry.runs if run.effects or run.has_failed or may_decide(hooks[run.hook])]
    return []


def _unexpected_faults(trace: Trace, mistakes: list[list[Finding]], has_own_git: bool) -> Iterator[Failure]:
    """The subject of each is a hook that broke, a file that did not load, or the script."""
    names = {id: hook.name for id, hook in trace.hooks().items()}
    found = [(path, finding) for path, there in zip(Index(trace).paths, mistakes, strict=True) for finding in there]
    found = [(path, one) for path, one in found if _tells_of_breaking(one)]
    broken = [run.hook for run in broken_runs(trace.entries, trace.hooks(), trace.workspace)]
    # To expect such a failure would put hooksim's containment into the test.
    held_back = {names[run.hook] for event in trace.of(Fired) for run in event.runs if run.lacks_a_download}
    breakages = Counter(hook.name for hook in broken)
    parts = {hook.name: name_apart(hook.name_in_a_test, hook, trace.hooks().values()) for hook in broken}
    for check in (check for check in trace.failures() if check.implied):
        own = distinct(one for path, one in found if path == check.path and names.get(one.hook or "") == check.subject)
        others = breakages[check.subject] - 1
        reasons = [f"{check.subject} broke in this run and {count(others, 'more run')}."] if own and others > 0 else []
        has_said_why = "It said: " in check.happened and not re.search(r"(?i)\bgit\b|branch|commit", check.happened)
        if not (has_own_git or has_said_why) and any(
            looks_at_git(hook) for hook in broken if hook.name == check.subject
        ):
            reasons.append(f"{check.subject} {_SEES_GIT}")
        name = "" if check.subject in held_back else parts.get(check.subject, "")
        is_alone = hooks_named(name, trace.hooks().values()) <= {hook.id for hook in broken}
        yield Failure((check,), tuple(reasons), check.path, tuple(own), name, is_alone)


def _tells_of_breaking(finding: Finding) -> bool:
    return finding.severity == "error" or (finding.severity == "warning" and finding.name in _ABOUT_BREAKING)


def _reasons(entry: Entry, hooks: dict[str, Hook], check: Checked, explained: Collection[str | None]) -> Iterator[str]:
    if isinstance(entry, Fired):
        yield from (f"{entry.title}: {said}" for said in _doings(entry, hooks, explained))
    elif isinstance(entry, CallEnded) and not entry.ran and entry.call_id != check.call_id:
        yield f"{entry.tool} did not run: {entry.summary}"


def _doings(event: Fired, hooks: dict[str, Hook], explained: Collection[str | None]) -> Iterator[str]:
    """The hooks that did nothing share one line. Those that a finding has `explained` are left out."""
    runs = [run for run in event.runs if run.hook not in explained]
    skipped = [skip for skip in event.skipped if skip.hook not in explained and _may_explain(skip, hooks, event)]
    silent = [run for run in runs if not (run.failure or run.effects or run.status == "background")]
    yield from (f"{hooks[run.hook].name} {_conduct(run, event.runs)}" for run in runs if run not in silent)
    idle = [f"{listing(hooks[run.hook].name for run in silent)} ran, and said nothing"] if silent else []
    unmatched = [skip for skip in skipped if skip.reason == "matcher"]
    if len(unmatched) > 1:
        named = (f"{hooks[skip.hook].name} ({hooks[skip.hook].matcher})" for skip in unmatched)
        idle.append(f"the matchers of {listing(named)} do not fit")
    others = [skip for skip in skipped if skip not in unmatched or len(unmatched) == 1]
    yield from (f"{hooks[skip.hook].name} did not run: {skip.why}" for skip in others)
    if idle:
        yield "; ".join(idle)
    if event.rivals:
        yield "to test what one of these hooks says, list the others in `mute`, under the scenario's `session`"
    if event.event == "PostToolUseFailure" and any(hook.event == "PostToolUse" for hook in hooks.values()):
        yield "the call failed, so this event fired in place of PostToolUse"
    if event.event == "PreToolUse" and not (event.runs or event.skipped):
        yield "no hook is configured"


def _spared_its_prompt(part: list[Entry], hooks: dict[str, Hook], check: Checked) -> Iterator[str]:
    """For a check that names a PermissionRequest hook, of a call that never came to that event."""
    if check.call_id and not any(isinstance(entry, Fired) and entry.event == "PermissionRequest" for entry in part):
        for hook in hooks.values():
            if hook.event == "PermissionRequest" and hook.name in check.expected:
                yield f"{hook.name} did not run: PermissionRequest fires only for a call that needs a prompt"


def _switch_without_effect(earlier: list[Entry]) -> list[str]:
    """For a scripted command that goes to another branch, if the branch has stayed as it was ever since."""
    branch, idle = None, None
    for entry in earlier:
        if isinstance(entry, Status) and entry.branch != branch:
            branch, idle = entry.branch, None
        elif isinstance(entry, CallEnded) and entry.ran and entry.tool == "Bash":
            for found in re.finditer(_SWITCH, str(entry.input.get("command"))):
                idle = None if found[2] == branch else found
    if idle is None:
        return []
    return [f"`{idle[1]}` never really ran, so the branch is unchanged; give that call `git: {{switch: {idle[2]}}}`"]


def _git_remarks(entry: Entry, hooks: dict[str, Hook]) -> Iterator[str]:
    """A refusal whose reason is plainly about something else needs none."""
    runs = entry.runs if isinstance(entry, Fired) else ()
    deciders = (hooks[run.hook] for run in runs if run.decision and re.search(_OF_GIT, run.reason.strip()))
    for hook in filter(looks_at_git, deciders):
        yield f"{hook.name} {_SEES_GIT}"


def _may_explain(skip: Skip, hooks: dict[str, Hook], event: Fired) -> bool:
    """An agent's or a skill's hook that is not about this tool would not have run in any case."""
    return skip.reason != "inactive" or not event.match or selects(hooks[skip.hook], event.match)


def _conduct(run: HookRun, beside: Sequence[HookRun]) -> str:
    if run.failure:
        said = f". It said: {one_line(run.stderr, 200)}" if run.stderr.strip() else ""
        return f"failed: {run.failure}{said}"
    if run.status == "background":
        return "went to the background, where it decides nothing"
    effects = [
        f"{_named(one)} was {'given too' if run.is_echoed(one, beside) else one.fate}. {one.why}" for one in run.effects
    ]
    words = run.reason if run.decision else run.stderr
    said = f". It said: {one_line(words, 200)}" if words.strip() else ""
    return f"ran: {'; '.join(effects)}{said}"


def _named(effect: Effect) -> str:
    is_a_word = effect.field in ("permissionDecision", "decision") and isinstance(effect.whole, str)
    return f"{effect.field} `{effect.value}`" if is_a_word else effect.field


def _cut_short(entries: list[Entry], path: str) -> tuple[str, list[str]]:
    """The last step that was played before this one was given up, and what ended things there."""
    at, launcher = "", None
    reasons: list[str] = []
    for entry in entries:
        if isinstance(entry, NotReached) and f"{path}.".startswith(f"{entry.path}."):
            break
        if isinstance(entry, StepBegan):
            at, reasons = entry.path, []
        elif isinstance(entry, CallBegan) and path.startswith(f"{entry.path}."):
            launcher = entry.call_id  # of the subagent whose step this is
        elif isinstance(entry, CallEnded) and not entry.ran:
            reasons.append(f"Before it, {entry.tool} did not run: {entry.summary}")
            if entry.call_id == launcher:
                break
        elif isinstance(entry, Fired) and (entry.halted or (entry.decision == "block" and not entry.call_id)):
            reasons.append(f"Before it, on {entry.title}: {entry.summary}")
    return at, reasons or [
        "No turn was under way. A reply needs a `user` step before it, or a Stop hook that blocks",
        "A `claude` step with no calls ends the turn. Its `tools` go in the same step, with no '- ' of their own",
    ]
