"""Tries an expectation against the part of a trace that it is about."""

from collections.abc import Iterator

from msgspec import Struct

from simulator.common.events import EVENTS, Block
from simulator.common.javascript import stringify
from simulator.common.wording import listing, one_line
from simulator.scenario.checking.breakage import BrokenRun, breakage_of, broken_runs
from simulator.scenario.expectation import BY_THE_POLICY, Expectation, FileExpectation
from simulator.trace.entries import Answered, CallEnded, Context, Entry, Fired, Notice, Request, Terminal
from simulator.trace.hooks import DECIDING_FIELDS, Hook, Problem, hooks_named

Measured = tuple[bool, str, str]  # whether it held, what was expected, and what happened


class Evidence(Struct):
    entries: list[Entry]
    hooks: dict[str, Hook]
    files: dict[str, str | None]  # those that can be seen
    call_id: str | None = None
    agent_id: str | None = None
    workspace: str = ""
    losses: list[Problem] = []  # of the session so far
    sees_requests: bool = True

    @property
    def events(self) -> list[Fired]:
        return [entry for entry in self.entries if isinstance(entry, Fired)]

    @property
    def call(self) -> CallEnded | None:
        return next((e for e in self.entries if isinstance(e, CallEnded) and e.call_id == self.call_id), None)

    def named(self, name: str) -> set[str]:
        return hooks_named(name, self.hooks.values())

    def failures_of(self, name: str) -> list[BrokenRun]:
        ids = self.named(name)
        return [run for run in broken_runs(self.entries, self.hooks, self.workspace) if run.hook.id in ids]

    def losses_in(self, name: str) -> list[Problem]:
        return [problem for problem in self.losses if name in problem.file]

    def told_claude(self) -> list[str]:
        texts = [entry.text for entry in self.entries if isinstance(entry, Context | CallEnded)]
        return texts + [item.text for entry in self.entries if isinstance(entry, Request) for item in entry.added]

    def told_person(self) -> list[str]:
        texts = [entry.text for entry in self.entries if isinstance(entry, Notice | Answered)]
        return texts + [entry.sequence for entry in self.entries if isinstance(entry, Terminal)]


def judge(expectation: Expectation, evidence: Evidence) -> Iterator[Measured]:
    call = evidence.call
    if call and call.verdict == "invalid" and not (expectation.outcome or expectation.by or expectation.claude_told):
        yield False, "the call to reach its hooks (or say `invalid`)", _what_became_of(call)
        return
    if expectation.outcome or expectation.by:
        outcome = (_call_outcome if evidence.call else _step_outcome)(expectation, evidence)
        yield _unless_in_doubt(outcome, evidence, _deciding_events(evidence))
    for name in expectation.fired:
        yield _fired(name, True, evidence)
    for name in expectation.not_fired:
        yield _fired(name, False, evidence)
    for name in expectation.failed:
        yield _failed(name, evidence)
    for name in expectation.dropped:
        yield _dropped(name, evidence)
    heard = [
        event for event in evidence.events if _can_block(event) or "additionalContext" in EVENTS[event.event].fields
    ]
    for who, told, not_told, texts in (
        ("Claude", expectation.claude_told, expectation.claude_not_told, evidence.told_claude()),
        ("the person", expectation.person_told, expectation.person_not_told, evidence.told_person()),
    ):
        yield from (_told(who, phrase, True, texts) for phrase in told)
        yield from (_unless_in_doubt(_told(who, phrase, False, texts), evidence, heard) for phrase in not_told)
    yield from _sent(expectation, evidence)
    if expectation.input is not None:
        given = evidence.call.input if evidence.call else {}
        holds = all(given.get(key) == value for key, value in expectation.input.items())
        yield holds, f"the input to have {stringify(expectation.input)}", f"it was {one_line(stringify(given), 300)}"
    for name, wanted in expectation.files.items():
        if name in evidence.files:
            yield from _file(name, wanted, evidence.files[name])
        else:
            yield False, f"{name} to be as `files` says", "not known, since it is outside the project and the home"
    if expectation.within is not None:
        seconds = sum(event.seconds for event in evidence.events)
        expected = f"hooks to take at most {expectation.within:g} s"
        yield seconds <= expectation.within, expected, f"they took {seconds:.3f} s"


