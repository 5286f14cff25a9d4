"""What detectors are given to look at."""

import os
import re
import shutil
from collections import Counter, defaultdict
from functools import cached_property
from pathlib import Path
from typing import get_args

from msgspec import Struct, field
from msgspec.structs import replace

from simulator.analysis.diagnosis import git_bash
from simulator.common.events import EVENTS, Block, Event
from simulator.common.javascript import Json
from simulator.common.modes import Behavior
from simulator.common.systems import IS_WINDOWS, relative
from simulator.common.wording import one_line, without_colours
from simulator.configuration import handlers
from simulator.configuration.code import Code, Helper, code_of
from simulator.configuration.configuration import Configuration, load_configuration
from simulator.configuration.document import Document, as_list, as_object
from simulator.configuration.places import Places
from simulator.configuration.rule_validity import why_skipped
from simulator.configuration.settings import settings_paths
from simulator.hooks.condition import try_condition
from simulator.hooks.matcher import mismatch
from simulator.permissions.rules import Rule
from simulator.scenario.checking.accidents import Accident, accident_in
from simulator.tools.catalog import describe_call, names_of
from simulator.trace.entries import Configured, Fired
from simulator.trace.hooks import Effect, Hook, HookRun, Location

_UNGUARDED = {
    Block.DENIES_CALL: "the call is not stopped by this hook",
    Block.REJECTS_PROMPT: "the prompt goes through",
    Block.KEEPS_WORKING: "Claude stops all the same",
    Block.ENDS_TURN: "the turn goes on",
    Block.REFUSES: "nothing is blocked",
}


def is_gate(event: str) -> bool:
    """Whether a hook can stop something here, and so whether its failure lets something through."""
    return EVENTS[event].block in _UNGUARDED and EVENTS[event].json_blocks


def unguarded(event: str) -> str:
    """What happens when a hook here has no effect."""
    return _UNGUARDED[EVENTS[event].block] if is_gate(event) else "the hook has no effect"


def name_of(hook: Hook) -> str:
    """For a sentence, in which a command must stand out."""
    return hook.name if hook.scripts else f"`{hook.name}`"


def selects(hook: Hook, tool: str) -> bool:
    return not mismatch(hook.matcher, hook.event, names_of(tool))


def fits_the_call(rule: str, fired: Fired) -> bool:
    """Whether a rule, or an `if`, is plainly about the call of this event."""
    if not fired.payload.keys() >= {"cwd", "tool_name", "tool_input"}:  # a real session's record may lack them
        return False
    folder, home = Path(str(fired.payload["cwd"])), Path("~")
    passage = try_condition(rule, EVENTS[fired.event], fired.payload, Places(project=folder, home=home, user=home))
    return passage.passes and not passage.why


class Policy(Struct, dict=True):
    configured: Configured

    @cached_property
    def hooks(self) -> list[Hook]:
        """With the sound hooks of a dropped file, so that mending the file does not bring a second round of faults."""
        return [hook for hook in self.configured.hooks if not hook.off or _is_sound(hook)]

    def on(self, event: str) -> list[Hook]:
        return self._by_event[event]

    @cached_property
    def _by_event(self) -> dict[str, list[Hook]]:
        return {event: [hook for hook in self.hooks if hook.event == event] for event in EVENTS}

    def rules(self, behavior: str) -> list[str]:
        return self.configured.rules.get(behavior, [])

    def serves_other_events(self, hook: Hook) -> bool:
        """Then a line of its script may be meant for another event."""
        is_shared = any(self._events_by_script.get(script.path, set()) - {hook.event} for script in hook.scripts)
        return is_shared or code_of(hook).has("hook_event_name")

    @cached_property
    def _events_by_script(self) -> dict[str, set[str]]:
        events: dict[str, set[str]] = defaultdict(set)
        for hook in self.hooks:
            for script in (script for script in hook.scripts if not isinstance(script, Helper)):
                events[script.path].add(hook.event)
        return events

    def twins_of(self, hook: Hook) -> list[Hook]:
        """The hooks of its event that have its text, with itself."""
        return self._by_text[hook.event, hook.text]

    @cached_property
    def _by_text(self) -> dict[tuple[str, str], list[Hook]]:
        hooks = defaultdict(list)
        for hook in self.hooks:
            hooks[hook.event, hook.text].append(hook)
        return hooks


def _is_sound(hook: Hook) -> bool:
    try:
        handlers.parse(hook.spec)
    except handlers.InvalidHandler:
        return False
    return hook.event in EVENTS and not (hook.matcher or "").startswith("['")


class WrittenRule(Struct, frozen=True):
    text: str
    behavior: Behavior
    rule: Rule
    location: Location
    why_skipped: str | None


