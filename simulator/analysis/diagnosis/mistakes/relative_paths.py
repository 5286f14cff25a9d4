"""Scripts and files that are not found once Claude has run `cd`."""

import os
import posixpath
import re
from collections.abc import Iterator

from simulator.analysis.diagnosis.edits import Edit, new_field, new_item, new_line
from simulator.analysis.diagnosis.evidence import Policy, Project, Run
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.diagnosis.outcomes import without_its_script
from simulator.common.systems import with_slashes
from simulator.configuration.code import Helper, code_of, quoting
from simulator.configuration.scripts import inner_command
from simulator.hooks.matcher import mismatch
from simulator.trace.hooks import Hook

SCRIPT_END = r"\.(sh|bash|py|[mc]?js|ts|rb|pl|php)"
_LOOKS_FOR = r"""^\s*(?:if )?\[\[? (! )?-[def] ["']?([\w.][\w./-]*)["']? \]\]?"""
_UNPROVED = "This is only a warning, because the path is right until then."
RELATIVE = Mistake(
    "relative-path",
    "error",
    "A script or its file is named by a relative path, which breaks after a `cd`",
    "Hooks run in the session's current folder. Once Claude runs `cd`, these scripts are not found. " + _UNPROVED,
)


def _relative_script(hook: Hook) -> str | None:
    """As the command has it."""
    if not hook.scripts or re.search(r"\b(cd|pushd) |--(directory|project|cwd|prefix)\b", hook.text):
        return None
    words = re.findall(r"""(?:^|(?<=\s))["']?([\w.][\w./-]*)["']?(?=$|[\s;|&)])""", hook.text[:10_000])
    ends = {word: "/" + posixpath.normpath(word).replace("../", "") for word in words}
    whole = (word for word in words if any(with_slashes(script.path).endswith(ends[word]) for script in hook.scripts))
    return next((word for word in whole if _is_what_runs(word, hook.text)), None)


def _is_what_runs(word: str, command: str) -> bool:
    """As against the tail of a quoted path, or an argument of a launcher, which may join it to any folder."""
    start = max(command.find(word) - 1, 0)
    marks = quoting(command)
    cuts = (at + 1 for at in range(start) if command[at] in ";&|\n" and marks[at] == " ")
    before = command[max(cuts, default=0) : start]
    return marks[start] == " " and not re.search(rf""" (-[ec]|--eval) +["']|{SCRIPT_END}["']?(\s|$)""", before)


def _anchored(hook: Hook, word: str) -> Edit:
    path, folder = word.removeprefix("./"), "CLAUDE_PLUGIN_ROOT" if hook.source == "plugin" else "CLAUDE_PROJECT_DIR"
    is_safe = hook.source != "plugin"  # a plugin may mean a file of the project's
    inner = inner_command([hook.spec["command"], *hook.spec["args"]]) if "args" in hook.spec else None
    inner = inner if inner and word in inner else None
    if "args" in hook.spec and not inner:
        key = "command" if hook.spec["command"] == word else "args"
        return new_item(hook.location, key, word, f"${{{folder}}}/{path}", is_safe)
    marks = quoting(inner or hook.text)

    def anchor(found: re.Match[str]) -> str:
        if marks[found.start()] != " ":
            return found[0]
        is_read_again = re.search(r"sh -\w*c +$", found.string[: found.start()])  # which would split it at a space
        return f"""'"${folder}"/{path}'""" if is_read_again else f'"${folder}"/{path}'

    alone = rf"""(?<!\S)(["']?){re.escape(word)}\1(?![\w./-])"""
    if inner:
        return new_item(hook.location, "args", inner, re.sub(alone, anchor, inner), is_safe)
    return new_field(hook, "command", re.sub(alone, anchor, hook.text), is_safe)


def script_left_behind(run: Run) -> str | None:
    """The relative path that was not found after a `cd`."""
    accident, has_moved = run.accident, run.fired.payload.get("cwd") != run.history.workspace
    if not (has_moved and (accident or run.result.status == "not started") and (word := _relative_script(run.hook))):
        return None
    return word if not accident or accident.kind == "no script" or f" {word}: " in accident.said else None


