"""What becomes of a background hook's output. It decides nothing (async-output-arrives-next-turn-and-cannot-block)."""

from simulator.configuration.handlers import handler_of
from simulator.hooks.outcome import Outcome, Situation
from simulator.hooks.reading import Reading
from simulator.trace.entries import HookWords

WAKING = "<task-notification>\n<summary>Stop hook feedback</summary>\n</task-notification>"
_TOO_LATE = "A background hook cannot decide anything"


def merge_late(reading: Reading, situation: Situation) -> tuple[Outcome, str | None]:
    """The outcome, and the prompt that wakes Claude if there is one. The reading that is given stays as it is."""
    reading = reading.copy()
    outcome, label, answer = Outcome(situation.label, [reading]), situation.label, reading.answer
    waking = None
    if answer.exit_code == 2 and handler_of(reading.hook).wakes_claude:  # async-rewake-starts-a-turn-on-exit-2
        said = f'Stop hook blocking error from command "{label}": {situation.spill(answer.stderr or answer.stdout)}'
        waking = f"{WAKING}\n<system-reminder>\n{said}\n</system-reminder>"
        reading.applied("exit 2", answer.stderr, "It wakes Claude with a new turn", "claude")
    elif answer.exit_code == 2:
        said = f"a background hook exited with code 2, too late to block. {situation.spill(answer.stderr.strip())}"
        outcome.tell(situation, reading, HookWords(label, "additional context", said))
        reading.applied("exit 2", answer.stderr, "It blocks nothing, but Claude is told", "claude")
    given = reading.output | reading.specific
    for name, value in given.items():
        if name in ("systemMessage", "additionalContext"):
            if value:
                outcome.tell(situation, reading, HookWords(label, "additional context", situation.spill(value)))
                reading.applied(name, value, "Claude gets it with its next request", "claude")
        else:
            reading.ignored(
                name, value, "A background hook's is not written" if name == "terminalSequence" else _TOO_LATE
            )
    if reading.plain:
        reading.ignored("stdout", reading.plain, "A background hook's plain stdout reaches nobody")
    return outcome, waking
