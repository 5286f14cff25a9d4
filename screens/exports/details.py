"""What the page says of the stop that the reader is at: the answer in plain words first, and the JSON second."""

from collections.abc import Iterator

from screens.exports.markup import Html, tag
from screens.exports.stops import MAX_TEXT, Stop, facts_of, place_of, pretty, why_it_ran
from screens.story import RUN_MARKS, SKIP_MARK
from simulator.trace import entries as e
from simulator.trace.hooks import Effect, Hook, HookRun, Skip
from simulator.trace.trace import Trace
from simulator.wording import clip, listing

MAX_OPEN = 600  # characters of output that are shown without being asked for
_SEEN = {
    "person": "Only the person sees this",
    "claude": "Only Claude sees this",
    "both": "The person and Claude see this",
    "hooksim": "Only hooksim shows this",
}
_TOLD = {"claude": "Claude", "person": "the person", "terminal": "the terminal"}
_RULINGS = {"allow": "good", "ask": "warning", "deny": "bad", "defer": "warning"}
_FATES = {"applied": "good", "overruled": "warning", "ignored": "quiet"}
_KINDS: dict[type, str] = {e.Prompt: "Prompt", e.Reply: "Claude", e.AgentBegan: "Subagent", e.StepBegan: "Caption"}


class Details:
    def __init__(self, trace: Trace) -> None:
        self._trace, self._hooks = trace, trace.hooks()

    def of(self, stop: Stop) -> Iterator[Html]:
        entry, row = stop.entry, stop.row
        if isinstance(entry, e.Fired):
            tone = "plain" if row.tone == "quiet" else row.tone
            yield _verdict(" · ".join(filter(None, (entry.event, entry.match))), entry.summary, tone)
            yield from (self._run(run, entry) for run in entry.runs)
            yield from map(self._skip, entry.skipped)
            yield _fold("Input (stdin)", pretty(entry.payload))
        elif isinstance(entry, e.CallBegan):
            yield _verdict("Claude calls a tool", row.text, "tool")
            yield _fold("Input", pretty(entry.input), is_open=True)
        elif isinstance(entry, e.CallEnded):
            yield _verdict(
                f"Result · {entry.tool}", entry.summary, "good" if entry.ran and not entry.is_error else row.tone
            )
            yield tag("ol.chain", map(_ruling, entry.chain))
            yield _fold("Claude is told" + " (assumed)" * entry.assumed, entry.text, is_open=True)
            yield _fold("Input, as it was in the end", pretty(entry.input))
        else:
            yield _verdict(_KINDS.get(type(entry), row.label or "Session"), _SEEN[row.seen], "plain")
            yield tag("pre.prose", clip(row.text, MAX_TEXT))
        for other, said in stop.rows[1:]:
            if other.seen != "hooksim" and not (isinstance(said, e.Context) and said.form == "prompt"):
                yield _fold(" · ".join(filter(None, (_SEEN[other.seen], other.label))), other.text, is_open=True)
            elif isinstance(said, e.Note):
                yield tag("p.why", other.text)

    def _run(self, run: HookRun, event: e.Fired) -> Html:
        hook, (mark, tone) = self._hooks[run.hook], RUN_MARKS[run.status]
        outputs = {"Prompt": run.prompt, "stdout": run.stdout, "stderr": run.stderr}
        outputs["Files that changed"] = "\n".join(run.changed_files)
        return tag(
            f"section.hook.{tone}",
            self._title(mark, hook, facts_of(run, hook)),
            tag("p.why", f"{why_it_ran(run, hook, event)}."),
            tag("ul.effects", map(_effect, run.effects)) if run.effects else "",
            (_fold(name, text, len(text) <= MAX_OPEN) for name, text in outputs.items() if text),
            _fold(place_of(hook, self._trace), pretty(hook.spec)),
        )

    def _skip(self, skip: Skip) -> Html:
        hook = self._hooks[skip.hook]
        title = self._title(SKIP_MARK, hook, f"{hook.source_label} · did not run")
        return tag("section.hook.quiet", title, tag("p.why", f"{skip.why}."))

    def _title(self, mark: str, hook: Hook, facts: str) -> Html:
        return tag("h3", tag("span.mark", mark), tag("code", hook.name), tag("span.facts", facts))


def _verdict(about: str, answer: str, tone: str) -> Html:
    return tag(f"header.verdict.{tone}", tag("p.about", about), tag("h2", answer))


def _ruling(link: e.Ruling) -> Html:
    return tag("li", tag(f"span.chip.{_RULINGS[link.verdict]}", link.verdict), tag("b", link.by), tag("span", link.why))


def _effect(effect: Effect) -> Html:
    told = f" Told: {listing(_TOLD[audience] for audience in effect.told)}." if effect.told else ""
    given = tag("q", tag("code", effect.field), " ", clip(effect.value.strip(), MAX_OPEN))
    said = tag("div", given, f"{effect.why.rstrip('.')}.{told}")
    return tag("li", tag(f"span.chip.{_FATES[effect.fate]}", effect.fate), said)


def _fold(title: str, text: str, is_open: bool = False) -> Html:
    return tag("details", tag("summary", title), tag("pre", clip(text, MAX_TEXT).rstrip()), open="open" * is_open)
