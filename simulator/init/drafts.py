"""First scenarios for a project: one for each way to reach one of its hooks."""

import os
import re
from collections import Counter
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from simulator.analysis.clues import commands_named
from simulator.analysis.diagnosis.evidence import selects
from simulator.analysis.diagnosis.programs import looks_at_git, may_decide
from simulator.analysis.samples import past_rules, samples_for
from simulator.common.events import EVENTS, GUARD_EVENTS
from simulator.common.javascript import Json, stringify
from simulator.configuration.code import code_of
from simulator.configuration.document import as_object
from simulator.configuration.helpers import with_helpers
from simulator.hooks.matcher import matches_all
from simulator.permissions.rules import Rule
from simulator.scenario.parts import PROJECT
from simulator.scenario.save import to_yaml
from simulator.scenario.stock.fitting import calls_in, fitted
from simulator.trace.entries import Configured
from simulator.trace.hooks import Hook, hooks_named, name_apart
from simulator.trace.secrets import MASK, Secrets
from simulator.trace.trace import Trace

SCHEMA_FILE = ".schema.json"
SCHEMA_COMMENT = f"# yaml-language-server: $schema=./{SCHEMA_FILE}\n"
MAX_NAME = 60
MAX_FOLDERS = 400
# A home, with the folders under it. A space is a part of one if it is escaped, or as in Jane Doe.
PERSONAL_FOLDER = (
    r"(?<![\w.}/])(?:/mnt/\w|/\w)?[/\\](?:Users|home|root)[/\\]"
    r"""(?:(?:\\ |(?<!\\) (?=[A-Z][a-z]+[ /\\])|[^\s"'])*[/\\](?! )|[^\s"']*)"""
)
_ADVICE = "# A draft. It expects only that the hooks fire and work. Add what they should do, to a step or a call:\n"
_EXAMPLES = {
    "PreToolUse": "{outcome: denied, claude_told: TEXT}",
    "PostToolUse": "{files: {PATH: {contains: TEXT}}}",
    "UserPromptSubmit": "{outcome: blocked, person_told: TEXT}",
    "Stop": "{outcome: blocked, claude_told: TEXT}",
}
_OWN_GIT = "a new repository on main, whatever your branch; for another, begin with the step `git: {switch: NAME}`"
_MUTED = "Hooks that are kept out of this test, each named by a part of its command."
_IN_PART = "Any part of a hook's command names it."
_EVERYDAY = r"(git|gh|npm|pnpm|yarn|bun|pip|uv|cargo|go|make|docker)( (?!example)[a-z][a-z-]*){1,2}$"