def _call_outcome(expectation: Expectation, evidence: Evidence) -> Measured:
    call = evidence.call
    assert call
    wanted = ["denied" if outcome == "blocked" else outcome for outcome in expectation.outcomes]
    # Of a call that was asked about, "by" may mean who asked or who answered.
    deciders = call.chain[-1:] + tuple(link for link in call.chain if link.verdict == "ask" and call.verdict == "asked")
    by = expectation.by
    hooks = {link.hook for link in deciders}
    hooks |= {
        hook for event in evidence.events if event.decided_by in hooks - {None} for hook in _deciders(event, evidence)
    }
    kinds = ("hook", "rule") if by == BY_THE_POLICY else (by,)
    is_by = not by or any(link.by in kinds for link in deciders) or not hooks.isdisjoint(evidence.named(by))
    holds = is_by and (not wanted or call.verdict in wanted)
    later = {run.hook for event in evidence.events if event.event.startswith("Post") for run in event.runs}
    is_misused = by and not is_by and not later.isdisjoint(evidence.named(by))
    hint = ". `by` is for who lets a call run; for a hook after it, use `fired` or `claude_told`" if is_misused else ""
    refused = next((event for event in evidence.events if event.is_refusal and _is_within_a_call(event)), None)
    if refused and not holds and "denied" in wanted:
        hint = f". A hook did refuse {refused.event}; to expect that, put `expect: blocked` on the step"
    is_usual = call.verdict == "asked" and all(link.by in ("mode", "person") for link in deciders)
    if is_usual and "asked" in wanted and not (holds or hint):
        hint = ". That is only Claude Code's usual prompt, which no hook or rule called for"
    return holds, _wanted(expectation), _what_became_of(call) + hint


def _is_within_a_call(event: Fired) -> bool:
    """Such as TaskCompleted, which comes once the call has been allowed."""
    return EVENTS[event.event].block is Block.REFUSES


def _what_became_of(call: CallEnded) -> str:
    said = call.summary[:1].lower() + call.summary[1:]
    return f"{call.verdict}, {said}" if call.verdict in ("invalid", "skipped") else said


def _step_outcome(expectation: Expectation, evidence: Evidence) -> Measured:
    events = [event for event in evidence.events if event.agent_id == evidence.agent_id]
    blocks = [event for event in events if event.is_refusal]
    hooks = {hook for event in blocks or events for hook in _deciders(event, evidence)}
    holds = expectation.outcome is None or expectation.outcome == ("blocked" if blocks else "allowed")
    holds &= not expectation.by or not hooks.isdisjoint(evidence.named(expectation.by))
    told = [f"{event.title}: {event.summary}" for event in blocks or events if event.runs or event.skipped]
    return holds, _wanted(expectation), ". ".join(["blocked" if blocks else "nothing was blocked", *told[:3]])


def _deciders(event: Fired, evidence: Evidence) -> Iterator[str]:
    """Of hooks that give the same answer, a race picks the one that is said to decide. So each of them counts."""
    if event.decided_by:
        yield event.decided_by
    for run in (run for run in event.runs if event.decision and run.decision == event.decision):
        is_void = any(effect.fate == "ignored" and effect.field in DECIDING_FIELDS for effect in run.effects)
        if not (is_void or run.is_in_doubt or breakage_of(evidence.hooks[run.hook], run, evidence.workspace)):
            yield run.hook


def _can_block(event: Fired) -> bool:
    return EVENTS[event.event].block.counts and not event.late


def _deciding_events(evidence: Evidence) -> list[Fired]:
    """Those at which a hook could change the outcome. None if a hook that is in no doubt refused anyway."""
    events = [event for event in evidence.events if _can_block(event)]
    if evidence.call:
        events = [event for event in events if event.event == "PreToolUse"]
    sure = (run for event in events for run in event.runs if event.decision == "block" and not run.is_in_doubt)
    if any(run.decision == "block" for run in sure):
        return []
    return events + [event for event in evidence.events if event.event == "PermissionRequest"]


def _unless_in_doubt(finding: Measured, evidence: Evidence, events: list[Fired]) -> Measured:
    """Whether it held or not, it says nothing if a hook that could have changed it was held back."""
    for run in (run for event in events for run in event.runs if run.is_in_doubt):
        call = evidence.call
        is_a_rules = call and call.verdict == "denied" and call.chain[-1].by == "rule"
        how = ", which could rewrite the call before the rule sees it" if is_a_rules else ""
        happened = f"not known, since it rests on {evidence.hooks[run.hook].name}{how}, and {run.hindrance}"
        is_scriptable = any(held.deed in ("request", "connection") for held in run.held_back)
        return False, finding[1], f"{happened}. Or script the answer under `servers`" if is_scriptable else happened
    return finding


