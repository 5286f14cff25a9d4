"""One of the two runs in a comparison: what its hooks did at each line of the script."""

from collections import Counter
from typing import Literal, NamedTuple, get_args

from simulator.analysis.normalizing import normalized, portable
from simulator.analysis.sections import sections_of
from simulator.common import javascript
from simulator.common.events import GUARD_EVENTS
from simulator.common.wording import listing, one_line
from simulator.configuration.document import as_object
from simulator.scenario.checking.breakage import breakage_of
from simulator.trace import entries as e
from simulator.trace.hooks import FileChange, Hook, HookRun
from simulator.trace.index import Index
from simulator.trace.trace import Trace

Aspect = Literal["decision", "asks", "failure", "unknown", "context", "message", "file"]


class Fact(NamedTuple):
    text: str
    key: str  # what it is compared by
    entry: int
    hook: str | None = None


class Ending(NamedTuple):
    entry: int
    call: e.CallEnded
    reason: str  # in the words of the hook that decided; otherwise what Claude is told
    by_several: str = ""  # the names and reasons of all the hooks that decided alike, which no race can change


class Side:
    def __init__(self, trace: Trace, other: Trace) -> None:
        self.trace, self._index = trace, Index(trace)
        self.sections, self._hooks = sections_of(self._index), self._index.hooks
        self._versions, theirs = _versions_in(trace), set(_versions_in(other).values())
        self._changed = {hook for hook, version in self._versions.items() if version not in theirs}

    def fact(self, text: str, index: int, hook: str | None = None) -> Fact:
        """A time in what an unchanged hook says was read from a clock. In a changed one's, it may be the change."""
        text = portable(text, self.trace).strip()
        return Fact(text, normalized(text, times_count=hook in self._changed), index)

    def ending(self, path: str) -> Ending | None:
        for at, entry in self._at(path):
            if isinstance(entry, e.CallEnded):
                call = self._index.call_at(at)
                events = self._index.events_of(call).values() if call else ()
                reasons = [run.reason for event in events if (run := event.run_of(entry.chain[-1].hook)) and run.reason]
                return Ending(at, entry, reasons[-1] if reasons else entry.text, self._all(self._index.rivals_over(at)))
        return None

    def _all(self, rivals: list[HookRun]) -> str:
        names = listing(self._hooks[run.hook].name for run in rivals)
        return "\n".join([names, *(run.reason.strip() for run in rivals)]).strip()

    def facts(self, path: str, deciders: set[str | None]) -> dict[Aspect, list[Fact]]:
        """Each thing is said once: the reason for a decision, or a failure, is not also context and a message."""
        facts: dict[Aspect, list[Fact]] = {topic: [] for topic in get_args(Aspect)}
        explained: set[str | None] = {None}
        for index, entry in self._at(path):
            if isinstance(entry, e.Fired):
                for run in sorted(entry.runs, key=lambda run: self._hooks[run.hook].position):
                    if why := one_line(self._fault_of(run, entry), 300):
                        hook = self._hooks[run.hook]
                        said = f"{entry.event}: {hook.name}: {why}"
                        aspect: Aspect = "unknown" if run.broke_by_containment else "failure"
                        facts[aspect].append(self._fact_of(hook, said, f"{entry.event} {why}", index))
                        explained |= {run.hook} if run.failure else set()
                if change := _change_to_its_file(entry, self.trace):
                    facts["file"].append(
                        self.fact(f"{change.path}, around the change, now reads:\n{change.after}", index)
                    )
                if _is_decided(entry):
                    facts["decision"].append(self._decision_of(entry, index))
                    explained |= {
                        run.hook for run in (*entry.rivals, entry.run_of(entry.decided_by)) if run and run.reason
                    }
            elif isinstance(entry, e.Answered) and entry.about not in ("permission", "verdict"):
                facts["asks"].append(self.fact(entry.text, index))
            elif isinstance(entry, e.Context) and entry.hook not in explained:
                facts["context"].append(self.fact(entry.text, index, entry.hook))
            elif isinstance(entry, e.Prompt) and entry.origin == "hook":
                facts["context"].append(self.fact(f"A turn starts with: {entry.text}", index))
            elif isinstance(entry, e.Notice) and entry.hook not in explained | deciders and not entry.is_echo:
                facts["message"].append(self.fact(entry.text, index, entry.hook))
            elif isinstance(entry, e.Terminal):
                facts["message"].append(self.fact(f"To the terminal: {entry.sequence}", index, entry.hook))
        return facts

    def _decision_of(self, event: e.Fired, index: int) -> Fact:
        if event.rivals:
            return self.fact(f"{event.event}: Decided by {self._all(event.rivals)}", index)
        decider = event.run_of(event.decided_by)
        said = f"{event.event}: {event.summary}\n{decider.reason if decider else ''}"
        if not (decider and decider.reason):
            return self.fact(said, index, event.decided_by)
        gist = f"{event.event} {event.decision} {event.halted} {decider.reason}"
        return self._fact_of(self._hooks[decider.hook], said, gist, index)

    def _fact_of(self, hook: Hook, text: str, gist: str, index: int) -> Fact:
        """An edit to a command changes its name. It is then known by its place, so that the name is no difference."""
        identity = hook.id if hook.id in self._changed and not hook.scripts else hook.name
        return Fact(self.fact(text, index).text, self.fact(f"{identity} {gist}", index, hook.id).key, index, hook.id)

    def decided_events(self, path: str) -> set[str]:
        return {entry.event for _, entry in self._at(path) if isinstance(entry, e.Fired) and _is_decided(entry)}

    def muted_at(self, path: str) -> set[str]:
        events = (entry for _, entry in self._at(path) if isinstance(entry, e.Fired))
        return {skip.hook for event in events for skip in event.skipped if skip.reason == "muted"}

    def _fault_of(self, run: HookRun, event: e.Fired) -> str:
        """Also a crash that Claude Code takes for an answer, for which `test` would fail."""
        if run.failure and run.hook != event.decided_by:
            return f"{run.failure}: {run.stderr}" if run.stderr.strip() else run.failure
        breakage = None if run.failure else breakage_of(self._hooks[run.hook], run, self.trace.workspace)
        return breakage.why if breakage else ""

    def waits(self, path: str) -> tuple[float, Counter[str]]:
        """How long hooks held the session up here, and which hooks those were."""
        events = [entry for _, entry in self._at(path) if isinstance(entry, e.Fired) and not entry.late]
        versions = Counter(self._versions[run.hook] for event in events for run in event.runs)
        return sum(event.seconds for event in events), versions

    def first_entry(self, path: str) -> int | None:
        return self.sections[path].entries[0] if path in self.sections else None

    def _at(self, path: str) -> list[tuple[int, e.Entry]]:
        indexes = self.sections[path].entries if path in self.sections else []
        return [(index, self.trace.entries[index]) for index in indexes]


def _is_decided(event: e.Fired) -> bool:
    """A call's own outcome says what its guards decided."""
    return event.halted or (event.decision in ("block", "ask") and event.event not in GUARD_EVENTS)


def _change_to_its_file(event: e.Fired, trace: Trace) -> FileChange | None:
    """As a formatter makes. Other files, such as logs, differ from run to run."""
    path = as_object(event.payload.get("tool_input")).get("file_path")
    changes = (change for run in event.runs for change in run.file_changes)
    return next((change for change in changes if f"{trace.workspace}/{change.path}" == path), None)


def _versions_in(trace: Trace) -> dict[str, str]:
    """For each hook, a text that is the same wherever its handler and its scripts are."""
    return {
        hook.id: portable(javascript.stringify([hook.spec, *(script.text for script in hook.scripts)]), trace)
        for hook in trace.hooks().values()
    }
