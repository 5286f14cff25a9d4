"""What differs between two runs of one scenario under different policies."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from simulator import javascript
from simulator.analysis.beats import BACKGROUND, END, START, Beat, beats_of, portable, script_order, steady
from simulator.trace import entries as e
from simulator.trace.trace import Trace
from simulator.wording import count, one_line

Kind = Literal[
    "refused", "allowed", "asks", "unasked", "reason", "input", "result", "decision",
    "context", "message", "failure", "unreached", "reached", "slower", "faster",
]  # fmt: skip
LABELS: dict[Kind, str] = {
    "refused": "newly refused",
    "allowed": "newly allowed",
    "asks": "now prompts",
    "unasked": "no longer prompts",
    "reason": "refused differently",
    "input": "input changed",
    "result": "result changed",
    "decision": "decided differently",
    "context": "context changed",
    "message": "message changed",
    "failure": "hook failure",
    "unreached": "no longer reached",
    "reached": "newly reached",
    "slower": "added time",
    "faster": "saved time",
}
# Less than either is taken for noise.
NOTICEABLE_SECONDS, NOTICEABLE_RATIO = 0.2, 1.5
_ON_CALLS = ("PreToolUse", "PermissionRequest")  # the call's own outcome says what these decided


@dataclass(frozen=True)
class Difference:
    kind: Kind
    path: str  # of its line in the script; or start, end or background
    subject: str
    before: str  # empty where that side has nothing
    after: str
    before_entry: int | None  # an index into that side's entries
    after_entry: int | None

    @property
    def label(self) -> str:
        if self.kind in ("context", "message") and not (self.before and self.after):
            return f"{'added' if self.after else 'removed'} {self.kind}"
        if self.kind == "failure":
            return "a hook fails" if self.after else "no longer fails"
        return LABELS[self.kind]


@dataclass(frozen=True)
class Comparison:
    name: str
    differences: tuple[Difference, ...]
    seconds: tuple[float, float] = (0, 0)  # for which hooks held the session up, before and after


class _Fact(NamedTuple):
    text: str
    entry: int


class _Side:
    def __init__(self, trace: Trace) -> None:
        self.trace, self.beats, self.hooks = trace, beats_of(trace), trace.hooks()
        self._versions = {
            hook.id: portable(javascript.stringify([hook.spec, *(script.text for script in hook.scripts)]), trace)
            for hook in self.hooks.values()
        }

    def at(self, path: str) -> list[tuple[int, e.Entry]]:
        return [(index, self.trace.entries[index]) for index in self.beats.get(path, Beat(path, "")).entries]

    def fact(self, text: str, index: int) -> _Fact:
        return _Fact(portable(text, self.trace).strip(), index)

    def ending(self, path: str) -> tuple[int, e.CallEnded] | None:
        return next(((index, entry) for index, entry in self.at(path) if isinstance(entry, e.CallEnded)), None)

    def facts(self, path: str) -> dict[Kind, list[_Fact]]:
        """What hooks did here, each thing said once: a refusal's reason is not also context and a message."""
        facts: dict[Kind, list[_Fact]] = {"decision": [], "failure": [], "context": [], "message": []}
        explained: set[str | None] = set()
        for index, entry in self.at(path):
            if isinstance(entry, e.Fired):
                failed = [run for run in entry.runs if run.failure and run.hook != entry.decided_by]
                for run in failed:
                    why = one_line(f"{run.failure}: {run.stderr}" if run.stderr.strip() else run.failure, 300)
                    facts["failure"].append(self.fact(f"{entry.event}: {self.hooks[run.hook].name}: {why}", index))
                explained |= {run.hook for run in failed}
                if entry.halted or (entry.decision in ("block", "ask") and entry.event not in _ON_CALLS):
                    facts["decision"].append(self.fact(f"{entry.event}: {entry.summary}{_reason(entry)}", index))
                    explained |= {entry.decided_by} - {None}
            elif isinstance(entry, e.Context) and entry.hook and entry.hook not in explained:
                facts["context"].append(self.fact(entry.text, index))
            elif isinstance(entry, e.Prompt) and entry.origin == "hook":
                facts["context"].append(self.fact(f"A turn starts with: {entry.text}", index))
            elif isinstance(entry, e.Notice) and entry.hook and entry.hook not in explained:
                facts["message"] += [self.fact(entry.text, index)] * (entry.level != "refusal")
            elif isinstance(entry, e.Terminal):
                facts["message"].append(self.fact(f"To the terminal: {entry.sequence}", index))
        return facts

    def waits(self, path: str) -> tuple[float, Counter[str]]:
        """How long hooks held the session up here, and which hooks those were."""
        events = [entry for _, entry in self.at(path) if isinstance(entry, e.Fired) and not entry.late]
        runs = (run for event in events for run in event.runs)
        return sum(event.seconds for event in events), Counter(self._versions.get(run.hook, "") for run in runs)


