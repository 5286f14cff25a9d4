"""Works an interactive `claude` as the scripted person: types, answers questions, and watches the screen."""

import re
import time
from pathlib import Path

from simulator.common.javascript import Json
from simulator.common.wording import one_line
from simulator.scenario.parts import Interruption
from simulator.scenario.steps import Call, Elicit, Step
from simulator.verify.observation import SEQUENCE
from simulator.verify.real import processes
from simulator.verify.real.launch import RealLaunch
from simulator.verify.real.model import ScriptedModel
from simulator.verify.real.terminal import TmuxPane
from simulator.verify.sides import Unplayable
from simulator.verify.tap import Tap

_QUIET = 0.7  # seconds without a change before the person acts
_HELD = 1.5  # and before a subagent that waits may go on
_OWN_TITLE = re.compile(r"\x1b\]0;([✳◐◑] [^\x07]*|Claude Code)\x07")
_CHOICE = re.compile(r"^ +(❯ )? *(\d\. )?(Yes|No|Keep|Remove)\b(.*)", re.MULTILINE)
# Remove and Keep are about a worktree.
_WORDS = {"allow": ("Yes", "Remove"), "always": ("Yes",), "deny": ("No", "Keep")}
_FROM_NOW_ON = re.compile(r"ask again|this session|this project")
_FORM_KEYS = {"accept": ["Enter"], "decline": ["Right", "Enter"], "cancel": ["Escape"]}
_FOOTERS = {
    "default": "manual mode",
    "acceptEdits": "accept edits",
    "plan": "plan mode",
    "auto": "auto mode",
    "bypassPermissions": "bypass permissions",
}


