"""An event in the inspector: each hook that was configured for it, and what came of it."""

import json
from collections.abc import Callable, Mapping
from itertools import dropwhile, islice

from rich.console import Group
from rich.text import Text

from screens.story.blocks import (
    GAP,
    Hang,
    Page,
    Spread,
    as_json,
    clickable,
    diff,
    file_diff,
    heading,
    quoted,
    section,
    stream,
    words,
)
from screens.story.runs import SHARED, EffectView, RunView, SkipView, runs_of, skips_of
from screens.text import duration, some_of
from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.common.wording import clip, count
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook, HookRun

MAX_QUOTED = 400  # characters of one output

BAR = 10
_PLUMBING = ("hook_event_name", "tool_use_id", "duration_ms", "turn_id", "message_id")
_SKIPS = {"if": "its `if`", "dropped": "file or entry dropped", "unsupported": "unsupported type"}


def hooks_page(event: Fired, hooks: Mapping[str, Hook], selected: str | None, own: Callable[[str], str]) -> Page:
    """`own` makes the paths in a text the project's own."""
    total = len(event.hooks)
    if not total:
        return []
    ran = "seen to run" if event.inferred else "ran"
    remark = f"{len(event.runs)} of {count(total, 'hook')} {ran}" + (
        ", at the same time" if len(event.runs) > 1 else ""
    )
    page: Page = [heading("Hooks", f"{event.title} · {remark}")]
    views: list[RunView | SkipView] = [*runs_of(event, hooks), *skips_of(event, hooks)]
    for number, view in sorted(enumerate(views), key=lambda each: each[1].hook.id != event.decided_by):
        hook = view.hook
        title = (f"{hook.name} ◂", "accent.bold") if hook.id == selected and total > 1 else (hook.name, "plain.bold")
        name = words((f"{view.mark} ", f"{view.tone}.bold"), title, (f"  {hook.source_label}", "quiet"))
        timing = _waterfall(view.run, event, view.tone) if isinstance(view, RunView) else words((view.status, "quiet"))
        page.append(Spread(clickable(name, f"screen.select_hook({number})"), timing))
        page.append(Hang("  ", Group(*_run(view, event, own)) if isinstance(view, RunView) else _skip(view)))
    return [*page, GAP]


def about_event(name: str) -> Page:
    if (event := EVENTS.get(name)) is None:
        return []
    said = [f"Fires when {event.when[0].lower()}{event.when[1:]}.".replace("claude", "Claude")]
    said += [f"A matcher sees {event.matches}."] if event.matches else []
    said.append(f"On exit 2: {event.block.value}.")
    return [heading("About", name), words((" ".join(said), "quiet"))]


def payload_summary(event: Fired, workspace: str) -> Page:
    own = {key: _abridged(value, workspace) for key, value in _own_fields(event).items() if key not in _PLUMBING}
    return section("stdin", as_json(own), "in short; the Input tab has all") if own else []


def input_page(event: Fired) -> Page:
    remark = "what each hook got" if event.runs else "what a hook would have got"
    page: Page = [heading("stdin", f"{event.title} · {remark}"), as_json(_own_fields(event) | event.payload)]
    for run in event.runs:
        page += [GAP, heading("Prompt", "what the model was asked"), quoted(words(run.prompt))] if run.prompt else []
    return page


def output_page(event: Fired, hooks: Mapping[str, Hook]) -> Page:
    page: Page = []
    for view in runs_of(event, hooks):
        run, ending = view.run, f"  {view.ending} · {duration(view.run.seconds)}"
        page.append(words((f"{view.mark} ", view.tone), (view.hook.name, "plain.bold"), (ending, "quiet")))
        for name, text, colour in (("stdout", run.stdout, ""), ("stderr", run.stderr, "warning")):
            page.append(heading(name, "" if text else "empty"))
            page += [quoted(words(stream(text), style=colour))] if text else []
        page.append(GAP)
    return page or [words((f"No hook ran on {event.title}, so there is no output.", "quiet"))]


