"""One firing of an event, pieced together from clues that each tell part of it, and some of it twice."""

import re
from collections.abc import Callable
from functools import lru_cache

from simulator.common import javascript
from simulator.common.events import EVENTS, Block
from simulator.common.javascript import Json
from simulator.handlers.answer import Answer
from simulator.hooks.reading import Reading, read
from simulator.sessions.record.clues import Clue, Consequence, RunEnding, Sighting
from simulator.sessions.record.roster import Roster, recorded_hook
from simulator.trace.hooks import Hook

_QUOTED = re.compile(r"\[(.+?)\]: (.*)", re.DOTALL)
# After exit 2 the command is quoted in brackets. But a hook's own reason may start with a tag, such as [security].
_LOOKS_LIKE_A_COMMAND = re.compile(r"[/$|]|\w\.[a-z]\w{0,3}\b|^[a-z][\w-]* +\S")
_AT_ONCE = 0.005  # seconds between the logged starts of two copies of one hook
_SHORT_OUTPUT = 5000  # characters
_PREVIEW = "<persisted-output>"
_NAMED_FIRST = ("stdout", "block", "deny", "allow", "failure", "halt", "context", "message")


class Firing:
    def __init__(self, label: str, time: float, roster: Roster) -> None:
        self.label, self.time = label, time
        self.event = EVENTS[label.partition(":")[0]]
        self.runs: list[Sighting] = []
        self._roster = roster
        self._unexplained: list[Consequence] = []

    @property
    def started(self) -> float:
        """When its first hook did; or, if no run has a time, about when it fired."""
        return min((run.started for run in self.runs if run.started), default=self.time)

    def has_logged(self, clue: Clue) -> bool:
        """Whether the clue is the transcript's word on a run that so far only the log has told of."""
        if not isinstance(clue, Sighting) or clue.event != self.event.name or clue.witnesses == ["debug log"]:
            return False
        command = self._roster.usual_spelling(clue.event, clue.command)
        logged = (run for run in self.runs if run.witnesses == ["debug log"] and run.command == command)
        return any(run.milliseconds == clue.milliseconds for run in logged)

    def is_followed_by(self, clue: Clue) -> bool:
        """Whether the clue is to a later firing of the event, though no line has come between the two."""
        if not isinstance(clue, Sighting):
            return False
        subjects = {label.partition(":")[2] for label in (clue.label, self.label)} - {""}
        again = [run for run in self.runs if run.command == clue.command and clue.witnesses[0] in run.witnesses]
        if clue.witnesses == ["debug log"]:
            return len(subjects) > 1 or any(clue.started - run.started > _AT_ONCE for run in again)
        return len(subjects) > 1 or any(run.call_id != clue.call_id for run in again)

    def add(self, clue: Clue) -> None:
        clue.command = self._roster.usual_spelling(self.event.name, clue.command)
        if ":" not in self.label:
            self.label = clue.label
        if isinstance(clue, Consequence):
            self._unexplained.append(clue)
        elif same := self._seen_already(clue):
            _complete(same, clue)
        elif not clue.out_of or len(self.runs) < clue.out_of:  # a summary may spell a command in another way
            self.runs.append(clue)

    def explain(self) -> list[tuple[Consequence, Sighting | None]]:
        """Each consequence that is new, with any run that caused it. Where that is in doubt, the run is unnamed."""
        self._drop_misplaced_output()
        new, self._unexplained = self._unexplained, []
        by_certainty = sorted(new, key=lambda each: (_NAMED_FIRST.index(each.kind), not each.command))
        causes = {each: self._cause_of(each) for each in by_certainty if not each.is_claude_codes_own}
        return [(consequence, causes.get(consequence)) for consequence in new]

    def _drop_misplaced_output(self) -> None:
        """The log does not say whose an output is, so of two hooks that end at once, the wrong one may have got it.

        The transcript does say. Where it has one hook's JSON, it would have that of another that printed the same.
        """
        listed = {run.stdout.strip() for run in self.runs if "attachment" in run.witnesses}
        for run in self.runs:
            if run.witnesses == ["debug log"] and run.stdout.startswith("{") and run.stdout.strip() in listed:
                run.stdout = ""

    def _seen_already(self, run: Sighting) -> Sighting | None:
        others = [other for other in self.runs if run.witnesses[0] not in other.witnesses]
        named_alike = [other for other in others if other.command == run.command]
        candidates = named_alike or [other for other in others if _ended_alike(run, other)]
        timed_alike = [other for other in candidates if other.milliseconds == run.milliseconds]
        if timed_alike and run.milliseconds is not None:  # a transcript may give the statusMessage for the command
            return timed_alike[0]
        return named_alike[0] if named_alike else None

    def _cause_of(self, consequence: Consequence) -> Sighting:
        command, reason = self._quoted_in(consequence)
        named = [run for run in self.runs if command and run.command == command]
        if consequence.kind == "stdout" and named:
            return named[0]
        if cause := next((run for run in named or self.runs if _accounts_for(run, consequence)), None):
            if cause.exit_code == 2 and reason is not None:
                cause.stderr = cause.stderr or reason
            return cause
        run = self._without_output(named, command, consequence)
        if reason is not None and run.exit_code is None and self._roster.is_a_command(self.event.name, command):
            run.exit_code, run.stderr = 2, "" if reason == "No stderr output" else reason
        elif consequence.kind == "failure":
            run.is_error, run.stderr = True, consequence.text
        else:
            run.asked = _merged(run.asked, _asking_for(consequence))
        run.ending = "finished"
        return run

    def _quoted_in(self, consequence: Consequence) -> tuple[str, str | None]:
        """The hook's command if it is given, and its stderr if that follows the command in brackets."""
        text = consequence.text if consequence.kind == "block" else ""
        known = (consequence.command, *(run.command for run in self.runs), *self._roster.commands(self.event.name))
        for command in known if text.startswith("[") else ():
            if command and text.startswith(f"[{command}]: "):
                return self._roster.usual_spelling(self.event.name, command), text[len(command) + 4 :]
        if (quoted := _QUOTED.match(text)) and _LOOKS_LIKE_A_COMMAND.search(quoted[1]) and not consequence.command:
            is_own_words = any(_accounts_for(run, consequence) for run in self.runs)
            return ("", None) if is_own_words else (quoted[1], quoted[2])
        return consequence.command, None

    def _without_output(self, named: list[Sighting], command: str, consequence: Consequence) -> Sighting:
        """The run to put a consequence down to, when no recorded output accounts for it."""
        is_alone = len(self.runs) == 1 and self.runs[0].out_of == 1
        for run in self.runs if is_alone else named:
            if not run.stdout:
                return run
        wanted = _asking_for(consequence).keys()
        for run in self.runs if not command else ():
            is_its_reason = consequence.kind == "halt" and consequence.text in plain_reading(run).reason
            if run.asked and wanted.isdisjoint(run.asked) and (is_its_reason or not run.command):
                return run
        self.runs.append(Sighting(self.label, command, ["attachment"]))
        return self.runs[-1]


