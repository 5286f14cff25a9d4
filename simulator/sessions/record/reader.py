"""Reads a real session into a trace, a little at a time, so that it can be shown while it is read or written."""

import math
import os
import time as clock
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

from simulator.common.errors import InputError
from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.common.wording import listing, one_line, without_colours
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.configuration.document import as_list, as_object
from simulator.configuration.places import Places
from simulator.session.inspection import places_of
from simulator.session.options import Options
from simulator.sessions.lines import SeenLines, blocks_of, content_of, inner_line, string, tagged, text_of
from simulator.sessions.prompts import printed_in, summary_in, typed_in
from simulator.sessions.recent import about_session
from simulator.sessions.record.call import AFTER, BEFORE, CallOnRecord, LoggedRuns
from simulator.sessions.record.clues import Clue, Sighting, clues_in
from simulator.sessions.record.debug_log import debug_log_of
from simulator.sessions.record.events import RecordedEvent, Stage
from simulator.sessions.record.roster import Roster
from simulator.sessions.record.sources import Sources, TranscriptLine
from simulator.sessions.record.thread import RecordedThread
from simulator.sessions.record.threads import Threads
from simulator.sessions.replies import is_from_model
from simulator.trace import entries as e
from simulator.trace.trace import RecordOrigin, Trace

# What Claude Code tells every session, whatever its hooks and instructions.
_BOILERPLATE = (
    *("agent_listing_delta", "date", "deferred_tools_delta", "environment", "model", "remote_session_change"),
    *("skill_listing", "total_tokens_reminder", "queued_command"),
)


def read_record(
    transcripts: Path | Sequence[Path],
    debug_log: Path | None = None,
    today: Configuration | None = None,
    leave_out: Collection[str] = (),
) -> Trace:
    """The whole of it. The arguments are those of a RecordReader. Raises InputError."""
    reader = RecordReader(transcripts, debug_log, today, leave_out)
    reader.read()
    reader.finish()
    return reader.trace


def todays_configuration(transcript: Path, options: Options) -> Configuration:
    return load_configuration(todays_places(transcript, options))


def todays_places(transcript: Path, options: Options) -> Places:
    """Of the project that the options name; or else of the session's own, if it is on this machine."""
    places, recorded = places_of(options), about_session(transcript).folder
    if not options.project and os.path.isabs(recorded) and os.path.isdir(recorded):
        places.project = Path(recorded)
    return places


