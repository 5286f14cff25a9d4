"""Which rows the transcript folds away until it is asked for everything, and where each is accounted for."""

from collections import defaultdict

from screens.story.news import Memory, News
from simulator.trace import entries as e
from simulator.trace.hooks import Audience
from simulator.trace.index import Index

AFTER_THE_TOOL = ("PostToolUse", "PostToolUseFailure")
_HOSTS = (e.Prompt, e.Reply, e.CallBegan, e.Configured, e.Forgot)
_AUDIENCES: dict[type, Audience] = {e.Context: "claude", e.Notice: "person", e.Terminal: "terminal"}
_NO_NEWS = News()


class Folding:
    def __init__(self, index: Index) -> None:
        self.folded: set[int] = set()
        self.teller: dict[int, int] = {}  # for an entry that repeats what a hook said: the event whose row has it
        self.counted: dict[int, list[int]] = defaultdict(list)  # for a row: the events whose quiet hooks it counts
        self._index, self._memory = index, Memory()
        self._news: dict[int, News] = {}
        self._host = 0
        self._awaiting_a_row: list[int] = []

    def news_at(self, at: int) -> News:
        return self._news.get(at, _NO_NEWS)

    def see(self, at: int, entry: e.Entry, has_a_warning: bool) -> None:
        """An event with a warning keeps its row, whatever its hooks did."""
        if isinstance(entry, e.Fired):
            self._see_event(at, entry, has_a_warning)
        elif isinstance(entry, _HOSTS) or (isinstance(entry, e.CallEnded) and self._follows_a_subagent(entry)):
            self._host = at
            if self._awaiting_a_row:
                self.counted[at], self._awaiting_a_row = self._awaiting_a_row, []
        elif isinstance(entry, e.Checked) and (entry.passed or not self._index.trace.has_policy):
            self.folded.add(at)
        if (teller := self._teller_of(at, entry)) is not None:
            self.teller[at] = teller
            self.folded.add(at)

    def _see_event(self, at: int, event: e.Fired, has_a_warning: bool) -> None:
        news = self._memory.news_in(event) if event.runs else _NO_NEWS
        is_quiet, keeps_its_row = len(news.folded) == len(event.runs), has_a_warning or event.is_refusal
        if is_quiet and not keeps_its_row:
            self.folded.add(at)
        if event.runs:
            self._news[at] = news
        if not (news.folded or event.inferred) or (is_quiet and keeps_its_row):
            return
        call = self._index.call_at(at)
        if event.event == "MessageDisplay" or self._follows_a_subagent(event):
            self._awaiting_a_row.append(at)
        else:
            self.counted[call.began if call else self._host].append(at)

    def _follows_a_subagent(self, entry: e.Fired | e.CallEnded) -> bool:
        """By then the call's own row is far above, so its result does the counting."""
        return entry.call_id in self._index.agent_of_call

    def _teller_of(self, at: int, entry: e.Entry) -> int | None:
        call = self._index.call_at(at)
        if isinstance(entry, e.CallEnded) and call and entry.verdict != "invalid" and not entry.ran:
            hook = entry.chain[-1].hook if entry.chain else None
            events = self._index.events_of(call).items() if hook else ()
            return next((at for at, event in events if event.decided_by == hook), None)
        if not isinstance(entry, e.Context | e.Notice | e.Terminal):
            return None
        if entry.hook:
            return self._event_that_told(entry.hook, _AUDIENCES[type(entry)])
        if isinstance(entry, e.Context) and entry.words and call:  # Claude Code's own word that a hook changed a file
            events = self._index.events_of(call).items()
            return next((at for at, event in events if any(run.changed_files for run in event.runs)), None)
        return None

    def _event_that_told(self, hook: str, audience: Audience) -> int | None:
        for at in self._index.about["hook", hook][-1:]:
            event = self._index.entries[at]
            if isinstance(event, e.Fired) and (run := event.run_of(hook)):
                has_told = any(audience in effect.told for effect in run.effects)
                return at if has_told or run.has_failed or event.decided_by == hook else None
        return None