def reading_of(run: Sighting, hook: Hook) -> Reading:
    """What Claude Code made of the run, by the rules that a simulated one is read with."""
    if run.ending in ("background", "unknown"):
        return Reading(hook, Answer(None), run.ending)
    answer = Answer(run.exit_code, javascript.stringify(run.asked) if run.asked else run.stdout, run.stderr)
    if run.ending == "not started":
        answer.ending, answer.failure = run.ending, f"it could not be started: {run.stderr}".removesuffix(": ")
    elif run.ending != "finished":
        after = f" after {run.timeout:g} s" if run.timeout else ""
        answer.ending, answer.cause = run.ending, "cut short"
        answer.failure = f"it timed out{after}" if run.ending == "timed out" else "it was cancelled"
    reading = read(hook, EVENTS[run.event], answer)
    if run.is_error and reading.status == "ok" and not run.exit_code:
        reading.fail("handler", "Claude Code reported an error", run.stderr)
    return reading


def plain_reading(run: Sighting) -> Reading:
    """For where it does not matter whose run it is."""
    if run.asked or len(run.stdout) + len(run.stderr) > _SHORT_OUTPUT:
        return reading_of(run, recorded_hook(run.event, "", ""))
    return _reading_of_short(run.event, run.ending, run.exit_code, run.stdout, run.stderr, run.is_error)