class Interactive:
    _terminal: TmuxPane

    def __init__(self, launch: RealLaunch, model: ScriptedModel, tap: Tap) -> None:
        self._launch, self._model, self._tap = launch, model, tap
        self._raw = launch.logs / "terminal.raw"
        self._answered: set[str] = set()  # tool_use_ids that can raise no more questions
        self._is_open = False
        self.markers: set[str] = set()

    def start(self, restart: str, has_replies: bool) -> None:
        self._terminal, self._is_open = TmuxPane(self._launch, restart, self._raw), True
        self._answer_questions("allow")

    def type_in(self, step: Step) -> None:
        if not self._is_open:
            return
        self._answered = set(self._model.calls)
        self._terminal.press(*["C-u"] * 10)  # a blocked prompt is put back in the input box
        self._terminal.paste(step.user or "")
        self._terminal.press("Enter")
        self._answer_questions(step.answer)

    def switch_mode(self, mode: str) -> None:
        """A mode that the session does not offer leaves it, after a whole round, in the mode that it was in."""
        first = self._mode()
        while self._is_open and self._mode() != mode:
            self._terminal.press("BTab")
            self._answer_questions("allow")
            if self._mode() == first:
                return

    def wait(self, seconds: float) -> None:
        if self._is_open:
            self._terminal.watch(seconds)
            self._answer_questions("allow")

    def interrupt(self, how: Interruption) -> None:
        if how == "esc":
            self._terminal.press("Escape")
        else:
            processes.terminate(self._launch)

    def leave(self) -> None:
        self.type_in(Step(user="/exit"))
        while self._is_open:
            self._answer_questions("allow")

    def last_words(self) -> str:
        return self._terminal.screen

    def sequences(self) -> list[str]:
        """Each unbroken run of them. The engine's hooks tell which are not Claude Code's own."""
        raw = _OWN_TITLE.sub(" ", self._raw.read_bytes().decode(errors="replace"))
        return re.findall(f"(?:{SEQUENCE.pattern})+", raw)

    def _mode(self) -> str | None:
        return next((mode for mode, words in _FOOTERS.items() if words in self._terminal.bottom()), None)

    def _answer_questions(self, answer: str) -> None:
        """`answer` is for a question that is not about a call."""
        while (status := self._settle()) == "waiting":
            question = self._terminal.bottom()
            open_calls = {use_id: c for use_id, c in list(self._model.calls.items()) if use_id not in self._answered}
            if "requests your input" in question and (form := self._model.form_in(question)):
                self._terminal.watch(next(call.wait for call in self._model.calls.values() if call.elicit is form))
                self._fill_in(form)
            elif "This menu is read-only" in question:  # /hooks
                self._terminal.press("Escape")
            elif open_calls:
                use_id = max(open_calls, key=lambda use_id: _quoted(open_calls[use_id], question))
                self._answered.add(use_id)
                self._answer_call(open_calls[use_id])
            else:
                self._choose(answer)
        self._is_open = status != "gone"
        self.markers |= self._terminal.markers

    def _settle(self) -> str:
        """Waits until it is the person's move. A question is not answered while a hook might answer it."""
        terminal = self._terminal
        last_work, last_look = (0, 0), ("", "")
        worked_at = changed_at = 0.0
        while True:
            terminal.watch()
            status, now = terminal.status(), time.monotonic()
            if status == "starting" and "Trust this folder?" in terminal.screen:
                raise Unplayable("Claude Code asks whether to trust the folder, though its home says that it may")
            if status == "waiting" and "esc to interrupt" in terminal.bottom():  # the question is not drawn yet
                status = "busy"
            is_running = processes.is_running_a_program(self._launch)
            work = self._tap.count(), len(self._model.requests)
            look = status, terminal.screen.replace("●", " ")  # the dots blink
            if work != last_work or is_running or status == "waiting":
                worked_at = now
            if (work, look) != (last_work, last_look) or status in ("starting", "busy"):
                changed_at = now
            last_work, last_look = work, look
            held = self._model.held_subagent()
            if held and now - worked_at > _HELD:
                held.gate.set()
                worked_at = changed_at = now
            elif is_running if status == "waiting" else held and status != "gone":
                changed_at = now
            elif now - changed_at > _QUIET:
                with (self._launch.logs / "screens.txt").open("a") as log:
                    log.write(f"======== {status}\n{terminal.screen}\n")
                return status

    def _answer_call(self, call: Call) -> None:
        self._terminal.watch(call.wait)
        if call.tool != "AskUserQuestion":
            self._choose(call.answer)
        elif call.answer == "deny":
            self._terminal.press("Escape")
        else:
            self._pick_options(call.input["questions"], call.output)

    def _pick_options(self, questions: list[Json], label: str | None) -> None:
        """The one with this label, or else the first."""
        for question in questions:
            labels = [option["label"] for option in question["options"]]
            if question.get("multiSelect") or (label and label not in labels):
                raise Unplayable("the person can answer AskUserQuestion only by picking one of its options")
            for key in ["Down"] * labels.index(label or labels[0]) + ["Enter"]:
                self._terminal.press(key)
            self._terminal.watch(_QUIET)
        if len(questions) > 1:  # the answers are shown once more, to be submitted
            self._terminal.press("Enter")

    def _choose(self, answer: str) -> None:
        """The first plain Yes or No. Where `always` is not on offer, it is a plain Yes too."""
        found = _CHOICE.findall(self._terminal.bottom())
        is_numbered = any(number for _, number, _, _ in found)  # then a title such as "Remove it?" is no choice
        rows = [(mark, word, rest) for mark, number, word, rest in found if number or not is_numbered]
        target = next((index for index, (_, word, _) in enumerate(rows) if word in _WORDS[answer]), None)
        if answer == "always":
            target = next((index for index, (_, _, rest) in enumerate(rows) if _FROM_NOW_ON.search(rest)), target)
        cursor = next((index for index, (mark, _, _) in enumerate(rows) if mark), None)
        if target is None or cursor is None:
            raise Unplayable(f"Claude Code asks what no yes or no answers: {one_line(self._terminal.bottom(), 200)}")
        for _ in range(abs(target - cursor)):
            self._terminal.press("Down" if target > cursor else "Up")
        self._terminal.press("Enter")

    def _fill_in(self, form: Elicit) -> None:
        for name, schema in (form.requested_schema or {}).get("properties", {}).items():
            value = (form.content or {}).get(name, "")
            if value != "" and ("enum" in schema or schema.get("type") not in ("string", "number", "integer")):
                raise Unplayable(f"only text and numbers can be typed into a form, and its field {name} is neither")
            self._terminal.paste(str(value))
            self._terminal.press("Down")
        for key in _FORM_KEYS[form.action]:
            self._terminal.press(key)


def _quoted(call: Call, question: str) -> int:
    """How much of a call's input a question quotes."""
    texts = [Path(str(value)).name if key.endswith("path") else str(value) for key, value in call.input.items()]
    if call.tool == "AskUserQuestion":
        texts.append("Ask · ")  # its input is not quoted as it is
    return sum(len(text) for text in texts if text in question)