class Draft(Struct):
    event: str
    about: str  # what tells it from the event's other drafts
    part: Json
    hooks: list[Hook] = []
    in_the_way: list[Hook] = []
    of_other_events: list[Hook] = []

    @property
    def file(self) -> str:
        """That its last call acts on. Drafts may differ in nothing else, one for each kind that a hook names."""
        inputs = (as_object(given) for call in calls_in(self.part)[-1:] for given in call.values())
        return next((str(one["file_path"]).removeprefix(f"{PROJECT}/") for one in inputs if "file_path" in one), "")

    @property
    def is_of_a_guard(self) -> bool:
        return self.event == "PreToolUse" and any(map(_may_refuse, self.hooks))

    def as_yaml(self, secrets: Secrets) -> str:
        names = list(dict.fromkeys(name for hook in self.hooks if (name := name_in_a_draft(hook, secrets))))
        # Or the same script on another event would do, and the test would pass though this hook never fired.
        names = [name_apart(name, self.hooks[0], self.of_other_events) for name in names]
        muted = names_to_mute(self.in_the_way, self.hooks, secrets)
        expect = {"expect": {"fired": names}} if names else {}
        *steps, last = self.part["steps"]
        if _new_start_in(self.event, self.part):  # or the hook's run at the launch would do
            last, expect = last | expect, {}
        is_awaited = not any(hook.spec.get("async") or hook.spec.get("asyncRewake") for hook in self.hooks)
        scenario = {
            "name": f"{self.event} {self.about}".strip(),
            "description": f"{EVENTS[self.event].when}. This tests the hooks on {self.event}.",
            **expect,
            "session": self.part["session"] | ({"mute": muted} if muted else {}),
            **({"files": self.part["files"]} if self.part["files"] else {}),
            "steps": [*steps, last] if is_awaited else [*steps, last, {"wait": 5}],
        }
        example = _EXAMPLES.get(self.event, "{claude_told: TEXT}" if EVENTS[self.event].stdout else "{within: 2}")
        text = f"{SCHEMA_COMMENT}{_ADVICE}#   expect: {example}\n{to_yaml(scenario)}"
        text = text.replace("\n  git: true\n", f"\n  git: true  # {_OWN_GIT}\n", 1)
        if any(len(name) > MAX_NAME // 2 for name in names):  # it may look like a command that was cut by mistake
            text = re.sub(r"(?m)^( +)fired:", rf"\1# {_IN_PART}\n\g<0>", text, count=1)
        return text.replace("\n  mute:", f"\n  # {_MUTED}\n  mute:", 1)


def draft_scenarios(configuration: Trace) -> tuple[dict[str, Draft], list[tuple[Hook, str]]]:
    """The drafts by file name, and the hooks that no session can reach, with why. Nothing runs."""
    drafts: dict[tuple[str, str], Draft] = {}
    hooks, unreachable = list(configuration.hooks().values()), []
    rules, usual = configuration.of(Configured)[0].rules, _usual_suffixes(configuration.workspace)
    for hook in hooks:
        samples = samples_for(hook, usual, rules.get("deny", ()))
        if not (parts := [part for sample in samples if (part := past_rules(sample, rules))]):
            unreachable.append((hook, "a deny rule takes its tool away" if samples else _why_unreachable(hook)))
        for part in parts:
            _fit_its_command(hook, part, rules)
            draft = Draft(hook.event, _about(hook, part), fitted(part, Path(configuration.workspace)))
            drafts.setdefault((hook.event, stringify(draft.part)), draft).hooks.append(hook)
    named: dict[str, Draft] = {}
    for draft in drafts.values():
        if any(looks_at_git(with_helpers(hook, Path(configuration.workspace))) for hook in draft.hooks):
            draft.part["session"]["git"] = True  # or the result would change when the drafts are committed
        draft.in_the_way = [hook for hook in hooks if _is_in_the_way(hook, draft)]
        draft.of_other_events = [hook for hook in hooks if hook.event != draft.event]
        words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", f"{draft.event} {configuration.secrets.mask(draft.about)}")
        stem = "-".join(re.findall(r"[a-z0-9]+", words.lower()))[:MAX_NAME].strip("-")
        names = [f"{stem}.yaml", *(f"{stem}-{number}.yaml" for number in range(2, len(drafts) + 1))]
        number, name = next((number, name) for number, name in enumerate(names, 1) if name not in named)
        draft.about += f" ({number})" if number > 1 else ""
        named[name] = draft
    return named, unreachable


def _fit_its_command(hook: Hook, part: Json, rules: dict[str, list[str]]) -> None:
    """A reminder before `git commit` is there for that command. A guard against npm would refuse the stock one."""
    call = calls_in(part)[-1] if hook.event == "PreToolUse" and not hook.spec.get("if") else {}
    if as_object(call.get("Bash")).get("command") != "npm test":
        return
    if _may_refuse(hook):
        wanted = ["ls"] if "npm example" in commands_named(hook) else []
    else:
        wanted = [command for command in commands_named(hook) if re.match(_EVERYDAY, command)]
    denying = [Rule.parse(str(text)) for text in rules.get("deny", ())]
    free = (one for one in wanted if not any(rule.fits_command(one) for rule in denying))
    if command := next(free, None):
        call.update(Bash={"command": command}, output="Done")


def _may_refuse(hook: Hook) -> bool:
    code = code_of(hook)
    return may_decide(hook) and (bool(hook.scripts or code.refusal) or not code.has("additionalContext|systemMessage"))


def _why_unreachable(hook: Hook) -> str:
    if hook.off:
        return hook.off.why
    if hook.type not in EVENTS[hook.event].handlers:
        return f"{hook.event} runs no {hook.type} hook"
    if (condition := hook.spec.get("if")) and samples_for(replace(hook, spec=hook.spec | {"if": None})):
        return f"hooksim knows no {hook.event} that passes its `if`, {condition}"
    if hook.matcher and samples_for(replace(hook, matcher=None)):
        return f"hooksim knows no {hook.event} that its matcher, {hook.matcher}, selects"
    return f"no session that hooksim can draft brings {hook.event} to it"


def names_to_mute(hooks: list[Hook], spared: list[Hook], secrets: Secrets) -> list[str]:
    """None of them also means a hook that is spared."""
    names = (name_apart(name, hook, spared) for hook in hooks if (name := name_in_a_draft(hook, secrets)))
    return [name for name in dict.fromkeys(names) if not hooks_named(name, spared)]


def _usual_suffixes(project: str) -> list[str]:
    """Of the project's own files, commonest first."""
    counts: Counter[str] = Counter()
    for _, folders, files in islice(os.walk(project), MAX_FOLDERS):
        folders[:] = sorted(
            name for name in folders if not re.match(r"\.|(node_modules|venv|vendor|target|dist)$", name)
        )
        counts.update(Path(name).suffix[1:] for name in sorted(files))
    return [suffix for suffix, _ in counts.most_common()]


def _is_in_the_way(hook: Hook, draft: Draft) -> bool:
    """A guard may refuse the stock prompt or call, say on the main branch. A later one may run a test suite."""
    if hook.off or hook.event == draft.event or (hook.event, draft.event) == ("Stop", "SubagentStop"):
        return False
    if hook.event in GUARD_EVENTS:
        is_met = any(selects(hook, next(iter(call))) for call in calls_in(draft.part))
        if not may_decide(hook):  # such as a bell at each prompt, which has a draft of its own
            return is_met and hook.event == "PermissionRequest"
        return is_met and draft.event != "PreToolUse"
    if hook.event == "PostToolUse" and draft.event in GUARD_EVENTS:
        return any(selects(hook, next(iter(call))) for call in calls_in(draft.part))
    compacts = {"user": "/compact"} in draft.part["steps"]
    is_ahead = hook.event == "UserPromptSubmit" or (hook.event == "PreCompact" and compacts)
    return hook.event == "Stop" or (is_ahead and may_decide(hook))


def _new_start_in(event: str, part: Json) -> str:
    """Such as clear or resume, where the last step is what brings SessionStart about."""
    last = part["steps"][-1] if event == "SessionStart" else {}
    command = str(last.get("user", ""))
    return str(last.get("restart", "")) or (command[1:] if command.startswith("/") else "")


def _about(hook: Hook, part: Json) -> str:
    calls = calls_in(part)
    if EVENTS[hook.event].is_about_a_call and calls:
        subject = str(hook.spec.get("if") or next(iter(calls[-1])))
    elif hook.event == "SessionStart" and not matches_all(hook.matcher):
        subject = _new_start_in(hook.event, part) or "startup"
    else:
        subject = "" if matches_all(hook.matcher) or not EVENTS[hook.event].matches else str(hook.matcher)
    return f"{hook.owner} {subject}".strip() if hook.source in ("skill", "agent") else subject


def name_in_a_draft(hook: Hook, secrets: Secrets) -> str:
    """A part of its text, as `fired` wants. A draft gets committed, so it holds no secret or personal path."""
    is_its_start = hook.text.startswith(short := hook.name.strip("…").strip())
    masked, personal = re.subn(PERSONAL_FOLDER, MASK, secrets.mask(hook.text))
    if (hook.scripts or not is_its_start) and (in_whole_words := re.search(rf"{re.escape(short)}[\w-]*", masked)):
        return in_whole_words[0] if hook.name.endswith("…") else short
    parts = (line.strip() for part in masked.split(MASK) for line in part.split("\n"))
    names = [_in_whole_words(part) for part in parts if re.search(r"\w", part)] or [""]
    # Before a path there is often only a program's name. After the file's own name may come a key that is not masked.
    files = re.findall(rf"{re.escape(MASK)}([\w.-]++)(?! [\w ]+/)", masked)[:1] if personal else []
    return max([*files, "" if files and masked.startswith(MASK) else names[0]], key=len)


def _in_whole_words(text: str) -> str:
    """Its start. Half a word would look like a damaged line."""
    start = text[: MAX_NAME + 1].rpartition(" ")[0] if len(text) > MAX_NAME else text
    return (start if len(start) > MAX_NAME // 3 else text[:MAX_NAME]).strip()