class Project(Struct, dict=True):
    """The real project, on this machine."""

    places: Places
    policy: Policy
    documents: list[Document]  # the settings files, and plugins' hook files

    @cached_property
    def rules(self) -> list[WrittenRule]:
        """Of the settings files; a plugin has none."""
        sources = {path: source for source, path in settings_paths(self.places)}
        rules = []
        for document in (document for document in self.documents if document.file in sources):
            anchor = document.file.parent if sources[document.file] in ("user", "flag") else None
            for behavior in get_args(Behavior):
                for index, text in enumerate(as_list(as_object(document.value.get("permissions")).get(behavior))):
                    if isinstance(text, str):
                        rule, place = Rule.parse(text, anchor=anchor), document.locate("permissions", behavior, index)
                        rules.append(WrittenRule(text, behavior, rule, place, why_skipped(text, behavior)))
        return rules

    @cached_property
    def restricting(self) -> list[WrittenRule]:
        """The deny and ask rules that are in force."""
        kept = (one for one in self.rules if one.behavior != "allow" and not one.why_skipped)
        return [one for one in kept if one.text in self.policy.rules(one.behavior)]

    @cached_property
    def bare_configuration(self) -> Configuration:
        """With no settings, for trying one rule by itself."""
        return load_configuration(replace(self.places, sources=(), managed=None, flag_settings=(), plugin_dirs=()))

    def has_program(self, name: str) -> bool:
        """Settings may give hooks another PATH."""
        paths = [str(as_object(document.value.get("env")).get("PATH", "")) for document in self.documents]
        path = os.pathsep.join(filter(None, [os.environ.get("PATH"), *paths]))
        return git_bash.may_find(name, path) if IS_WINDOWS else bool(shutil.which(name, path=path))


class History(Struct):
    """The little that is remembered from earlier entries."""

    policy: Policy
    workspace: str
    hooks: dict[str, Hook] = {}
    sent_back: Counter[tuple[str, str | None]] = field(default_factory=Counter)  # in a row, by hook and agent
    refused_files: dict[str, Hook] = {}
    of_calls: dict[str | None, dict[str, Fired]] = {}  # the events, by name, of each call that has not ended

    def relative(self, text: str) -> str:
        return relative(text, self.workspace)

    def quote(self, text: str, width: int) -> str:
        """For a sentence: on one line, and without colours, ruled lines or the workspace's path."""
        plain = without_colours(self.relative(text[:5000]))
        return one_line(re.sub(r"(?m)^\s*([^\w\s])\1{7,}\s*$", "", plain) or plain, width)


class Run(Struct):
    """One hook's run, at one event."""

    hook: Hook
    result: HookRun
    fired: Fired
    history: History

    @property
    def name(self) -> str:
        return name_of(self.hook)

    @property
    def event(self) -> Event:
        return EVENTS[self.fired.event]

    @property
    def code(self) -> Code:
        return code_of(self.hook)

    @property
    def output(self) -> Json:
        return self.result.output

    @property
    def specific(self) -> Json:
        return self.result.specific

    @property
    def input(self) -> Json:
        """Of the call that it is about."""
        return as_object(self.fired.payload.get("tool_input"))

    @property
    def command(self) -> object:
        """Of the Bash call that it is about."""
        return self.input.get("command")

    @property
    def occasion(self) -> str:
        """Such as Bash(git push -f), or SessionStart:startup."""
        if not self.event.is_about_a_call:
            return self.fired.title
        return f"{self.call} (too tangled for its `if` to rule out)" if self.result.doubt else self.call

    @property
    def call(self) -> str:
        return self.quote(describe_call(str(self.fired.match), self.input), 70)

    def quote(self, text: str, width: int = 120) -> str:
        return self.history.quote(text, width)

    def to_paste(self, text: str) -> str:
        """For a corrected text. What was cut, or came from a variable or a program, must not be pasted as it stands."""
        whole = text.strip()
        return whole if whole.isprintable() and 0 < len(whole) <= 200 and whole in self.code.text else "…"

    def effect(self, name: str, fate: str) -> Effect | None:
        return self.result.effect(name, fate)

    @property
    def reaches_claude(self) -> bool:
        return any("claude" in effect.told for effect in self.result.effects)

    @property
    def accident(self) -> Accident | None:
        return accident_in(self.hook, self.result, self.history.workspace)

    @property
    def unguarded(self) -> str:
        """What happens if this run has no effect."""
        is_stopped_anyway = self.fired.decision == "block" and self.fired.decided_by != self.hook.id
        if is_stopped_anyway:
            return "it stopped nothing, though another hook did"
        rules = map(Rule.parse, self.history.policy.rules("deny") if self.fired.title == "PreToolUse:Bash" else ())
        if any(rule.fits_command(str(self.command)) for rule in rules):
            return "it stopped nothing, and only a deny rule is left"
        return unguarded(self.event.name)

    @property
    def consequence(self) -> str:
        """What came of it, if it went wrong by accident."""
        if self.result.decision == "block" and self.event.block.counts and not self.fired.late:
            return "That is exit 2, which Claude Code takes for a refusal, whatever the hook would have said."
        return f"{self.unguarded[0].upper()}{self.unguarded[1:]}."


class Probed(Struct):
    """One hook, over all the probe's sessions."""

    hook: Hook
    policy: Policy
    runs: list[Run]  # those that ended, and that containment left in no doubt
    let_through: set[object]  # the commands that no hook and no rule refused or asked about
    barred: list[str]  # the files of which a Read rule refused a Write, so that no hook was asked
