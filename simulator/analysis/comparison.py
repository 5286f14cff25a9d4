"""What differs between two runs of one scenario under different policies."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from simulator.analysis.normalizing import portable
from simulator.analysis.sections import BACKGROUND, END, START, Section, script_order
from simulator.analysis.side import Ending, Fact, Side
from simulator.common import javascript
from simulator.common.wording import count
from simulator.trace import entries as e
from simulator.trace.trace import Trace

Kind = Literal[
    "refused", "allowed", "asks", "unasked", "asker", "reason", "input", "result", "decision",
    "context", "message", "file", "failure", "unknown", "unreached", "reached", "slower", "faster",
]  # fmt: skip
LABELS: dict[Kind, str] = {
    "refused": "newly refused",
    "allowed": "newly allowed",
    "asks": "now prompts",
    "unasked": "no longer prompts",
    "asker": "prompts for another reason",
    "reason": "refused differently",
    "input": "input changed",
    "result": "result changed",
    "decision": "decided differently",
    "context": "context changed",
    "message": "message changed",
    "file": "file rewritten differently",
    "failure": "hook failure",
    "unknown": "a hook is held back",
    "unreached": "no longer reached",
    "reached": "newly reached",
    "slower": "added time",
    "faster": "saved time",
}
# Less than either is taken for noise.
NOTICEABLE_SECONDS, NOTICEABLE_RATIO = 0.2, 1.5
_OF_TIME = ("slower", "faster")
_OF_TROUBLE = ("failure", "unknown")


class Difference(Struct, frozen=True):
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
        if self.kind == "file" and not (self.before and self.after):
            return f"{'now' if self.after else 'no longer'} rewrites the file"
        if self.kind == "failure":
            return "a hook fails" if self.after else "a hook no longer fails"
        if self.kind == "unknown" and not self.after:
            return "no longer held back"
        return LABELS[self.kind]


class Comparison(Struct, frozen=True):
    name: str
    differences: tuple[Difference, ...]
    seconds: tuple[float, float] = (0, 0)  # for which hooks held the session up, before and after
    has_unplayed: bool = False  # a hooks module or a policy helper on either side: the real differences are not known

    @property
    def differs_in_time(self) -> bool:
        return any(one.kind in _OF_TIME for one in self.differences)

    def with_times_that_recur_in(self, other: "Comparison") -> "Comparison":
        recurring = {one.kind for one in other.differences}
        kept = (one for one in self.differences if one.kind not in _OF_TIME or one.kind in recurring)
        return replace(self, differences=tuple(kept))


def compare(before: Trace, after: Trace) -> Comparison:
    old, new = Side(before, after), Side(after, before)
    paths = sorted(old.sections.keys() | new.sections.keys(), key=script_order)

    def only_side(path: str) -> Side | None:
        is_shared = path in (START, END, BACKGROUND) or (path in old.sections and path in new.sections)
        return None if is_shared else new if path in new.sections else old

    differences: list[Difference] = []
    for side, stretch in groupby(paths, only_side):
        if side:
            differences += _reached_once([side.sections[path] for path in stretch], side, is_new=side is new)
        else:
            differences += (difference for path in stretch for difference in _differences_at(path, old, new))
    seconds = sum(old.waits(path)[0] for path in paths), sum(new.waits(path)[0] for path in paths)
    differences += _time_difference(paths, old, new, seconds)
    return Comparison(
        after.name, tuple(_each_failure_once(differences)), seconds, bool(before.unplayed() or after.unplayed())
    )


def _each_failure_once(differences: list[Difference]) -> Iterator[Difference]:
    """A hook that is broken, or mended, differs at every call. That would bury what else differs."""
    times = Counter((one.before, one.after) for one in differences if one.kind in _OF_TROUBLE)
    for one in differences:
        if one.kind not in _OF_TROUBLE:
            yield one
        elif total := times.pop((one.before, one.after), 0):
            yield replace(one, subject=f"{one.subject} and {count(total - 1, 'other step')}") if total > 1 else one


def _differences_at(path: str, old: Side, new: Side) -> Iterator[Difference]:
    def difference(kind: Kind, was: list[Fact], now: list[Fact]) -> Difference:
        entries = was[0].entry if was else old.first_entry(path), now[0].entry if now else new.first_entry(path)
        return Difference(kind, path, _subject(path, old, new), _text_of(was), _text_of(now), *entries)

    ran_once, deciders = False, set[str | None]()
    if (was := old.ending(path)) and (now := new.ending(path)):
        for kind, text_before, text_now in _call_changes(was, now):
            lost = old.fact(text_before, was.entry, was.call.chain[-1].hook)
            gained = new.fact(text_now, now.entry, now.call.chain[-1].hook)
            if lost.key != gained.key:
                yield difference(kind, [lost], [gained])
                deciders |= {
                    link.hook for link in (*was.call.chain, *now.call.chain) if kind not in ("input", "result")
                }
        ran_once = was.call.ran != now.call.ran
    old_facts, new_facts = old.facts(path, deciders), new.facts(path, deciders)
    for topic, before in old_facts.items():
        gone, come = _only_in(before, new_facts[topic]), _only_in(new_facts[topic], before)
        gone = [fact for fact in gone if topic not in _OF_TROUBLE or fact.hook not in new.muted_at(path)]
        if ran_once:  # a hook after a call that no longer runs has not been mended
            gone = [
                one for one in gone if not (topic in _OF_TROUBLE and e.follows_a_call(old.trace.entries[one.entry]))
            ]
        if topic == "decision" and gone and not come:  # or it would read as if nothing were blocked any more
            gone, come = before, new_facts[topic]
        # What followed a call that no longer runs goes with it, and needs no word of its own.
        if come or (gone and (topic in _OF_TROUBLE or not ran_once)):
            yield difference("unasked" if topic == "asks" and not come else topic, gone, come)


def _call_changes(before: Ending, after: Ending) -> Iterator[tuple[Kind, str, str]]:
    """Each is a change if its two texts differ."""
    was, now = before.call, after.call
    refused_before, refused_now = _is_refused(was), _is_refused(now)
    outcomes = _outcome(before), _outcome(after)
    if any(call.chain[-1].by == "tool" for call in (was, now)) and (was.ran or now.ran):
        yield "result", *outcomes  # no rule is at work here: an earlier difference has left other files
    elif refused_before != refused_now:
        yield ("refused" if refused_now else "asks" if _prompts(now) else "allowed"), *outcomes
    elif _prompts(was) != _prompts(now):
        yield ("asks" if _prompts(now) else "unasked"), *outcomes
    elif refused_now:
        yield "reason", *outcomes
    elif _prompts(now) and _is_asked_by_the_policy(was) != _is_asked_by_the_policy(now):
        yield "asker", *outcomes  # such a prompt stays in the modes that skip the usual ones
    if not (refused_before or refused_now):
        keys = [key for key in was.input | now.input if was.input.get(key) != now.input.get(key)]
        yield "input", _parameters(was, keys), _parameters(now, keys)
    if was.ran and now.ran:
        yield "result", was.text, now.text


def _prompts(call: e.CallEnded) -> bool:
    return any(link.by == "person" for link in call.chain)


def _is_asked_by_the_policy(call: e.CallEnded) -> bool:
    return any(link.verdict == "ask" and link.by in ("hook", "rule") for link in call.chain)


def _is_refused(call: e.CallEnded) -> bool:
    """By the policy. The person's No is in the script, and so the same on both sides."""
    return not call.ran and not _prompts(call)


