"""The main conversation: the person's steps, around the model's replies."""

from collections import Counter
from typing import get_args

from simulator.common import models
from simulator.common.javascript import Json
from simulator.common.modes import Mode
from simulator.configuration.document import as_object
from simulator.sessions.lines import ORIGIN, content_of, string, tagged, text_of, time_of
from simulator.sessions.prompts import hooks_prompt_in, printed_in, summary_in, typed_in
from simulator.sessions.replies import Replies, is_from_model
from simulator.sessions.turns import ImportedTurn, Turns

PAUSE = 60  # seconds; a shorter one brings on no event
WAKING = 10  # seconds that a background hook is given to wake Claude
_RESTARTS = {"SessionStart:resume": "resume", "SessionStart:fork": "fork"}
_ENDINGS = ("/exit", "/quit", "/logout")
# Claude Code's own commands that change the session. The others, such as /cost, pass no hook.
_PLAYED = (
    *("/compact", "/clear", "/reset", "/new", "/model", "/add-dir", "/rename", "/effort"),
    *("/resume", "/branch", "/login", *_ENDINGS),
)
_TOKENS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class ImportedConversation:
    def __init__(self, skipped: Counter[str]) -> None:
        self.session: Json = {}
        self.turns, self.replies = Turns(), Replies(skipped)
        self.replies.steps = self.turns.current.steps
        self._skipped = skipped
        self._restart: str | None = None  # that comes before the next step
        self._compacted: Json | None = None  # the step that a summary is awaited for
        self._may_be_named = False  # the last step is a /compact whose command line is still to come
        self._picked: Json | None = None  # a /model that was answered in the picker
        self._in_background: set[str] = set()  # the tasks that this turn launched
        self._hooks_prompt = ""
        self._was_woken = False  # by a background hook, which will need time to do so again
        self._has_replied = False
        self._last_time: float | None = None

    def take(self, line: Json) -> None:
        kind, turn = line.get("type"), self.turns.current
        if text := typed_in(line):
            self._take_prompt(text, line)
        elif kind == "assistant":
            self._take_reply(line)
        elif line.get("subtype") == "compact_boundary":
            self._take_compaction(as_object(line.get("compactMetadata")), string(line.get("uuid")))
        elif line.get("isCompactSummary"):
            if self._compacted is not None and (summary := summary_in(text_of(content_of(line)))):
                self._compacted["summary"] = summary
        elif kind == "attachment":
            attachment = as_object(line.get("attachment"))
            self._restart = _RESTARTS.get(string(attachment.get("hookName")), self._restart)
            self._hooks_prompt = hooks_prompt_in(attachment) or self._hooks_prompt
        elif (printed := printed_in(line)) is not None:
            self._take_printed(printed)
        elif kind == "user":
            self.replies.take_results(line)
            response = as_object(line.get("toolUseResult"))
            self._in_background |= {string(response.get(key)) for key in ("backgroundTaskId", "agentId")} - {""}
        elif line.get("subtype") == "stop_hook_summary":
            self.replies.close()
        is_own = bool(text) or kind == "assistant" or line.get("subtype") == "compact_boundary"
        self.turns.note(line, is_own or turn is not self.turns.current)

    def start_in(self, mode: str) -> None:
        """The first mode that the transcript names is the session's."""
        if "permission_mode" not in self.session:
            self.session["permission_mode"] = self.turns.current.mode = mode

    def take_exit(self) -> None:
        self._restart = self._restart or "resume"

    def steps(self) -> list[Json]:
        steps, abandoned = self.turns.kept()
        self._skipped["turns abandoned by a rewind"] += abandoned
        return [step for step in steps if step.get("user") != "/model"]

    def _take_prompt(self, text: str, line: Json) -> None:
        if text.startswith("<task-notification>"):
            task = tagged(text, "task-id")
            # hooksim reports the background work of this turn itself; one with no task is a hook's.
            if not task or task in self._in_background:
                self._was_woken |= not task
                self.replies.close()
                return
        if text == self._hooks_prompt and self.turns.current.before is None:
            self._hooks_prompt = ""
            self._follow_mode(self.turns.current, line)
            return
        if text.split()[:1] == ["/compact"] and self._may_be_named:
            self.turns.current.prompt["user"], self._may_be_named = text, False
            return
        self.turns.rewind_to(line)
        if text.startswith("/model"):
            self._say_how_full(self.turns.current)
        turn = self._begin(text, line)
        if text.split()[:1] == ["/model"]:
            turn.model, self._picked = None, turn.prompt
        elif text in _ENDINGS:
            self.take_exit()

    def _begin(self, text: str, line: Json) -> ImportedTurn:
        is_first = self.turns.current.before is None and not self._has_replied
        turn = self.turns.begin({"user": text, ORIGIN: string(line.get("uuid"))})
        self._last_time, last = time_of(line) or self._last_time, self._last_time
        pause = round(self._last_time - last) if last and self._last_time and not is_first else 0
        if pause >= PAUSE or self._was_woken:
            turn.steps.append({"wait": min(max(pause, WAKING), 10**9)})
        if self._restart and not is_first:
            turn.steps.append({"restart": self._restart})
            turn.mode, turn.model = self.session.get("permission_mode"), self.session.get("model")
        self._follow_mode(turn, line)
        turn.steps.append(turn.prompt)
        self.replies.close()
        self.replies.steps, self.replies.refusal = turn.steps, None
        self._restart, self._may_be_named, self._was_woken, self._in_background = None, False, False, set()
        return turn

    def _follow_mode(self, turn: ImportedTurn, line: Json) -> None:
        mode = line.get("permissionMode")
        if mode not in get_args(Mode):
            return
        self.start_in(str(mode))
        if mode != turn.mode:
            turn.steps.append({"mode": mode})
            turn.model = None if "plan" in (mode, turn.mode) else turn.model  # some settings plan with another
            turn.mode = mode

    def _take_printed(self, text: str) -> None:
        turn = self.turns.current
        command = string(turn.prompt.get("user")).partition(" ")[0]
        if not command.startswith("/") or not turn.steps or turn.steps[-1] is not turn.prompt:
            return
        turn.is_over = True
        if command not in _PLAYED:
            turn.steps.pop()
            self._skipped["commands that pass no hook"] += 1
        elif command == "/model" and text.startswith("Kept model"):
            turn.prompt["answer"], self._picked = "deny", None

    def _take_reply(self, line: Json) -> None:
        message = as_object(line.get("message"))
        if is_from_model(line):
            if self.replies.is_new(line):
                if self.replies.refusal is not None:  # in hooksim a No ends the turn, and here the turn went on
                    self._begin(self.replies.refusal or "Continue", line)
                self._follow_model(string(line.get("requestedModel")) or string(message.get("model")), line)
            counts = (as_object(message.get("usage")).get(key) for key in _TOKENS)
            self.turns.current.tokens = sum(count for count in counts if isinstance(count, int) and count > 0)
        self.replies.take_reply(line)
        self._last_time = time_of(line) or self._last_time
        uses = as_object(self.replies.steps[-1] if self.replies.steps else None).get("tools", ())
        if any("EnterPlanMode" in use or "ExitPlanMode" in use for use in uses):
            self.turns.current.mode = self.turns.current.model = None

    def _follow_model(self, model: str, line: Json) -> None:
        """A change of model that no command accounts for was made in the picker, or by Claude Code itself."""
        turn, picked, self._picked = self.turns.current, self._picked, None
        if not model:
            return
        if picked is not None and picked["user"] == "/model":
            picked["user"] = f"/model {model}"
        elif picked is None and not self._has_replied:
            self.session["model"] = model
            if line.get("effort") in models.EFFORTS and line["effort"] != models.describe(model).effort:
                self.session["effort"] = line["effort"]
        elif turn.model not in (None, model):
            is_at_start = bool(turn.steps) and turn.steps[-1] is turn.prompt
            switch = {"user": f"/model {model}"} if is_at_start else {"fallback": model}
            turn.steps.insert(len(turn.steps) - is_at_start, switch)
        turn.model, self._has_replied = model, True

    def _take_compaction(self, about: Json, line_id: str) -> None:
        turn = self.turns.current
        self.replies.close()
        if about.get("trigger") != "auto":
            if turn.is_over or not turn.prompt.get("user", "").startswith("/compact"):
                turn, self._may_be_named = self._begin("/compact", {"uuid": line_id}), True
            turn.is_over = True
        else:
            self._say_how_full(turn, has_overflowed=True)
        self._compacted = turn.prompt

    def _say_how_full(self, turn: ImportedTurn | None, has_overflowed: bool = False) -> None:
        """On the last reply. Only a session that did compact there is given a count that brings compaction on."""
        while turn and not (turn.tokens or (has_overflowed and _last_reply(turn))):
            turn = turn.before if not string(turn.prompt.get("user")).startswith(("/compact", "/clear")) else None
        if turn and (reply := _last_reply(turn)):
            limit = models.describe(turn.model or models.DEFAULT).compacts_at
            tokens = min(max(turn.tokens, limit), 10**9) if has_overflowed else min(turn.tokens, limit - 1000)
            reply["context_tokens"] = max(tokens, reply.get("context_tokens", 0))


def _last_reply(turn: ImportedTurn) -> Json | None:
    return next((step for step in reversed(turn.steps) if "claude" in step or "tools" in step), None)
