"""Answers "why did that happen?" for any row: one sentence first, and then the evidence."""

from msgspec import Struct
from rich.text import Text

from screens.app.model.causes import event_behind, foremost_hook
from screens.app.model.cursor import Cursor
from screens.app.pages.conclusion import conclusion_page
from screens.app.pages.event import about_event, hooks_page, input_diff, input_page, output_page, payload_summary
from screens.app.pages.findings import findings_page
from screens.app.pages.hook import hook_page
from screens.app.pages.sentences import sentence
from screens.app.pages.settings import settings_page
from screens.story.blocks import GAP, Hang, Page, as_json, edit_diff, heading, prose, quoted, section, size_of, words
from screens.story.rows import RULING_MARKS
from simulator.analysis.diagnosis import Finding
from simulator.analysis.diagnosis.diagnoser import distinct
from simulator.common.javascript import Json
from simulator.trace import entries as e
from simulator.trace.hooks import Hook
from simulator.trace.index import CallRecord

TABS = ("Why", "Input", "Output", "Source")


class Inspection(Struct, dict=True):
    """Of the row at the cursor, as things stood then."""

    cursor: Cursor
    chosen: str | None = None  # the hook that the person has selected

    def __post_init__(self) -> None:
        self.recording, self.index = self.cursor.recording, self.cursor.position
        self.entry = self.recording.entries[self.index]
        self._event_at = event_behind(self.recording, self.index, self.cursor.reached)
        behind = None if self._event_at is None else self.recording.entries[self._event_at]
        self.event = behind if isinstance(behind, e.Fired) else None
        self._call = call = self.recording.call_at(self.index)
        self._result = call.end if call and (call.ended or 0) <= self.cursor.reached else None

    @property
    def hook_ids(self) -> list[str]:
        if isinstance(self.entry, e.Configured):
            return [hook.id for hook in self.entry.hooks]
        return self.event.hooks if self.event else []

    @property
    def hook(self) -> Hook | None:
        ids = self.hook_ids
        faulted = (finding.hook for finding in self.findings)
        foremost = foremost_hook(self.recording, self.event) if self.event else None
        wanted = (self.chosen, getattr(self.entry, "hook", None), *faulted, foremost, *ids)
        return next((self.recording.hooks[id] for id in wanted if id in ids), None)

    @property
    def findings(self) -> list[Finding]:
        """Of this row, and of the event behind it. At a refusal, a guess must not stand in front of the reason."""
        is_refusal = bool(self.event and self.event.is_refusal)
        return [finding for finding in self._findings_here() if not (is_refusal and finding.severity == "hint")]

    def _findings_here(self) -> list[Finding]:
        rows = sorted({self.index, self._event_at or self.index})
        return distinct(finding for at in rows for finding in self.recording.findings.get(at, ()))

    @property
    def standing_findings(self) -> list[Finding]:
        """What else is wrong with the hooks here, though it has no part in what happened."""
        own = self.findings
        standing = (finding for id in self.hook_ids for finding in self.recording.findings_of_hook.get(id, ()))
        others = distinct([*self._findings_here(), *standing])
        return [finding for finding in others if all(finding.name != each.name for each in own)]

    def page(self, tab: str) -> Page:
        if tab == "Why" and self.cursor.is_at_end and self.index:
            return [*conclusion_page(self.recording), heading("The last row"), *self._why()]
        if tab == "Why":
            return self._why()
        if tab == "Source" and self.hook:
            hint = [words(("[ and ] select another hook.", "quiet")), GAP] if len(self.hook_ids) > 1 else []
            return [*hint, *hook_page(self.hook, [*self.findings, *self.standing_findings])]
        if tab != "Source" and self.event:
            return input_page(self.event) if tab == "Input" else output_page(self.event, self.recording.hooks)
        if tab == "Input" and isinstance(self.entry, e.CallBegan):
            return [heading("Input", self.entry.tool), as_json(self.entry.input)]
        return [
            words(("No hook has a part in this row. Move to a row marked ◆, or press h to see all hooks.", "quiet"))
        ]

    def _why(self) -> Page:
        selected = hook.id if (hook := self.hook) else None
        page: Page = [sentence(self.cursor, self.event, self._result), GAP]
        if was := self.cursor.changed.get(self.index):
            page += [Hang(words(("Δ ", "accent.bold")), words((f"In the run before: {was}", "accent"))), GAP]
        page += findings_page(self.findings)
        if isinstance(self.entry, e.Configured):
            return page + settings_page(self.recording.trace, self.entry, selected, is_first=not self.index)
        if caption := self._caption():
            page += [Hang(words(("» ", "accent")), words(caption.strip())), GAP]
        page += self._own_detail()
        if self.event:
            page += hooks_page(self.event, self.recording.hooks, selected, self.recording.with_own_paths)
        if standing := self.standing_findings:
            page += [heading("Also wrong with these hooks"), *findings_page(standing)]
        if isinstance(self.entry, e.Fired):
            page += payload_summary(self.entry, self.recording.trace.workspace)
            teller = self.recording.folding.teller.get(self._call.ended or 0) if self._call else None
            if (result := self._result) and teller == self.index:
                page += [*_chain(result), *section("Claude is told", self._words(result.text), tone="context")]
            page += about_event(self.entry.event)
        return page

    def _caption(self) -> str:
        """A call's own waits for the call, though the reply before it is of the same beat."""
        beat = self.recording.beats.all[self.recording.beats.number_at(self.index)]
        call = self.recording.entries[beat.subject]
        return "" if self.index < beat.subject and isinstance(call, e.CallBegan) and call.caption else beat.caption

    def _words(self, text: str) -> Text:
        return words(self.recording.with_own_paths(text).rstrip("\n"))

    def _input(self, given: Json) -> Json:
        """The Input tab has the paths as the hooks got them."""
        own = self.recording.with_own_paths
        return {key: own(value) if isinstance(value, str) else value for key, value in given.items()}

    def _own_detail(self) -> Page:
        entry = self.entry
        match entry:
            case e.CallBegan() | e.CallEnded() if self._call:
                return self._about_the_call(self._call)
            case e.Reply():
                shown = [] if entry.shown is None else section("The person sees", words(entry.shown))
                return [*shown, prose(entry.text), GAP]
            case e.Context():
                return section("Claude reads", self._words(entry.text), size_of(len(entry.text)), "context")
            case e.Notice():
                return section("The person sees", self._words(entry.text))
            case e.Terminal():
                return section("Sequence", words(entry.sequence))
            case e.Prompt():
                return [quoted(self._words(entry.text), "person"), GAP]
            case e.Answered(content=dict(content)):
                return [as_json(content), GAP]
            case e.Forgot():
                return self._forgotten(entry)
        return []

    def _about_the_call(self, call: CallRecord) -> Page:
        began, result, page = call.start, self._result, Page()
        asked = self._input(began.input)
        if result:
            is_told_above = result.ran and len(result.chain) == 1
            page += [] if is_told_above else _chain(result)
            used = self._input(result.input)
            runs = (run for event in self.recording.events_of(call).values() for run in event.runs)
            # A default that Claude Code fills in is no rewrite.
            was_rewritten = used | asked != used or any(run.effect("updatedInput") for run in runs)
            if result.input != began.input and was_rewritten:
                page += section("The input that was used", input_diff(asked, used))
        if self.entry is began:
            return page + section("Claude asks for", edit_diff(began.tool, began.input) or as_json(asked), began.tool)
        if result:
            remark = "assumed: no output is scripted" if result.assumed else ""
            page += section("Claude is told", self._words(result.text), remark, "context")
            page += [heading("Files written"), self._words(", ".join(result.wrote)), GAP] if result.wrote else []
        return page

    def _forgotten(self, entry: e.Forgot) -> Page:
        recording = self.recording
        gone = (recording.entries[at] for at in recording.context.removed(self.index))
        lost = dict.fromkeys(each.text for each in gone if isinstance(each, e.Context) and each.hook)
        page = section("What replaces it", words(entry.summary), tone="context") if entry.summary else []
        if lost:
            page += [
                heading("What hooks had added, and is lost"),
                *(quoted(words(text[:500])) for text in [*lost][-20:]),
            ]
        return page


def _chain(result: e.CallEnded) -> Page:
    return [heading("How it was decided", "the last line decides"), *map(_link, result.chain), GAP]


def _link(ruling: e.Ruling) -> Hang:
    mark, tone = RULING_MARKS[ruling.verdict]
    head = words((f"{mark} {ruling.verdict:<6}", f"{tone}.bold"), (f"{ruling.by:<7} ", "quiet"))
    return Hang(head, words(ruling.why))