def input_diff(before: object, after: object) -> Text:
    old, new = (json.dumps(value, indent=2, ensure_ascii=False, sort_keys=True) for value in (before, after))
    return diff(old, new, context=9)


def _own_fields(event: Fired) -> Json:
    """They follow the fields that every event has."""
    return dict(dropwhile(lambda item: item[0] != "hook_event_name", event.payload.items()))


def _abridged(value: object, workspace: str, depth: int = 0) -> object:
    if isinstance(value, dict | list) and depth > 2:
        return "…"
    if isinstance(value, dict):
        return {key: _abridged(item, workspace, depth + 1) for key, item in islice(value.items(), 12)}
    if isinstance(value, list):
        return [_abridged(item, workspace, depth + 1) for item in value[:2]] + (["…"] if len(value) > 2 else [])
    return clip(value.replace(workspace, "…"), 200) if isinstance(value, str) else value


def _waterfall(run: HookRun, event: Fired, tone: str) -> Text:
    if run.status == "background":
        return words(("in the background", "quiet"))
    code = "" if run.exit_code is None else f"exit {run.exit_code} "
    if not run.is_timed:
        return words((code.strip(), "quiet"))
    whole = max(each.started + each.seconds for each in event.runs) or 1
    start = min(max(int(run.started / whole * BAR), 0), BAR - 1)
    length = min(max(round(run.seconds / whole * BAR), 1), BAR - start)
    bar = words(("╌" * start, "edge"), ("━" * length, tone), ("╌" * (BAR - start - length), "edge"))
    return words((code, "quiet"), bar if len(event.runs) > 1 else "", (f"{duration(run.seconds):>7}", "quiet"))


def _skip(view: SkipView) -> Text:
    label = _SKIPS.get(view.skip.reason, view.skip.reason)
    return words((f"{label}: ", f"{view.tone}.bold"), (view.skip.why.removeprefix(f"{label} "), view.tone))


def _run(view: RunView, event: Fired, own: Callable[[str], str]) -> Page:
    run, warnings = view.run, list(view.caveats)
    is_an_effect = run.cause == "exit code" and any(effect.field == f"exit {run.exit_code}" for effect in run.effects)
    if run.failure and not is_an_effect:
        warnings.insert(0, f"It failed: {run.failure}")
    if run.assumed:
        warnings.append("The verdict is assumed: none is scripted.")
    page: Page = [words((warning, "warning")) for warning in warnings]
    for effect in view.effects:
        page += _effect(effect, event, own)
    if view.shares_changes:
        page.append(words((SHARED, "quiet")))
    shown = [change for change in run.file_changes if change.before or change.after]
    for change in shown:
        page += [words((f"{change.how} ", "context.bold"), (change.path, "context")), quoted(file_diff(change))]
    if others := [name for name in run.changed_files if all(name != change.path for change in shown)]:
        page.append(words(("changed ", "context.bold"), (", ".join(some_of(others)), "context")))
    if run.status == "background":
        page.append(words(("Its output comes later, as an event of its own.", "quiet")))
    elif run.status == "unknown":
        page.append(words(("The record does not say how it ended.", "quiet")))
    return page or [words(("It said nothing, so it has no objection.", "quiet"))]


def _effect(view: EffectView, event: Fired, own: Callable[[str], str]) -> Page:
    effect = view.effect
    said = words((effect.field, "person"), (f" {view.fate}", f"{view.tone}.bold"), f"  {view.why}")
    if effect.field == "updatedInput" and isinstance(effect.whole, dict):
        return [said, quoted(input_diff(event.payload.get("tool_input"), effect.whole))]
    text = clip(effect.whole.strip(), MAX_QUOTED) if isinstance(effect.whole, str) else effect.value
    return [said, quoted(words((own(text), "quiet")))] if effect.value else [said]