def compare(before: Trace, after: Trace) -> Comparison:
    old, new = _Side(before), _Side(after)
    differences: list[Difference] = []
    stretch: list[Difference] = []  # of lines in a row that only one side reached
    for path in sorted(old.beats.keys() | new.beats.keys(), key=script_order):
        beat = new.beats.get(path) or old.beats[path]
        if path in (START, END, BACKGROUND) or (path in old.beats and path in new.beats):
            differences += [*_joined(stretch), *_differences_at(beat, old, new)]
            stretch = []
        else:
            lone = _reached_once(beat, new if path in new.beats else old, path in new.beats)
            if stretch and stretch[0].kind != lone.kind:
                differences += _joined(stretch)
                stretch = []
            stretch.append(lone)
    differences += _joined(stretch)
    return _with_time(Comparison(after.name, tuple(differences)), old, new)


def _differences_at(beat: Beat, old: _Side, new: _Side) -> Iterator[Difference]:
    def difference(kind: Kind, was: list[_Fact], now: list[_Fact]) -> Difference:
        first = [side.beats[beat.path].entries[0] if beat.path in side.beats else None for side in (old, new)]
        texts = ["\n".join(dict.fromkeys(_times(fact, facts) for fact in facts)) for facts in (was, now)]
        entries = [facts[0].entry if facts else start for facts, start in zip((was, now), first, strict=True)]
        return Difference(kind, beat.path, beat.subject, texts[0], texts[1], entries[0], entries[1])

    ran_once = False
    if (was := old.ending(beat.path)) and (now := new.ending(beat.path)):
        for kind, text_before, text_after in _call_changes(was[1], now[1]):
            facts = [old.fact(text_before, was[0])], [new.fact(text_after, now[0])]
            if kind not in ("reason", "input", "result") or steady(facts[0][0].text) != steady(facts[1][0].text):
                yield difference(kind, *facts)
        ran_once = was[1].ran != now[1].ran
    old_facts, new_facts = old.facts(beat.path), new.facts(beat.path)
    for kind in old_facts:
        lost, gained = _only_in(old_facts[kind], new_facts[kind]), _only_in(new_facts[kind], old_facts[kind])
        if ran_once and kind != "failure" and not gained:
            continue  # what follows a call goes with it
        if lost or gained:
            yield difference(kind, lost, gained)


def _call_changes(was: e.CallEnded, now: e.CallEnded) -> Iterator[tuple[Kind, str, str]]:
    """The last three are changes only if their texts differ."""
    refused_before, refused_now = _is_refused(was), _is_refused(now)
    outcomes = _outcome(was), _outcome(now)
    if refused_before != refused_now:
        yield ("refused" if refused_now else "asks" if _prompts(now) else "allowed"), *outcomes
    elif _prompts(was) != _prompts(now):
        yield ("asks" if _prompts(now) else "unasked"), *outcomes
    elif refused_now and was.verdict != "invalid":
        yield "reason", *outcomes
    if not (refused_before or refused_now):
        if was.input != now.input:
            keys = [key for key in was.input | now.input if was.input.get(key) != now.input.get(key)]
            yield "input", _parameters(was, keys), _parameters(now, keys)
        if was.ran and now.ran:
            yield "result", was.text, now.text


def _prompts(call: e.CallEnded) -> bool:
    return any(link.by == "person" for link in call.chain)


