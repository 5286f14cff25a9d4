"""How a hook's run reads, or its not running. Unlike a row's, this text has yet to be made safe to show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from screens.story.rows import Tone
from screens.text import changed_lines, duration
from simulator.common.wording import count, listing
from simulator.scenario.checking.breakage import breakage_of
from simulator.trace.containment import account_of
from simulator.trace.entries import Fired
from simulator.trace.hooks import Effect, FileChange, Hook, HookRun, RunStatus, Skip

_MARKS: dict[RunStatus, tuple[str, Tone]] = {
    "ok": ("✓", "good"),
    "blocked": ("✗", "bad"),
    "failed": ("!", "warning"),
    "timed out": ("!", "warning"),
    "not started": ("!", "warning"),
    "cancelled": ("–", "quiet"),
    "background": ("…", "quiet"),
    "unknown": ("·", "quiet"),
}
MAX_FILES = 10
_HELD_BACK: tuple[str, Tone] = ("?", "warning")
SHARED = "By this hook, or by another that ran at the same time:"
INFERRED = "It matches under today's settings, so it may have run without a trace. The session's settings may differ"
_AUDIENCES = {"claude": "Claude", "person": "the person"}


class EffectView(NamedTuple):
    effect: Effect
    fate: str  # the effect's own, or "agreed"
    tone: Tone
    why: str  # in whole sentences, with who was told


class RunView(NamedTuple):
    hook: Hook
    run: HookRun
    mark: str
    tone: Tone
    ending: str  # such as "exit 2", or how it failed
    facts: str  # the one line beside its name
    caveats: list[str]  # sentences that every view shows with the run
    effects: list[EffectView]
    texts: dict[str, str]  # what it was asked, printed and changed, where there is any
    shares_changes: bool = False  # another hook that ran at the same time may have made them


class SkipView(NamedTuple):
    hook: Hook
    skip: Skip
    tone: Tone
    mark: str = "○"
    status: str = "did not run"


def runs_of(event: Fired, hooks: Mapping[str, Hook]) -> list[RunView]:
    return [view_of_run(hooks[run.hook], run, event.runs) for run in event.runs]


def skips_of(event: Fired, hooks: Mapping[str, Hook]) -> list[SkipView]:
    """The hooks of which there is no run: those that a real session may have run, and then those that did not run."""
    guesses = (Skip(hook, "inferred", INFERRED) for hook in event.inferred)
    inferred = [SkipView(hooks[skip.hook], skip, "quiet", "≈", "inferred") for skip in guesses]
    return inferred + [view_of_skip(hooks[skip.hook], skip) for skip in event.skipped]


def view_of_run(hook: Hook, run: HookRun, beside: Sequence[HookRun]) -> RunView:
    """`beside` is all the runs of its event."""
    mark, tone = _HELD_BACK if run.cause == "contained" else _MARKS[run.status]
    if run.status == "ok" and (any(effect.is_lost for effect in run.effects) or breakage_of(hook, run, "")):
        mark, tone = _MARKS["failed"]  # a tick would say that it had worked
    ending = run.failure or (run.status if run.exit_code is None else f"exit {run.exit_code}")
    # After exit 0, the code says nothing of what the hook decided.
    decision: str | None = run.decision if run.exit_code == 0 else ""
    decision = "deny" if decision == "block" and hook.event == "PreToolUse" else decision
    if run.status == "unknown":
        ending = "its end is not recorded"
    time = duration(run.seconds) if run.is_timed else ""
    facts = (hook.source_label, ending, decision, "assumed verdict" if run.assumed else "", time)
    texts = {"prompt": run.prompt, "stdout": run.stdout, "stderr": run.stderr, "changed": changes_by([run])}
    shares = any(set(run.changed_files) & set(other.changed_files) for other in beside if other.hook != run.hook)
    if shares:
        texts["changed"] = f"{SHARED}\n{texts['changed']}"
    texts["sent"] = "\n".join(held.body for held in run.held_back if held.body)
    return RunView(
        hook,
        run,
        mark,
        tone,
        ending=ending,
        facts=" · ".join(filter(None, facts)),
        caveats=caveats_of(run),
        effects=[_view_of_effect(effect, run, beside) for effect in run.effects],
        texts={name: text for name, text in texts.items() if text.strip()},
        shares_changes=shares,
    )


def view_of_skip(hook: Hook, skip: Skip) -> SkipView:
    return SkipView(hook, skip, "warning" if skip.reason in ("dropped", "unsupported", "disabled") else "quiet")


def changes_by(runs: Sequence[HookRun]) -> str:
    """As diffs, where the trace has them. A build may change hundreds of files."""
    in_order = sorted(runs, key=lambda run: run.started + run.seconds)
    changes = list({change.path: change for run in in_order for change in run.file_changes}.values())
    if not changes:
        return ", ".join(dict.fromkeys(name for run in runs for name in run.changed_files))
    rest = [f"and {count(len(changes) - MAX_FILES, 'more file')}"] if len(changes) > MAX_FILES else []
    return "\n\n".join([*map(_as_a_diff, changes[:MAX_FILES]), *rest])


def _as_a_diff(change: FileChange) -> str:
    return "\n".join([f"{change.how} {change.path}", *changed_lines(change.before, change.after)])


def caveats_of(run: HookRun) -> list[str]:
    caveats = [f"Its `if` did not really match: {run.doubt}"] if run.doubt else []
    if run.is_reconstructed:
        caveats.append("The transcript lacks its raw output. Its answer is taken from what Claude Code said and did.")
    if scripted := [held for held in run.held_back if held.scripted]:
        caveats.append(f"The scenario answered {listing(dict.fromkeys(map(str, scripted)))}.")
    if run.cause != "contained" and (others := [held for held in run.held_back if not held.scripted]):
        caveats.append(f"{account_of(others)}.")
    return caveats


def _view_of_effect(effect: Effect, run: HookRun, beside: Sequence[HookRun]) -> EffectView:
    why = f"{effect.why.rstrip('.')}."
    if told := [_AUDIENCES[audience] for audience in effect.told if audience in _AUDIENCES]:
        why += f" Told: {listing(told)}."
    fate = "agreed" if run.is_echoed(effect, beside) else effect.fate
    return EffectView(effect, fate, "good" if fate in ("applied", "agreed") else "warning", why)