class RecordReader:
    def __init__(
        self,
        transcripts: Path | Sequence[Path],
        debug_log: Path | None = None,
        today: Configuration | None = None,
        leave_out: Collection[str] = (),
        is_live: bool = False,
    ) -> None:
        """Several transcripts are the sessions of one sitting, such as before and after /clear.

        Without a `debug_log`, a session's own is read if it has one. `today` names the hooks, and is what silent ones
        are inferred from. Hooks whose command is in `leave_out` are not recorded. Raises InputError.
        """
        files = [transcripts] if isinstance(transcripts, Path) else list(transcripts)
        self._sources, self._leave_out = Sources(is_live), leave_out
        self._named_log, self._is_live = debug_log, is_live
        if debug_log and not is_live and not os.path.isfile(debug_log):
            raise InputError("there is no such debug log", debug_log)
        for file in files:
            self.add_transcript(file)
        self.trace = _empty_trace(files[0], today)
        self._stage = Stage(self.trace.entries.append, Roster(today), str(files[0]), self._sources.log.covers)
        self._logged = LoggedRuns(self._sources.log, self._stage)
        self._threads = Threads(self._stage, self._logged)
        self.outline = self._threads.outline
        self._seen, self._time = SeenLines(), 0.0
        self._status = e.Status(model="", permission_mode="", cwd="", branch=None, title=None)
        self._early: dict[str, list[Clue]] = {}  # by the id of a call that is still to come
        self._parked: dict[str, list[TranscriptLine]] = {}  # likewise
        self._is_subagents_own = files[0].name.startswith("agent-")
        self._last_prompt, self._compaction_is_unnamed = "", False
        self._has_its_name = False
        self.look()
        self._stage.emit(e.Note(text=_preface(self._sources.log.has_runs)))

    @property
    def bytes_read(self) -> int:
        return self._sources.bytes_read

    def add_transcript(self, file: Path) -> None:
        self.latest_transcript = file
        self._sources.add_session(file, self._named_log or debug_log_of(file))

    def look(self) -> None:
        """For what has been written since the files last ran out."""
        self._sources.look()
        if self._sources.log.has_runs and self.trace.record and not self.trace.record.debug_log:
            log = self._named_log or debug_log_of(self.latest_transcript)
            self.trace.record = RecordOrigin(self.trace.record.transcript, str(log.absolute()))

    def read(self, seconds: float = math.inf) -> bool:
        """Says whether there is more that it had no time for. Raises InputError."""
        deadline = clock.monotonic() + seconds
        while item := self._sources.next():
            if isinstance(item, Sighting):
                self._take_logged(item)
            else:
                self._time = item.time
                self._take_in_turn(item)
            if clock.monotonic() > deadline:
                return True
        return False

    def show(self) -> None:
        """Publishes what is known so far of things that are under way."""
        for thread in self._threads.running():
            thread.show()

    def finish(self) -> None:
        """Raises InputError if nothing was said in it."""
        threads = self._threads
        while self._parked:
            for line in self._parked.pop(next(iter(self._parked))):
                self._route(line)
        for thread in threads.running():
            threads.end(thread, self._time)
        for clue in [*self._logged.unclaimed(), *(clue for clues in self._early.values() for clue in clues)]:
            threads.main.add(clue, self._time)
        threads.main.release()
        self._early = {}
        if not self.outline.origins and not self.trace.of(e.Fired):
            raise InputError("this is not a Claude Code transcript, or nothing was said in it", self._stage.transcript)
        if skipped := self._sources.skipped:
            counted = listing(f"{what} ({times:,})" for what, times in skipped.items())
            self._stage.emit(e.Note(text=f"Left out: {counted}.", level="warning"))
        self.trace.script = tuple(self.outline.lines)

    def _take_in_turn(self, line: TranscriptLine) -> None:
        """A subagent may start before the line of its call is written."""
        if line.agent_file and (call_id := self._threads.awaited_by(line.agent_file)):
            self._parked.setdefault(call_id, []).append(line)
            return
        self._route(line)
        for call_id in [call_id for call_id in self._parked if call_id in self._threads.calls]:
            for parked in self._parked.pop(call_id, ()):
                self._take_in_turn(parked)

    def _route(self, line: TranscriptLine) -> None:
        value, threads = line.value, self._threads
        if inner := inner_line(value):
            thread, value = threads.of_progress(value, inner, line.time), inner
        elif line.agent_file:
            thread = threads.of_file(line.agent_file, value, line.time)
        elif value.get("isSidechain") and not self._is_subagents_own:
            thread = threads.of_sidechain(value, line.time)
        else:
            thread = threads.main
            self._follow_status(value)
        if not self._seen.repeats(value):
            self._take(thread, value)

    def _take(self, thread: RecordedThread, line: Json) -> None:
        clues = clues_in(line)
        if not thread.agent_id and (text := typed_in(line)):
            self._take_prompt(text, line, is_blocked=bool(clues))
        elif line.get("type") == "assistant":
            self._take_reply(thread, line)
        elif line.get("subtype") == "compact_boundary":
            self._take_compaction(thread, line)
        elif (printed := printed_in(line)) is not None:
            if text := without_colours(printed.rpartition("</local-command-")[0]).strip():
                thread.hold(e.Notice(text=text))
        elif not self._take_results(thread, line) and not clues:
            self._take_context(thread, line)
        for clue in clues:
            self._take_clue(thread, clue)
        if line.get("subtype") == "stop_hook_summary" and not line.get("hookLabel"):
            name = "SubagentStop" if thread.agent_id else "Stop"
            thread.event(name, self._time, last_assistant_message=thread.last_text).lists_every_hook = True
            thread.close(name)
            thread.latest = "stop"
        elif line.get("promptHookNotice"):
            thread.release()

    def _take_prompt(self, text: str, line: Json, is_blocked: bool) -> None:
        main, command = self._threads.main, text.split()[0] if text.startswith("/") else ""
        if command == "/compact" and self._compaction_is_unnamed:  # its line comes after what it did
            self._compaction_is_unnamed = False
            return
        origin: e.Origin = "task" if text.startswith("<task-notification>") else "person"
        if origin == "task":
            self._threads.end_subagent_of(tagged(text, "tool-use-id"), self._time)
        main.begin_prompt(text, origin, string(line.get("uuid")), self._time)
        self._last_prompt, self._compaction_is_unnamed = text, False
        if self._is_live and not is_blocked and not self._has_its_name:  # it was named before this was typed
            _name_after(self.trace, about_session(self.latest_transcript).title)
            self._has_its_name = not command
        is_built_in = bool(command) and not is_blocked and not text_of(content_of(line)).startswith("<command-message>")
        if command and not is_built_in:
            self._stage.skills.add(command[1:])
        if not is_built_in and not text.startswith("!"):
            main.event("UserPromptSubmit", self._time, prompt=text)
            if not is_blocked and not command:
                main.tell([e.Context(text=text, form="prompt")])

    def _take_reply(self, thread: RecordedThread, line: Json) -> None:
        content, message_id = content_of(line), as_object(line.get("message")).get("id")
        text, uses = text_of(content).strip(), blocks_of(content, "tool_use")
        uses = [block for block in uses if string(block.get("id")) not in self._threads.calls]
        if line.get("isApiErrorMessage"):
            thread.hold(e.Reply(text=text, is_error=True, agent_id=thread.agent_id))
            thread.latest = "stop"
        if not is_from_model(line) or not (text or uses):
            return
        is_same = message_id == thread.message_id and (message_id is not None or thread.latest in ("text", "calls"))
        if not is_same or thread.latest in ("prompt", "stop"):
            thread.begin_reply(text, string(line.get("uuid")))
        thread.message_id, thread.has_ended, thread.latest_time = message_id, False, self._time
        if text:
            thread.hold(e.Reply(text=text, agent_id=thread.agent_id))
            thread.latest, thread.last_text = "text", text
        for block in uses:
            call = CallOnRecord(block, self._time, self._stage, thread.common)
            self._threads.add_call(thread, call)
            for clue in self._early.pop(call.id, ()):
                call.add(clue)
            if call.tool == "Skill":
                self._stage.skills.add(string(call.input.get("skill")))
            thread.latest = "calls"

    def _take_results(self, thread: RecordedThread, line: Json) -> bool:
        results = blocks_of(content_of(line), "tool_result")
        for block in results:
            call = self._threads.calls.get(string(block.get("tool_use_id")))
            if call is None:
                self._sources.skipped["results of no known call"] += 1
            elif not call.has_a_result:
                call.take_result(block, line if len(results) == 1 else {}, self._time)
                if not as_object(line.get("toolUseResult")).get("isAsync"):
                    self._threads.end_subagent_of(call.id, self._time)
                self._threads.owner_of(call).hold_once(call)
                thread.latest, thread.latest_time = "results", self._time
        return bool(results)

    def _take_context(self, thread: RecordedThread, line: Json) -> None:
        """Whatever else reached Claude, and is no hook's."""
        text, attachment = text_of(content_of(line)), as_object(line.get("attachment"))
        form: e.ContextKind = "reminder"
        if attachment and attachment.get("type") not in _BOILERPLATE:
            text = "\n".join(string(as_object(part).get("content")) for part in as_list(line.get("rendered")))
            form = "instructions" if attachment.get("type") in ("nested_memory", "instructions") else form
        elif line.get("isCompactSummary"):
            text, form = summary_in(text), "summary"
        elif thread.agent_id and not line.get("isMeta"):
            form = "prompt"
        if text.strip() and not text.startswith("<local-command-caveat>"):
            thread.hold(e.Context(text=text, form=form, agent_id=thread.agent_id))

    def _take_compaction(self, thread: RecordedThread, line: Json) -> None:
        is_auto = as_object(line.get("compactMetadata")).get("trigger") == "auto"
        was_typed = thread.latest == "prompt" and self._last_prompt.startswith("/compact")
        if not (is_auto or thread.agent_id or was_typed):
            thread.begin_prompt("/compact", "person", string(line.get("uuid")), self._time)
            self._compaction_is_unnamed = True
        self._last_prompt = ""
        trigger: Literal["auto", "manual"] = "auto" if is_auto else "manual"
        thread.event(f"PreCompact:{trigger}", self._time)
        thread.hold(e.Forgot(cause=trigger, agent_id=thread.agent_id))
        thread.begin_session("compact", self._time)
        thread.event(f"PostCompact:{trigger}", self._time)

    def _take_clue(self, thread: RecordedThread, clue: Clue) -> None:
        if clue.command in self._leave_out:
            return
        if isinstance(clue, Sighting) and clue.is_late:
            clue.command = self._sources.log.commands.get(clue.process, "")
            thread.show()
            thread.tell(RecordedEvent(clue.label, self._time, self._stage, thread.common).publish_late(clue))
        elif not (EVENTS[clue.event].is_about_a_call and clue.call_id and clue.event in (*BEFORE, *AFTER)):
            thread.add(clue, self._time)
        elif call := self._threads.calls.get(clue.call_id):
            call.add(clue)
            self._threads.owner_of(call).hold_once(call)
        else:
            self._early.setdefault(clue.call_id, []).append(clue)

    def _take_logged(self, run: Sighting) -> None:
        if run.command in self._leave_out:
            return
        if run.event in (*BEFORE, *AFTER):
            self._logged.add(run)
        else:
            self._threads.of_logged(run).add(run, run.started)

    def _follow_status(self, line: Json) -> None:
        main, was, session = self._threads.main, self._status, string(line.get("sessionId"))
        model = string(as_object(line.get("message")).get("model")) if line.get("type") == "assistant" else ""
        self._status = status = e.Status(
            model=was.model if model.startswith("<") else model or was.model,
            permission_mode=string(line.get("permissionMode")) or was.permission_mode,
            cwd=string(line.get("cwd")) or was.cwd,
            branch=string(line.get("gitBranch")).removesuffix("HEAD") or was.branch,
            title=None,
        )
        if status != was:
            self._stage.emit(status)
            main.common = main.common | {"cwd": status.cwd, "permission_mode": status.permission_mode}
        if "session_id" not in main.common:
            self._stage.interactive = not string(line.get("entrypoint")).startswith("sdk")
            self.trace.mode = "interactive" if self._stage.interactive else "print"
            self.trace.claude_code = string(line.get("version")) or "unknown"
            main.common = main.common | {"session_id": session, "cwd": status.cwd}
            main.begin_session("startup", self._time)
        elif session in self._sources.sessions and session != main.common["session_id"]:
            main.common = main.common | {"session_id": session}
            main.hold(e.Forgot(cause="clear"))
            main.begin_session("clear", self._time)
            if self._is_live:  # someone who follows is looking at the session of now
                _name_after(self.trace, about_session(self.latest_transcript).title)
                self._has_its_name = False


def _empty_trace(transcript: Path, today: Configuration | None) -> Trace:
    about = about_session(transcript)
    trace = Trace(
        name=transcript.stem,
        description=f"The record of a Claude Code session of {about.date}." if about.date else "",
        project=str(today.places.project) if today else None,
        workspace=about.folder,
        home=str(Path.home()),
        record=RecordOrigin(str(transcript.absolute())),
    )
    trace.entries.append(today.entry() if today else e.Configured(hooks=(), problems=()))
    trace.secrets.learn_variables(os.environ)
    trace.secrets.distrust_the_script()
    if today:
        today.confide(trace.secrets)
    _name_after(trace, about.title)
    return trace


def _name_after(trace: Trace, title: str) -> None:
    trace.name = one_line(trace.secrets.mask(title[:10_000]), 60) or trace.name


def _preface(has_a_log: bool) -> str:
    start = "This is the record of a real session; nothing is run."
    if has_a_log:
        return f"{start} Its debug log has every run of a command hook."
    return f"{start} A transcript omits most silent hooks: start Claude Code with --debug to see every run."
