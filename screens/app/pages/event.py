"""An event in the inspector: each hook that was configured for it, and what came of it."""

import json
from collections.abc import Mapping
from itertools import dropwhile, islice

from rich.console import Group
from rich.text import Text

from screens.app.pages.blocks import GAP, Hang, Page, Spread, as_json, clickable, diff, heading, quoted, stream, words
from screens.story import RUN_MARKS, SKIP_MARK
from screens.text import duration
from simulator.events import EVENTS
from simulator.javascript import Json
from simulator.trace.entries import Fired
from simulator.trace.hooks import Effect, Hook, HookRun, Skip
from simulator.wording import clip, count, listing

BAR = 10
_PLUMBING = ("hook_event_name", "tool_use_id", "duration_ms", "turn_id", "message_id")
_FATES = {"applied": "good", "overruled": "warning", "ignored": "warning"}
_AUDIENCES = {"claude": "Claude", "person": "the person", "terminal": "the terminal"}
_SKIPS = {"if": "its `if`", "dropped": "file or entry dropped", "unsupported": "unsupported type"}


def hooks_page(event: Fired, hooks: Mapping[str, Hook], selected: str | None) -> Page:
    total = len(event.runs) + len(event.skipped)
    if not total:
        return []
    remark = f"{len(event.runs)} of {count(total, 'hook')} ran" + ", at the same time" * (len(event.runs) > 1)
    page: Page = [heading("Hooks", f"{event.title} · {remark}")]
    items: list[HookRun | Skip] = [*event.runs, *event.skipped]
    for number, item in enumerate(items):
        hook = hooks[item.hook]
        mark, tone = RUN_MARKS[item.status] if isinstance(item, HookRun) else (SKIP_MARK, "quiet")
        is_selected = hook.id == selected and total > 1
        name = words(
            (f"{mark} ", f"{tone}.bold"),
            (hook.name, "accent.bold" if is_selected else "plain.bold"),
            (" ◂" * is_selected, "accent"),
            (f"  {hook.source_label}", "quiet"),
        )
        timing = _waterfall(item, event, tone) if isinstance(item, HookRun) else words(("did not run", "quiet"))
        page.append(Spread(clickable(name, f"screen.select_hook({number})"), timing))
        page.append(Hang("  ", Group(*_run(item, event)) if isinstance(item, HookRun) else _skip(item)))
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
    return [heading("stdin", "in short; the Input tab has all"), quoted(as_json(own)), GAP] if own else []


def input_page(event: Fired) -> Page:
    remark = "what each hook got" if event.runs else "what a hook would have got"
    page: Page = [heading("stdin", f"{event.title} · {remark}"), as_json(_own_fields(event) | event.payload)]
    for run in event.runs:
        page += [GAP, heading("Prompt", "what the model was asked"), quoted(words(run.prompt))] if run.prompt else []
    return page


def output_page(event: Fired, hooks: Mapping[str, Hook]) -> Page:
    page: Page = []
    for run in event.runs:
        mark, tone = RUN_MARKS[run.status]
        page.append(words((f"{mark} ", tone), (hooks[run.hook].name, "plain.bold"), (f"  {_ending(run)}", "quiet")))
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
        return [_abridged(item, workspace, depth + 1) for item in value[:2]] + ["…"] * (len(value) > 2)
    return clip(value.replace(workspace, "…"), 200) if isinstance(value, str) else value


def _ending(run: HookRun) -> str:
    ending = run.failure or (run.status if run.exit_code is None else f"exit {run.exit_code}")
    return f"{ending} · {duration(run.seconds)}"


def _waterfall(run: HookRun, event: Fired, tone: str) -> Text:
    if run.status == "background":
        return words(("in the background", "quiet"))
    code = "" if run.exit_code is None else f"exit {run.exit_code} "
    whole = max(each.started + each.seconds for each in event.runs) or 1
    start = min(max(int(run.started / whole * BAR), 0), BAR - 1)
    length = min(max(round(run.seconds / whole * BAR), 1), BAR - start)
    bar = words(("╌" * start, "edge"), ("━" * length, tone), ("╌" * (BAR - start - length), "edge"))
    return words((code, "quiet"), bar if len(event.runs) > 1 else "", (f"{duration(run.seconds):>7}", "quiet"))


def _skip(skip: Skip) -> Text:
    tone = "warning" if skip.reason in ("dropped", "unsupported", "disabled") else "quiet"
    label = _SKIPS.get(skip.reason, skip.reason)
    return words((f"{label}: ", f"{tone}.bold"), (skip.why.removeprefix(f"{label} "), tone))


def _run(run: HookRun, event: Fired) -> Page:
    page: Page = []
    if run.failure and not any(effect.field == run.failure for effect in run.effects):
        page.append(words((f"It failed: {run.failure}", "warning")))
    page += [words((f"Its `if` did not really match: {run.doubt}", "warning"))] if run.doubt else []
    page += [words(("The verdict is assumed: none is scripted.", "warning"))] if run.assumed else []
    for effect in run.effects:
        page += _effect(effect, run, event)
    if run.changed_files:
        more = f", and {len(run.changed_files) - 10} more" * (len(run.changed_files) > 10)
        page.append(words(("changed ", "context.bold"), (", ".join(run.changed_files[:10]) + more, "context")))
    if run.status == "background":
        page.append(words(("Its output comes later, as an event of its own.", "quiet")))
    return page or [words(("It said nothing, so it has no objection.", "quiet"))]


def _effect(effect: Effect, run: HookRun, event: Fired) -> Page:
    told = listing(_AUDIENCES[audience] for audience in effect.told)
    page: Page = [
        words(
            (effect.field, "person"),
            (f" {effect.fate}", f"{_FATES[effect.fate]}.bold"),
            (f"  {effect.why.rstrip('.')}." * bool(effect.why), ""),
            (f" Told: {told}." * bool(told), "context"),
        )
    ]
    if effect.field == "updatedInput" and isinstance(effect.whole, dict):
        return [*page, quoted(input_diff(event.payload.get("tool_input"), effect.whole))]
    return page + [quoted(words((clip(effect.value.strip(), 600), "quiet")))] * bool(effect.value.strip())