def _outcome(ending: Ending) -> str:
    call = ending.call
    if ending.by_several and _is_refused(call) and call.chain[-1].by == "hook":
        return f"Denied by {ending.by_several}"
    if call.ran and call.verdict == "asked" and not _prompts(call):
        return f"{call.summary}, so the person sees no prompt"
    return f"{call.summary}\n{ending.reason}" if _is_refused(call) and call.chain[-1].by == "hook" else call.summary


def _parameters(call: e.CallEnded, keys: list[str]) -> str:
    return "\n".join(f"{key}: {javascript.as_text(call.input[key])}" for key in keys if key in call.input)


def _only_in(facts: list[Fact], others: list[Fact]) -> list[Fact]:
    spare, alone = Counter(fact.key for fact in others), []
    for fact in facts:
        spare[fact.key] -= 1
        if spare[fact.key] < 0:
            alone.append(fact)
    return alone


def _text_of(facts: list[Fact]) -> str:
    repeats = Counter(fact.text for fact in facts)
    return "\n".join(f"{text} ({times} times)" if times > 1 else text for text, times in repeats.items())


def _subject(path: str, old: Side, new: Side) -> str:
    return (new.sections.get(path) or old.sections[path]).subject


def _reached_once(stretch: list[Section], side: Side, is_new: bool) -> Iterator[Difference]:
    """Lines in a row that only one side reached are one difference."""
    if not (sections := [section for section in stretch if section.is_a_line]):
        return
    endings = (side.ending(section.path) for section in sections)
    lines = (
        f"{section.subject}: {end.call.summary}" if end else section.subject
        for section, end in zip(sections, endings, strict=True)
    )
    text, (first, *rest) = portable("\n".join(lines), side.trace), sections
    subject = f"{first.subject} and {count(len(rest), 'other step')}" if rest else first.subject
    if is_new:
        yield Difference("reached", first.path, subject, "Not reached", text, None, first.entries[0])
    else:
        yield Difference("unreached", first.path, subject, text, "Not reached", first.entries[0], None)


def _time_difference(paths: list[str], old: Side, new: Side, totals: tuple[float, float]) -> Iterator[Difference]:
    """Time counts only where other hooks ran, or a loaded machine would make a policy differ from itself."""
    waits = ((path, old.waits(path), new.waits(path)) for path in paths)
    changed = {path: (was[0], now[0]) for path, was, now in waits if was[1] != now[1]}
    before, after = sum(was for was, _ in changed.values()), sum(now for _, now in changed.values())
    if abs(after - before) < NOTICEABLE_SECONDS or max(before, after) < min(before, after) * NOTICEABLE_RATIO:
        return
    path = (max if after > before else min)(changed, key=lambda path: changed[path][1] - changed[path][0])
    was, now = (
        f"Hooks take {here:.2f} s here, and {total:.2f} s in the whole session"
        for here, total in zip(changed[path], totals, strict=True)
    )
    kind: Kind = "slower" if after > before else "faster"
    yield Difference(kind, path, _subject(path, old, new), was, now, old.first_entry(path), new.first_entry(path))