@lru_cache(maxsize=1024)
def _reading_of_short(
    event: str, ending: RunEnding, code: int | None, stdout: str, stderr: str, is_error: bool
) -> Reading:
    """Most hooks say the same thing again and again."""
    run = Sighting(event, "", [], ending, code, stdout, stderr, is_error=is_error)
    return reading_of(run, recorded_hook(event, "", ""))


def _ended_alike(run: Sighting, other: Sighting) -> bool:
    """As far as both tell. Quick hooks often take the same time, so that alone does not make two sightings one run."""
    pair = (run, other)
    if any({"attachment", "debug log"}.isdisjoint(one.witnesses) or one.exit_code is None for one in pair):
        return True
    answers = {one.stdout.strip()[:200] if one.stdout.lstrip().startswith("{") else "" for one in pair}
    are_both_told = all(one.has_output and one.exit_code == 0 for one in pair)
    # The log may have given an answer to the wrong hook, and then a statusMessage has nothing but the time to go by.
    are_commands = all(_LOOKS_LIKE_A_COMMAND.search(one.command) for one in pair)
    return run.exit_code == other.exit_code and not (are_both_told and are_commands and len(answers) > 1)


def _complete(run: Sighting, other: Sighting) -> None:
    """Adds what another witness says. An attachment has the output untrimmed, and the log has the true command."""
    run.witnesses += other.witnesses
    run.out_of, run.call_id = run.out_of or other.out_of, run.call_id or other.call_id
    run.milliseconds = other.milliseconds if run.milliseconds is None else run.milliseconds
    if run.ending == "unknown" or other.witnesses == ["debug log"]:
        run.ending, run.exit_code, run.timeout = other.ending, other.exit_code, other.timeout
        run.command = other.command or run.command
    if other.witnesses == ["attachment"]:
        run.stdout, run.stderr = other.stdout or run.stdout, other.stderr or run.stderr
    run.stdout, run.stderr = run.stdout or other.stdout, run.stderr or other.stderr
    run.is_error, run.has_output = run.is_error or other.is_error, run.has_output or other.has_output


def _accounts_for(run: Sighting, consequence: Consequence) -> bool:
    reading, text = plain_reading(run), consequence.text.strip()
    ends_the_turn = EVENTS[run.event].block is Block.ENDS_TURN
    tests: dict[str, Callable[[], bool]] = {
        "context": lambda: _is_same(reading.specific.get("additionalContext") or reading.plain, text),
        "message": lambda: _is_same(reading.output.get("systemMessage"), text),
        "block": lambda: reading.decision == "block" and _gives_reason(reading, text),
        "halt": lambda: reading.halt is not None or (reading.decision == "block" and ends_the_turn),
        "failure": lambda: reading.status not in ("ok", "blocked", "unknown", "background"),
    }
    if consequence.kind in tests:
        return tests[consequence.kind]()
    return bool(reading.specific.get("decision", {}).get("behavior") == consequence.kind)


def _gives_reason(reading: Reading, text: str) -> bool:
    reason = reading.answer.stderr if reading.decision_field == "exit 2" else reading.reason
    return not text or reason.strip()[:200] in text or reason == "Blocked by hook"


def _is_same(given: object, text: str) -> bool:
    if not isinstance(given, str) or not given.strip():
        return False
    return given.strip() == text or (text.startswith(_PREVIEW) and given.strip()[:200] in text)


def _asking_for(consequence: Consequence) -> Json:
    text, event = consequence.text, consequence.event

    def specific(**fields: object) -> Json:
        return {"hookSpecificOutput": {"hookEventName": event, **fields}}

    match consequence.kind:
        case "message":
            return {"systemMessage": text}
        case "halt":
            return {"continue": False, "stopReason": text}
        case "block" if event == "PreToolUse":
            return specific(permissionDecision="deny", permissionDecisionReason=text)
        case "block":
            return {"decision": "block", "reason": text}
        case "allow":
            return specific(decision={"behavior": "allow"})
        case "deny":
            return specific(decision={"behavior": "deny", "message": text})
    return specific(additionalContext=text)


def _merged(asked: Json, more: Json) -> Json:
    specific = asked.get("hookSpecificOutput", {}) | more.get("hookSpecificOutput", {})
    return asked | more | ({"hookSpecificOutput": specific} if specific else {})