def _is_refused(call: e.CallEnded) -> bool:
    """By the policy. The person's No is in the script, and so the same on both sides."""
    return not call.ran and not _prompts(call)


def _outcome(call: e.CallEnded) -> str:
    by_hook = _is_refused(call) and call.chain and call.chain[-1].by == "hook"
    reason = call.text.split("hook error: ", 1)[-1].split("]: ", 1)[-1].removesuffix("</tool_use_error>")
    return f"{call.summary}\n{reason}" if by_hook else call.summary


def _parameters(call: e.CallEnded, keys: list[str]) -> str:
    return "\n".join(f"{key}: {javascript.as_text(call.input[key])}" for key in keys if key in call.input)


def _reason(event: e.Fired) -> str:
    effects = (effect for run in event.runs if run.hook == event.decided_by for effect in run.effects)
    said = (effect.value for effect in effects if effect.field in ("reason", "stderr", "permissionDecisionReason"))
    stderr = (run.stderr for run in event.runs if run.hook == event.decided_by and run.exit_code == 2)
    return next((f"\n{text}" for text in (*said, *stderr) if text.strip()), "")


def _only_in(facts: list[_Fact], others: list[_Fact]) -> list[_Fact]:
    spare = Counter(steady(fact.text) for fact in others)
    alone = []
    for fact in facts:
        spare[key := steady(fact.text)] -= 1
        alone += [fact] * (spare[key] < 0)
    return alone


def _times(fact: _Fact, facts: list[_Fact]) -> str:
    times = sum(other.text == fact.text for other in facts)
    return fact.text + f" ({times} times)" * (times > 1)


def _reached_once(beat: Beat, side: _Side, is_new: bool) -> Difference:
    ending = side.ending(beat.path)
    text = f"{beat.subject}: {ending[1].summary}" if ending else beat.subject * (not beat.subject.startswith("After "))
    text, entry = portable(text, side.trace), beat.entries[0]
    if is_new:
        return Difference("reached", beat.path, beat.subject, "", text, None, entry)
    return Difference("unreached", beat.path, beat.subject, text, "", entry, None)


def _joined(stretch: list[Difference]) -> list[Difference]:
    if not (lines := [lone for lone in stretch if lone.before or lone.after]):
        return []
    subject = lines[0].subject + f" and {count(len(lines) - 1, 'more line')}" * (len(lines) > 1)
    before, after = (
        "\n".join(filter(None, texts)) for texts in zip(*((d.before, d.after) for d in lines), strict=True)
    )
    return [replace(lines[0], subject=subject, before=before or "Not reached", after=after or "Not reached")]


def _with_time(comparison: Comparison, old: _Side, new: _Side) -> Comparison:
    """Time counts only where other hooks ran, or a loaded machine would make a policy differ from itself."""
    totals, changed = [0.0, 0.0], [0.0, 0.0]
    worst: tuple[float, str] = (0, "")
    for path in dict.fromkeys([*new.beats, *old.beats]):
        (before, old_hooks), (after, new_hooks) = old.waits(path), new.waits(path)
        totals = [totals[0] + before, totals[1] + after]
        if old_hooks != new_hooks:
            changed = [changed[0] + before, changed[1] + after]
            worst = max(worst, (abs(after - before), path))
    differences = comparison.differences
    if max(changed) - min(changed) >= NOTICEABLE_SECONDS and max(changed) >= min(changed) * NOTICEABLE_RATIO:
        beats = [side.beats.get(worst[1]) for side in (old, new)]
        subject = next(beat.subject for beat in beats if beat)
        texts = [
            f"Hooks take {total:.2f} s in all, {side.waits(worst[1])[0]:.2f} s of it here"
            for total, side in zip(totals, (old, new), strict=True)
        ]
        first, second = (beat.entries[0] if beat else None for beat in beats)
        kind: Kind = "slower" if changed[1] > changed[0] else "faster"
        differences += (Difference(kind, worst[1], subject, texts[0], texts[1], first, second),)
    return replace(comparison, differences=differences, seconds=(totals[0], totals[1]))