def _runs_only_at_launch(hook: Hook) -> bool:
    is_at_a_start = hook.event == "SessionStart" and mismatch(hook.matcher, hook.event, ("compact",))
    return bool(is_at_a_start) or hook.event == "Setup"


@RELATIVE.in_hook
def _relative(hook: Hook, _: Policy) -> Sign | None:
    if _runs_only_at_launch(hook) or not (word := _relative_script(hook)):
        return None
    outcome = without_its_script(hook)
    message = f"Hooks run in the session's current folder. Once Claude runs `cd`, {word} is not found{outcome}."
    return Sign(f"{message} {_UNPROVED}", "Anchor it:", _anchored(hook, word), severity="warning")


@RELATIVE.in_hook
def _relative_inside(hook: Hook, _: Policy) -> Sign | None:
    """A script that is found may still look for its own files from the current folder."""
    code = code_of(hook)
    is_all_read = code.is_whole or any(isinstance(script, Helper) for script in hook.scripts)
    if _runs_only_at_launch(hook) or not is_all_read or code.has(r"\b(cd|pushd) "):
        return None
    for line, found in code.matches(r"""^\s*(?:local |readonly )?(\w+)=(["']?)(\$\{\w+:-)?\.claude/"""):
        variable = rf"\$\{{?{found[1]}\b"
        is_opened = code.has(rf"""([<>]|\s-[defs]|\b(cat|ls|mkdir -p|source|touch)) *"?{variable}""")
        if line.is_shell and not line.is_command and is_opened and not code.has(f"/{variable}"):
            message = f"{line.quoted} seems to be a relative path. Once Claude runs `cd`, it names another place."
            if found[3]:  # it is a variable's default
                corrected = line.text.replace(":-.claude/", ":-$CLAUDE_PROJECT_DIR/.claude/", 1)
            else:
                corrected = line.text.replace(f"={found[2]}.claude/", f'="$CLAUDE_PROJECT_DIR"/{found[2]}.claude/', 1)
                corrected = corrected.replace('"$CLAUDE_PROJECT_DIR"/"', '"$CLAUDE_PROJECT_DIR/')
            of_many = "These lines seem to give relative paths. Once Claude runs `cd`, they name other places."
            return Sign(message, "Anchor it:", new_line(line, corrected), line, "hint", of_many=of_many)
    return None


@RELATIVE.on_disk
def _gives_up_elsewhere(project: Project) -> Iterator[Sign]:
    """A script that leaves unless it sees a file of the project's top folder."""
    for hook in project.policy.hooks:
        code = code_of(hook)
        if _runs_only_at_launch(hook) or not code.is_whole or not code.has(_LOOKS_FOR) or code.has(r"\b(cd|pushd) "):
            continue
        for at, line in enumerate(code.lines):
            found = re.search(_LOOKS_FOR, line.text) if line.is_shell and not line.is_command else None
            rest = "\n".join(one.text for one in code.lines[at : at + 3])[found.end() :] if found else ""
            leaves = found and re.match(r"; then\n(.*\n)?\s*exit 0| && exit 0" if found[1] else r" \|\| exit 0", rest)
            if found and leaves and os.path.exists(project.places.project / found[2]):
                message = (
                    f"{line.quoted} looks for {found[2]} in the session's current folder. "
                    "Once Claude runs `cd`, the hook seems to leave without doing its work."
                )
                of_many = (
                    "These scripts leave unless a file is in the current folder, which changes when Claude runs `cd`."
                )
                advice = "If it is about the whole project, add this above that line:"
                yield Sign(message, advice, 'cd "$CLAUDE_PROJECT_DIR" || exit 1', line, "hint", hook, of_many=of_many)
                break


@RELATIVE.in_run
def _lost_after_cd(run: Run) -> Sign | None:
    if not (word := script_left_behind(run)):
        return None
    message = f"After a `cd` to another folder, {word} was not found. {run.consequence}"
    of_many = (
        "Hooks run in the session's current folder. These were run after a `cd`, and their scripts were not found."
    )
    return Sign(message, "Anchor it:", _anchored(run.hook, word), of_many=of_many)