def _sent(expectation: Expectation, evidence: Evidence) -> Iterator[Measured]:
    held_back = [held for event in evidence.events for run in event.runs for held in run.held_back]
    unread = [held for held in held_back if held.deed == "connection" or (held.deed == "request" and held.body is None)]
    requests = [f"{held.target} {held.body or ''}" for held in held_back if held.deed in ("request", "connection")]
    for phrase in (*expectation.sent, *expectation.not_sent):
        is_wanted, found = phrase in expectation.sent, [request for request in requests if phrase in request]
        expected = f"'{phrase}' {'to' if is_wanted else 'not to'} be sent"
        if not found and not evidence.sees_requests:
            yield False, expected, "not known, since requests are seen only while hooksim holds the network back"
        elif not found and unread:
            yield False, expected, f"not known, since hooksim cannot read {unread[0]}"
        else:
            quoted = " · ".join(one_line(request, 300) for request in dict.fromkeys(found or requests))
            happened = f"sent: {one_line(quoted, 500)}" if requests else "nothing was sent"
            yield bool(found) == is_wanted, expected, happened


def _wanted(expectation: Expectation) -> str:
    return (listing(expectation.outcomes, "or") or "decided") + (f" by {expectation.by}" if expectation.by else "")


def _fired(name: str, wanted: bool, evidence: Evidence) -> Measured:
    shown = f"`{name}`" if " " in name else name
    expected, ids = f"{shown} {'to' if wanted else 'not to'} fire", evidence.named(name)
    if not ids:  # a misspelt name must not pass for a hook that stayed quiet
        return False, expected, f"no hook has '{name}' in its command, URL or prompt. If that has changed, change this"
    runs = [(event.title, run) for event in evidence.events for run in event.runs if run.hook in ids]
    if started := [title for title, run in runs if run.status != "not started"]:
        return wanted, expected, f"it ran on {listing(dict.fromkeys(started))}"
    reasons = [run.failure for _, run in runs]
    skips = [skip for event in evidence.events for skip in event.skipped if skip.hook in ids]
    reasons += [skip.why for skip in sorted(skips, key=lambda skip: skip.reason == "inactive")]
    return not wanted, expected, f"it did not run: {reasons[0] if reasons else 'its event did not fire here'}"


def _failed(name: str, evidence: Evidence) -> Measured:
    if broken := evidence.failures_of(name):
        return True, f"{name} to fail", f"on {broken[0].event.title}, {broken[0].breakage.why}"
    ran, _, happened = _fired(name, True, evidence)
    return False, f"{name} to fail", f"{happened}, and was not seen to fail" if ran else happened


def _dropped(name: str, evidence: Evidence) -> Measured:
    expected = f"{name} to be dropped"
    if lost := evidence.losses_in(name):
        return True, expected, f"{lost[0].cause}. {lost[0].loss}"
    others = listing(dict.fromkeys(problem.file for problem in evidence.losses))
    return False, expected, f"something is dropped only from {others}" if others else "nothing was dropped"


def _told(who: str, phrase: str, is_wanted: bool, texts: list[str]) -> Measured:
    found = [text for text in texts if phrase in text]
    quoted = " · ".join(one_line(text, 160) for text in dict.fromkeys(found or texts))
    happened = one_line(quoted, 500) if texts else "nothing"
    return bool(found) == is_wanted, f"{who} {'to' if is_wanted else 'not to'} be told '{phrase}'", happened


def _file(name: str, wanted: FileExpectation, text: str | None) -> Iterator[Measured]:
    absent = "it does not exist" + (". A * in a file's name is no wildcard here" if "*" in name else "")
    happened = absent if text is None else f"it holds {text[:300]!r}"
    if text is None or not wanted.exists or not (wanted.contains or wanted.lacks or wanted.equals is not None):
        yield wanted.exists == (text is not None), f"{name} {'to' if wanted.exists else 'not to'} exist", happened
        return
    if wanted.equals is not None:
        yield text == wanted.equals, f"{name} to hold {wanted.equals[:300]!r}", happened
    for part in wanted.contains:
        yield part in text, f"{name} to contain {part!r}", happened
    for part in wanted.lacks:
        yield part not in text, f"{name} not to contain {part!r}", _line_with(part, text) if part in text else happened


def _line_with(part: str, text: str) -> str:
    number = text.count("\n", 0, text.index(part)) + 1
    line = text.split("\n")[number - 1]
    return f"line {number} is {line[:300]!r}"
