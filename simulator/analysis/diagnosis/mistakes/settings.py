"""Settings that Claude Code drops, never reads, or reads otherwise than they look."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec.structs import replace

from simulator.analysis.diagnosis.edits import setting
from simulator.analysis.diagnosis.evidence import Policy, Project
from simulator.analysis.diagnosis.mistake import MISTAKES, Mistake, Sign, when_it_runs
from simulator.analysis.diagnosis.regrouping import regrouped
from simulator.common.events import EVENTS
from simulator.common.javascript import Json
from simulator.common.wording import count, listing, nearest
from simulator.configuration import handlers
from simulator.configuration.document import as_list, as_object, read_object, read_text
from simulator.configuration.hook_block import SWITCHES
from simulator.configuration.plugin_hooks import MANIFEST
from simulator.hooks.matcher import mismatch
from simulator.tools.catalog import TOOLS
from simulator.trace.entries import Fired
from simulator.trace.hooks import Hook, Location, Problem

# The loader finds these. Each has advice for when it offers no corrected text.
_OF_THE_LOADER = (
    (
        Mistake("unreadable-file", "error", "A settings file, a plugin's hooks, a skill or an agent cannot be read"),
        "Make it a file that you can read, or take it away.",
    ),
    (
        Mistake("invalid-json", "error", "A settings file is not strict JSON, so all of it is dropped"),
        "Make it strict JSON: no comments, and no comma before a closing bracket.",
    ),
    (
        Mistake("invalid-setting", "error", "A known setting has the wrong type, which drops its file"),
        "Give the setting that type, or take it out.",
    ),
    (
        Mistake("invalid-hook", "error", "A handler or group is malformed; under a guard event that drops its file"),
        "Correct the entry, or take it out.",
    ),
    (
        Mistake("unknown-event", "error", "Hooks stand under a name that is no event"),
        f"Use one of {', '.join(EVENTS)}.",
    ),
    (Mistake("misplaced-event", "error", "An event stands outside `hooks`, or under `hooks.hooks`"), ""),
    (Mistake("not-loaded", "warning", "A plugin is not installed or may not load, or a setting is ignored"), ""),
    (
        Mistake("launch-folder", "warning", "Claude Code started in a subfolder misses the settings.json above it"),
        "Start Claude Code in that file's project, or put what the subfolder needs in its own .claude/settings.json.",
    ),
    (
        Mistake("hooks-module", "warning", "A plugin has a hooks module, which hooksim does not play"),
        "Try it with `hooksim verify`.",
    ),
    (
        Mistake("policy-not-read", "warning", "Managed settings name a program that computes the policy"),
        "To try that policy, put its output under `managed` in a scenario.",
    ),
)
_LEAD_INS = {"unknown-event": "Rename it:", "misplaced-event": "Move it:"}


def _problems(name: str, advice: str, policy: Policy) -> Iterator[Sign]:
    for problem in (problem for problem in policy.configured.problems if problem.name == name):
        here = (hook for hook in policy.configured.hooks if hook.location.file == problem.location.file)
        lost = [hook for hook in here if hook.id in problem.hooks]
        message = f"{problem.cause}. {problem.loss}"
        if names := ", ".join(dict.fromkeys(f"{hook.name} on {hook.event}" for hook in lost[:8] if hook.text)):
            message += f" Lost: {names}, …." if len(lost) > 8 else f" Lost: {names}."
        if name == "not-loaded" and problem.fix:
            continue
        lead_in, corrected = _mending(problem, lost, advice, policy)
        is_like_others = problem.lacks == "group" and corrected
        own = [hook.name for hook in lost if hook.location == problem.location and is_like_others]
        sign = Sign(message, lead_in, corrected, problem.location, matters_at=partial(_would_have_run, lost))
        yield (
            replace(sign, of_many=f"{problem.cause}, and these do not. {problem.loss}", subject=own[0]) if own else sign
        )


def _would_have_run(lost: list[Hook], fired: Fired) -> bool:
    here = (hook for hook in lost if hook.event == fired.event)
    return any(not (fired.match and mismatch(hook.matcher, fired.event, (fired.match,))) for hook in here)


def _own_hooks(problem: Problem, lost: list[Hook]) -> list[Hook]:
    """One that drops its file loses the other hooks too, and lists them after its own."""
    if problem.lacks == "group":
        here = (hook for hook in lost if hook.location == problem.location)
        return sorted(here, key=lambda hook: problem.hooks.index(hook.id))[:1]
    return [hook for hook in lost if not problem.lacks or problem.fix.startswith(f'"{hook.event}"')]


def _mending(problem: Problem, lost: list[Hook], advice: str, policy: Policy) -> tuple[str, str]:
    own = _own_hooks(problem, lost)
    lead_in = "Write it like this:" if problem.lacks else _LEAD_INS.get(problem.name, "Write it like this:")
    advice, corrected = regrouped(problem, own) or (lead_in if problem.fix else advice, problem.fix)
    if problem.name == "unknown-event" and corrected and own:
        key = own[0].event, own[0].source, own[0].location.file
        others = (hook for hook in policy.configured.hooks if hook not in own)
        if any((hook.event, hook.source, hook.location.file) == key for hook in others):
            advice = f"Join it with the file's other {key[0]} hooks in one list, or only the last counts. {advice}"
    return advice, corrected


for _mistake, _advice in _OF_THE_LOADER:
    _mistake.in_policy(partial(_problems, _mistake.name, _advice))


@MISTAKES["not-loaded"].in_policy
def _absent_plugins(policy: Policy) -> Iterator[Sign]:
    """A hint, since nothing here tells whether such a plugin has hooks at all."""
    absent = [problem for problem in policy.configured.problems if problem.name == "not-loaded" and problem.fix]
    if absent:
        are = "is enabled but is" if len(absent) == 1 else "are enabled but are"
        message = f"{count(len(absent), 'plugin')} {are} not installed here, so any hooks in them were not checked."
        commands = "\n".join(problem.fix for problem in absent)
        yield Sign(message, "To check those too, install them:", commands, absent[0].location, "hint")


NESTED = Mistake("nested-settings", "hint", "A subfolder's settings have hooks, which load only for a launch there")
_NO_PACKAGES = (
    r"\..*|node_modules|vendor|venv|dist|build|target|(test|doc|scenario)s?|(fixture|example|template|sample)s?(-.*)?"
)
MAX_FOLDERS, MAX_DEPTH = 400, 3  # so that the search costs the same in any repository


@NESTED.on_disk
def _settings_in_subfolders(project: Project) -> Iterator[Sign]:
    root = project.places.project
    folders, found = [root], []
    for folder in islice(folders, MAX_FOLDERS) if root != project.places.home else ():
        if folder != root and as_object(read_object(folder / ".claude/settings.json").get("hooks")):
            found.append(folder / ".claude/settings.json")
        if len(folder.relative_to(root).parts) < MAX_DEPTH and len(folders) < MAX_FOLDERS:
            with suppress(OSError), os.scandir(folder) as entries:
                names = sorted(one.name for one in islice(entries, MAX_FOLDERS) if one.is_dir(follow_symlinks=False))
                folders += [folder / name for name in names if not re.fullmatch(_NO_PACKAGES, name)]
    if found:
        shown = listing(str(file.relative_to(root)) for file in found[:5])
        message = (
            f"{shown} {'has' if len(found) == 1 else 'have'} hooks that load only when Claude Code starts in that "
            "folder. Started here, it never loads them, even to edit files there, and they were not checked."
        )
        package = found[0].parents[1].relative_to(root)
        advice = f"Move them into this project's settings, or check them with --project {package}."
        yield Sign(message, advice, at=Location(str(found[0])))


UNREAD_FILE = Mistake(
    "unread-hooks-file", "error", "Hooks are in a file that nothing loads, such as `.claude/hooks.json`"
)
_STRAY_FILES = (
    *(".claude/hooks.json", ".claude/hooks/hooks.json", ".claude/hooks/settings.json", ".claude/setting.json"),
    *(".claude/settings.yaml", ".claude/settings.yml", ".claude/settings.jsonc", ".claude/settings.toml"),
    *(".claude/hooks.yaml", ".claude/hooks.yml", ".claude/config.json", ".claude/local.settings.json", ".claude.json"),
)


@UNREAD_FILE.on_disk
def _stray_files(project: Project) -> Iterator[Sign]:
    root, loaded = project.places.project, {document.file for document in project.documents}
    configured = project.policy.configured.hooks
    mentioned = "\n".join(text for hook in configured for text in (hook.text, *(s.text for s in hook.scripts)))
    for file in (root / name for name in _STRAY_FILES):
        if file in loaded or root == project.places.home or (file.parent.parent / MANIFEST).is_file():
            continue
        text = read_text(file) or ""
        event = next((found for found in re.finditer(r"\b[A-Z]\w+\b", text) if found[0] in EVENTS), None)
        commands = re.findall(r"""\bcommand["']? *[:=] *["']?((?:\\.|[^"\n])+)""", text)
        ends = [re.split(r"[/\\]", command.rstrip("\\\"' "))[-1] for command in commands]
        # It may be a template of hooks that the settings have too, or a script's own configuration.
        if event and file.name not in mentioned and not all(end in mentioned for end in ends):
            yield Sign(
                f"Claude Code never reads {file.relative_to(root)}, so the hooks in it do not run.",
                "Move them into .claude/settings.json:",
                f'{{"hooks": {{"{event[0]}": […]}}}}',
                Location(str(file), 1 + text.count("\n", 0, event.start())),
                "warning" if any(end in mentioned for end in ends) else None,
            )


DISABLED = Mistake("hooks-disabled", "warning", "`disableAllHooks` or `allowManagedHooksOnly` switches hooks off")


@DISABLED.in_policy
def _disabled(policy: Policy) -> Iterator[Sign]:
    off = [(hook, hook.off.why) for hook in policy.configured.hooks if hook.off and hook.off.reason == "disabled"]
    for hook, why in off[:1]:
        yield Sign(f"{why}, which switches off {count(len(off), 'hook')}.", "Take that setting out.", hook=hook)


IGNORED_KEY = Mistake("ignored-key", "warning", "A key such as `enabled`, or `if` on a group, that Claude Code ignores")
_MEANT = {"condition": "if", "when": "if", "background": "async", "timeoutms": "timeout", "timeoutseconds": "timeout"}


def _wishful_key(holder: Json, known: set[str], elsewhere: set[str], there: str) -> tuple[str, Sign] | None:
    """Other unknown keys, such as `description`, are harmless notes."""
    for key in (key for key in holder if key not in known):
        meant = _MEANT.get(key.lower().replace("_", "")) or nearest(key, known | elsewhere, 0.8)
        if key in SWITCHES and holder[key] is SWITCHES[key]:
            return key, Sign(f"Claude Code ignores `{key}`, so the hook runs all the same.", "Take the hook out.")
        if meant and not key.startswith(("_", "$", "/")) and meant not in holder.keys() - {key}:
            if meant == "async":  # that would change what a hook that works can do
                advice = (
                    "Take it out. The name is `async`, but then the hook cannot block, and its plain stdout is lost."
                )
                return key, Sign(f"Claude Code ignores `{key}`, and waits for the hook.", advice)
            advice = f"Write it {there}:" if meant in elsewhere else "Rename it:"
            return key, Sign(f"Claude Code ignores `{key}` here.", advice, setting(meant, holder[key]))
    return None


@IGNORED_KEY.in_hook
def _handler_keys(hook: Hook, _: Policy) -> Sign | None:
    known = handlers.TYPES[hook.type].known_keys() | {"hooksim", "comment", "rewakeMessage", "rewakeSummary"}
    elsewhere = set() if hook.off else {"matcher"}
    if found := _wishful_key(hook.spec, known, elsewhere, "on the group, beside `hooks`"):
        return replace(found[1], matters_at=when_it_runs(hook))
    if hook.type == "command" and (key := next((key for key in ("env", "cwd") if key in hook.spec), None)):
        return Sign(f"Claude Code ignores `{key}` on a handler.", "Set it in the command, or in the script.")
    return None


@IGNORED_KEY.on_disk
def _group_keys(project: Project) -> Iterator[Sign]:
    for document in project.documents:
        for event, groups in as_object(document.value.get("hooks")).items():
            for index, group in enumerate(map(as_object, as_list(groups))):
                of_handlers = {"if", "timeout", "async", "once"}
                found = "hooks" in group and _wishful_key(group, {"matcher", "hooks"}, of_handlers, "on each handler")
                if found:
                    yield replace(found[1], at=document.locate("hooks", event, index, found[0]))


_LISTS_MEANT = {
    "allow": r"allow(ed)?_?(tools|list|commands)?",
    "ask": r"ask",
    "deny": r"(deny|denied|disallow(ed)?|block(ed)?)_?(tools|list|commands)?",
}


@IGNORED_KEY.on_disk
def _rules_out_of_place(project: Project) -> Iterator[Sign]:
    """rules-count-only-under-their-own-keys"""
    for document in project.documents:
        for path, holder in (((), document.value), (("permissions",), as_object(document.value.get("permissions")))):
            for key, rules in holder.items():
                meant = next((name for name, like in _LISTS_MEANT.items() if re.fullmatch(like, key.lower())), None)
                if meant and isinstance(rules, list) and rules and (*path, key) != ("permissions", meant):
                    where = "under `permissions`" if path else "at the top level"
                    message = f"Claude Code ignores `{key}` {where}, and with it {count(len(rules), 'rule')}."
                    corrected = f'"permissions": {{"{meant}": […]}}'
                    yield Sign(message, "Move them to:", corrected, document.locate(*path, key))
                elif path and key in TOOLS and rules:
                    message = (
                        f"Claude Code ignores `{key}` under `permissions`, so nothing there allows or forbids a call."
                    )
                    advice = (
                        "Write rules such as Bash(sudo *) or Edit(.git/**), in the lists `allow`, `ask` and `deny`."
                    )
                    of_many = "Claude Code ignores a tool's name under `permissions`, and all that stands under it."
                    yield Sign(message, advice, at=document.locate(*path, key), of_many=of_many, subject=key)


UNEXPANDED_ENV = Mistake(
    "env-is-not-expanded", "warning", "A value under `env` holds a `$VARIABLE`, which stays as it is"
)


@UNEXPANDED_ENV.on_disk
def _env_values(project: Project) -> Iterator[Sign]:
    """Hooks get the values of `env` as they are written (env-block-reaches-hooks-by-precedence)."""
    for document in project.documents:
        for name, value in as_object(document.value.get("env")).items():
            if found := re.search(r"\$\{[A-Z_]+\}|\$(PATH|HOME|PWD|CLAUDE_\w+)\b", str(value)):
                message = (
                    f"Values under `env` are not expanded, so hooks get {name} with the very text {found[0]} in it."
                )
                yield Sign(message, "Write the value out, or set it in the hook.", "", document.locate("env", name))


REPEATED = Mistake("repeated-key", "warning", "A key stands twice in one object, and only the last counts")


@REPEATED.on_disk
def _overwritten(project: Project) -> Iterator[Sign]:
    for document in project.documents:
        for path, line in document.overwritten.items():
            if path[0] in ("hooks", "permissions") and not str(path[-1]).startswith(("/", "_", "$", "#", "comment")):
                message = f"`{path[-1]}` is given again on line {document.lines[path]}, so what it says here is lost."
                advice = "Give each its own copy of the handler." if path[-1] == "if" else "Join the two into one."
                yield Sign(message, advice, at=document.places.locate(document.file, line))
