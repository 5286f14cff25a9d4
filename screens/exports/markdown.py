"""A trace as Markdown: the story as a list, with each hook that did something folded under its event."""

from collections.abc import Iterator
from textwrap import indent

from msgspec.structs import replace

from screens.exports.quoting import block, code, words
from screens.exports.stops import Stop, place_of, stops_of, tally
from screens.story.rows import Row
from screens.story.runs import runs_of, skips_of
from simulator.common.systems import relative
from simulator.common.wording import clip, one_line
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.index import Index
from simulator.trace.trace import Trace

MAX_TEXT = 2_000
MAX_INLINE = 200
TODAYS_HOOKS = "Those in the record, and those of today's settings. The session's own settings may have differed."
_AUDIENCES = {"claude": "to Claude", "person": "to the person"}


def as_markdown(trace: Trace) -> str:
    index = Index(trace)
    hooks = index.hooks
    parts = [f"# {words(trace.name)}", words(trace.description), " · ".join(text for text, _ in tally(index.totals))]
    if hooks:
        parts += ["## Hooks", TODAYS_HOOKS if trace.record else ""]
        parts += ["\n".join(_hook(hook, trace) for hook in hooks.values())]
    parts.append("## Session")
    items: list[str] = []
    for stop in (stop for stop in stops_of(index) if not stop.is_idle):
        if (heading := _heading(stop)) and not stop.depth:
            parts += ["\n".join(items), heading]
            items = []
        items += (indent(item, "  " * stop.depth) for item in _items(stop, index, bool(heading) and not stop.depth))
    about = f"Simulated by hooksim {trace.hooksim}, mirroring Claude Code {trace.claude_code}. The hooks really ran."
    about = f"The record of a real session of Claude Code {trace.claude_code}." if trace.record else about
    return "\n\n".join(filter(None, [*parts, "\n".join(items), f"*{words(about)}*"])) + "\n"


def _hook(hook: Hook, trace: Trace) -> str:
    when = " ".join(filter(None, (words(hook.event), code(hook.matcher or ""))))
    where = f"{words(hook.source_label)}, {code(place_of(hook, trace))}"
    if hook.is_unnamed:
        return f"- {when}: a hook that the transcript does not name"
    off = f". It cannot run: {words(hook.off.why)}" if hook.off else ""
    return f"- {when}: {code(clip(hook.text, MAX_INLINE))} ({where}){off}"


def _heading(stop: Stop) -> str:
    """A prompt starts a section, and a caption stands between lists."""
    if isinstance(stop.entry, e.StepBegan):
        return f"> {words(stop.caption)}"
    if isinstance(stop.entry, e.Prompt) and stop.row.tone == "person":
        text = stop.row.text
        return f"### ❯ {words(text)}" if _is_short(text) else f"### ❯ A prompt\n\n{block(clip(text, MAX_TEXT))}"
    return ""


def _items(stop: Stop, index: Index, is_headed: bool) -> Iterator[str]:
    for row, entry in stop.rows[is_headed:]:
        if entry.is_echo:
            continue
        if isinstance(entry, e.Context) and not entry.hook:  # a file such as CLAUDE.md would bury the hooks
            row = replace(row, text=one_line(row.text, MAX_INLINE))
        yield _item(row, is_code=isinstance(entry, e.CallBegan | e.Terminal) or "  " in row.text)
        if isinstance(entry, e.CallBegan) and entry.caption:
            yield f"  > {words(entry.caption)}"
        if isinstance(entry, e.Fired):
            yield from (indent(line, "  ") for line in _runs(entry, index.hooks, index.trace.workspace))


def _item(row: Row, is_code: bool) -> str:
    label = f"**{words(row.label)}**" if row.label else ""
    audience = f"*({_AUDIENCES[row.seen]})*" if row.seen in _AUDIENCES else ""
    head = " ".join(filter(None, ("-", row.mark, label, audience)))
    if _is_short(row.text):
        return f"{head} {(code if is_code else words)(row.text)}".rstrip()
    return f"{head}\n{indent(block(clip(row.text, MAX_TEXT)), '  ')}"


def _runs(event: e.Fired, hooks: dict[str, Hook], workspace: str) -> Iterator[str]:
    for run in runs_of(event, hooks):
        yield f"- {run.mark} {code(run.hook.name)} {words(run.facts)}"
        yield from (f"  - {words(caveat)}" for caveat in run.caveats)
        for effect, fate, _, why in run.effects:
            value = code(clip(relative(effect.value, workspace), MAX_INLINE))
            yield f"  - {code(effect.field)} {fate}: {words(why)} {value}".rstrip()
    for skip in skips_of(event, hooks):
        yield f"- {skip.mark} {code(skip.hook.name)} {skip.status}: {words(skip.skip.why)}"


def _is_short(text: str) -> bool:
    return len(text) <= MAX_INLINE and "\n" not in text
