"""Hooks that cannot start, or that fall over."""

import glob
import os
import posixpath
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from simulator.analysis.diagnosis import git_bash
from simulator.analysis.diagnosis.edits import Edit, new_field, new_item, new_line, setting
from simulator.analysis.diagnosis.evidence import Policy, Project, Run, is_gate, name_of, unguarded
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.analysis.diagnosis.mistakes.shell import is_split_at_a_space
from simulator.analysis.diagnosis.programs import BUILT_IN, packaged_programs_of
from simulator.common.events import GUARD_EVENTS
from simulator.common.systems import IS_WINDOWS, path_within, with_slashes
from simulator.common.wording import nearest
from simulator.configuration.code import Helper, code_of, quoting
from simulator.configuration.document import read_text
from simulator.configuration.scripts import command_words, inner_command, with_the_project_named
from simulator.hooks.matcher import mismatch
from simulator.permissions.shell import split
from simulator.scenario.checking.accidents import NOTIFIERS
from simulator.trace.hooks import Hook, Location

CANNOT_START = Mistake("cannot-start", "error", "A script or program is missing, or lacks its execute bit")
LACKS_PROGRAM = Mistake(
    "missing-program", "error", "A hook starts, and then does without a program that it needs", kin=CANNOT_START.name
)
_RUNNERS = r"(ba|z|da)?sh|python[\d.]*|node|ruby|perl|php|bun|deno|tsx|uv"
_SCRIPT_END = r"\.(sh|bash|py|[mc]?js|ts|rb|pl|php)"
_SCRIPT = rf"[^=]*{_SCRIPT_END}"
# Such a line may well see to it that what is missing is not run.
_CAREFUL = r"(^|[;&({\n])\s*(if|test|which|type|hash|case|for|while) |command -v|\[ |\|\|(?! *exit [12]\s*$)"
_FALLS_BACK = r"\|\|(?! *(true|:|exit|echo|printf)(?![\w./-]))"
_SAYS_WHERE = r"\b(PATH|HOME|CLAUDE_P\w+)\b(?!\})"
_IF_OPTIONAL = "To do without it where it is missing, put `command -v {} >/dev/null || exit 0;` before it."
_INSTALL_FIRST = "Install the project's packages with its package manager, and build it if it has a build."
_RUNS_A_PACKAGE = r"\b(npx|bunx|(?:npm|pnpm|yarn|bun|uv|poetry)(?= (?:run|exec|test)))\b"
_BESIDE_THE_SHELL = r"""\$\(dirname ("?)\$0\1\)/(?P<tail>[\w./-]+)"""
BUILT_LATER = {"node_modules", ".venv", "venv", "dist", "build", "target"}


@CANNOT_START.on_disk
def _missing_on_disk(project: Project) -> Iterator[Sign]:
    for hook in project.policy.hooks:
        if hook.type == "command" and hook.spec.get("shell") != "powershell":
            for words, line in _commands(hook, project):
                if words[0] == "cd":
                    sign = _missing_folder(" ".join(words[1:]), hook, project)
                elif re.search(_CAREFUL, line):
                    sign = _overlooked_fault(words, line, hook, project)
                else:
                    sign = _fault_of(words, hook, project)
                if sign:
                    yield replace(sign, hook=hook)


@CANNOT_START.on_disk
def _looks_beside_the_shell(project: Project) -> Iterator[Sign]:
    for hook in project.policy.hooks:
        is_for_a_shell = hook.type == "command" and "args" not in hook.spec and not re.search(r"sh -\w*c", hook.text)
        if not is_for_a_shell or re.search(_FALLS_BACK, hook.text):
            continue
        corrected, meant = hook.text, ""
        for found in reversed(list(re.finditer(_BESIDE_THE_SHELL, hook.text))):
            paths = (posixpath.normpath(f"{folder}/{found['tail']}") for folder in (".claude", ".claude/hooks", "."))
            if path := next((path for path in paths if (project.places.project / path).is_file()), None):
                meant, quote = path, '"' if quoting(hook.text)[found.start()] == " " else ""
                corrected = (
                    f"{corrected[: found.start()]}{quote}$CLAUDE_PROJECT_DIR{quote}/{path}{corrected[found.end() :]}"
                )
        if meant:
            message = (
                "In a hook's command, $0 is the shell, and not the settings file. "
                f"So {meant} is not found, and {_after_failing(hook)}."
            )
            yield Sign(message, "Start from the project:", new_field(hook, "command", corrected), hook=hook)


def _overlooked_fault(words: list[str], line: str, hook: Hook, project: Project) -> Sign | None:
    """In a line that tests things or forgives a failure: a script of the project's that it runs and never tests for."""
    script = _script_run_by(words) or words[0]
    is_the_projects = project.places.expand(script).is_relative_to(project.places.project)
    is_named_once = re.fullmatch(_SCRIPT, script) and hook.text.count(Path(script).name) == 1
    is_installed = not BUILT_LATER.isdisjoint(Path(script).parts)
    falls_back = re.search(_FALLS_BACK, re.sub(r"\[\[ .*? \]\]|(?<=\]) \|\|(?= \[)", "", line))  # not within a test
    if not (is_the_projects and is_named_once) or is_installed or falls_back:
        return None
    if "/" not in words[0] and not project.has_program(words[0]):  # the line may well test for that
        return None
    sign = _fault_of(words, hook, project)
    return replace(sign, severity="warning") if sign else None


def _commands(hook: Hook, project: Project) -> Iterator[tuple[list[str], str]]:
    """The words of each, with their folders filled in; and the lines of shell that it stands in."""
    if "args" not in hook.spec:
        yield from _commands_in(hook.text, hook, project)
        return
    yield command_words(hook.spec, hook.root, project.places), ""
    yield from _commands_in(_handed_on([hook.spec["command"], *hook.spec["args"]]), hook, project)


def _commands_in(text: str, hook: Hook, project: Project, around: str = "") -> Iterator[tuple[list[str], str]]:
    """Up to one that changes where programs and files are looked for."""
    line, whole = split(with_the_project_named(text)), f"{around}\n{text}".strip()
    for command in (command for command in line.commands if command.words and not line.broken):
        first, *rest = command.unwrapped(warily=True)
        words = command_words({"command": first, "args": rest}, hook.root, project.places)
        if "PATH=" in " ".join(command.assignments + command.words[: -len(words)]):  # as after `env`
            continue
        if first in ("source", ".", "pushd") or (first == "export" and re.search(_SAYS_WHERE, command.text)):
            return
        yield words, whole
        if first == "cd" and words[1:] != [str(project.places.project)]:
            return
        if not around:
            yield from _commands_in(_handed_on([first, *rest]), hook, project, text)


def _handed_on(words: list[str]) -> str:
    """To another shell, unless that is a login shell, which may well have another PATH."""
    inner = inner_command(words)
    return inner if inner and "l" not in words[1] and "i" not in words[1] else ""


def _missing_folder(folder: str, hook: Hook, project: Project) -> Sign | None:
    """That a `cd` goes to, before anything could have made it, with the rest of the command waiting on it."""
    is_awaited = re.match(rf"""(|\w*sh -\w*c ["']?)cd (["']?){re.escape(folder)}\2 *&&""", hook.text)
    if not is_awaited or re.search(r"[$`*\0]|^-", folder) or re.search(_FALLS_BACK, hook.text) or IS_WINDOWS:
        return None
    if os.path.isdir(project.places.expand(folder)) or not BUILT_LATER.isdisjoint(Path(folder).parts):
        return None
    message = f"There is no folder {folder}, so `cd` fails, and the rest of the command does not run."
    if is_gate(hook.event) and not (is_awaited[1] or re.search(r"\|\||[;\n]", hook.text)):
        message += " Where sh is dash, as on Debian and Ubuntu, that is exit 2, which blocks every time."
    if is_awaited[1] or not os.path.isabs(folder):
        return Sign(message, "Correct the folder. The project's own is in $CLAUDE_PROJECT_DIR.")
    parts, root = Path(folder).parts, project.places.project
    tails = ("/".join(parts[start:]) for start in range(3, len(parts)))
    within = next((f"/{tail}" for tail in tails if (root / tail).is_dir()), "")
    corrected = new_field(hook, "command", hook.text.replace(is_awaited[0], f'cd "$CLAUDE_PROJECT_DIR{within}" &&', 1))
    return Sign(message, "If it is meant to be in this project, write:", corrected)


def _fault_of(words: list[str], hook: Hook, project: Project) -> Sign | None:
    program = words[0]
    if re.search(r"[$`*\0]", program) or program in BUILT_IN or f"{program}()" in hook.text:
        return None
    if "/" in program or os.sep in program:
        if fault := _file_fault(program, hook, project, None):
            return fault
    elif not project.has_program(program):
        message = f"`{program}` is not on this machine's PATH, so {name_of(hook)} fails and {_after_failing(hook)}."
        if "args" in hook.spec and " " in program:
            first, *rest = program.split()
            corrected = f"{setting('command', first)}, {setting('args', rest + hook.spec['args'])}"
            return Sign(message, "With `args`, the command is the program alone:", corrected)
        if re.fullmatch(_SCRIPT, program):
            return Sign(message, "Give its whole path:", setting("command", f'"$CLAUDE_PROJECT_DIR"/…/{program}'))
        of_many = f"`{program}` is not on this machine's PATH, so these hooks fail."
        advice = _IF_OPTIONAL.format(program) if program in NOTIFIERS else "Install it, or give its whole path."
        return Sign(message, advice, severity="warning", of_many=of_many)
    script = _script_run_by(words)
    return _file_fault(script, hook, project, Path(program).name) if script else None


def _script_run_by(words: list[str]) -> str | None:
    """Such as guard.py, in `python3 -u guard.py`."""
    operands = [word for word in words[1:] if word not in ("run", "-u", "-e", "-eu", "--script", "--quiet", "-B", "-I")]
    script = operands[0] if operands and re.fullmatch(_RUNNERS, Path(words[0]).name) else ""
    is_no_path = re.search(r"[$`*(;\0]|:(?![\\/]\w)|^-", script) or "-e" in words
    return script if re.fullmatch(_SCRIPT, script) and not is_no_path else None


def _after_failing(hook: Hook) -> str:
    blocks = is_gate(hook.event) and re.search(r"\|\| *exit 2\s*$", hook.text)
    return "the command exits 2, which blocks every time" if blocks else unguarded(hook.event)


def _file_fault(word: str, hook: Hook, project: Project, runner: str | None) -> Sign | None:
    path = project.places.expand(word)
    shown, outcome = path_within(path, project.places.project), _after_failing(hook)
    if not os.path.exists(path):
        if IS_WINDOWS and git_bash.may_find_file(word, path):
            return None
        is_pythons_exit = runner and runner.startswith("python") and "||" not in hook.text
        if is_pythons_exit and hook.event in ("PreToolUse", "UserPromptSubmit"):
            outcome = "Python exits 2, which blocks every time"
        message = f"There is no file {shown}, so it cannot be run, and {outcome}."
        if hook.root and os.path.isfile(own := os.path.join(hook.root, shown)):
            return Sign(message, "It is in the hook's own folder:", own.replace(hook.root, '"${CLAUDE_PLUGIN_ROOT}"'))
        if meant := nearest(path.name, glob.glob("*", root_dir=path.parent), 0.75):
            edit = new_field(hook, "command", hook.text.replace(path.name, meant))
            return Sign(message, f"Did you mean {meant}?", edit)
        if (tail := re.search(r"(?<=/)\.claude/.+", word)) and (project.places.project / tail[0]).is_file():
            return Sign(message, "The project has that script. Name it so:", f'"$CLAUDE_PROJECT_DIR"/{tail[0]}')
        if not BUILT_LATER.isdisjoint(Path(shown).parts):
            return Sign(message, _INSTALL_FIRST, severity="warning")
        return Sign(message, "Correct the path, or add the file.")
    if runner:
        return None
    if not os.access(path, os.X_OK) or path.is_dir():
        message = f"{shown} is not executable, so the hook cannot start, and {outcome}."
        is_a_script = any(script.path == str(path) and script.text.startswith("#!") for script in hook.scripts)
        return _needs_execute_bit(message, str(path), shown, is_a_script)
    first_line = (read_text(path) or "")[:500].partition("\n")[0] if hook.scripts else ""
    if not first_line.startswith("#!") or not (words := first_line[2:].split()):
        return None
    named = next((word for word in words if not word.endswith("/env") and word[0] != "-" and "=" not in word), "sh")
    if project.has_program(named):
        return None
    message = f"{shown} starts with {first_line}, but this machine has no {named}, so {outcome}."
    return Sign(message, "Install it, or correct that line.", severity="warning")


def _needs_execute_bit(message: str, file: str, shown: str, is_safe: bool) -> Sign:
    edit = Edit("execute bit", Location(file), f"chmod +x {shlex.quote(shown)}", is_safe=is_safe)
    return Sign(message, "Give it chmod +x, and commit the change:", edit)


@CANNOT_START.in_hook
def _unfilled_placeholder(hook: Hook, _: Policy) -> Sign | None:
    """With `args` there is no shell to expand anything (exec-form-substitutes-only-placeholders)."""
    if hook.type != "command":
        return None
    has_shell = "args" not in hook.spec
    if not hook.root and (
        found := re.search(r'\$\{CLAUDE_PLUGIN_(ROOT|DATA)\}|\$CLAUDE_PLUGIN_ROOT(?="?/)', hook.text)
    ):
        why, meant = f"Only a plugin's or a skill's hooks have {found[0]}", "${CLAUDE_PROJECT_DIR}"
    elif has_shell and (found := re.search(r"\$\{user_config\.(\w+)\}", hook.text)):
        why, meant = f"{found[0]} may only be used with `args`", f"$CLAUDE_PLUGIN_OPTION_{found[1].upper()}"
    elif not (has_shell or " -c " in hook.text) and (found := re.search(r"(?<!\S)\$(CLAUDE_[A-Z_]+)(?=/)", hook.text)):
        why, meant = "With `args` there is no shell, and a variable needs braces", f"${{{found[1]}}}"
    else:
        return None
    message = f"{why}, so this hook cannot start, and {unguarded(hook.event)}."
    corrected = new_field(hook, "command", hook.text.replace(found[0], meant)) if has_shell else meant
    return Sign(message, "Write:", corrected, matters_at=when_it_runs(hook))


_NO_VERSION = r"rustup could not choose|toolchain '.+' is not installed|No version is set for|pyenv: "
_CHOOSE_A_VERSION = "Its version manager has no version of it to run. Install one there, or choose a default."


@CANNOT_START.in_run
def _did_not_start(run: Run) -> Sign | None:
    return None if _went_on_without(run) else _what_is_missing(run)


@LACKS_PROGRAM.in_run
def _did_without(run: Run) -> Sign | None:
    return _what_is_missing(run) if _went_on_without(run) else None


def _went_on_without(run: Run) -> bool:
    return bool(run.accident and run.accident.kind == "no program" and run.result.exit_code not in (126, 127))


def _what_is_missing(run: Run) -> Sign | None:
    accident = run.accident
    if run.result.status == "not started" and run.hook.type == "command":
        said = run.quote(run.result.failure, 160)
    elif accident and accident.kind in ("no script", "no program"):
        said = accident.said
    else:
        return None
    if _script_left_behind(run) or is_split_at_a_space(run.hook):  # these have findings of their own
        return None
    lacks_program = accident is not None and accident.kind == "no program"
    advice = "Install the program, or give its whole path." if lacks_program else "Correct the path, or add the file."
    advice = "Correct the folder in its command." if " cd: " in said else advice
    if tested := re.search(r"command -v ([\w.+-]+)", run.code.text) if said == "exit 127" else None:
        said, advice = f"it ends with its test for {tested[1]}, which fails", _IF_OPTIONAL.format(tested[1])
    elif any(f"{folder}/" in said for folder in BUILT_LATER) or (lacks_program and _is_from_a_package(said, run)):
        advice = _INSTALL_FIRST + (" If no package brings this program, install it by itself." if lacks_program else "")
    elif re.search(_NO_VERSION, said):
        advice = _CHOOSE_A_VERSION
    elif notifier := next((name for name in NOTIFIERS if f" {name}: " in said), None):
        advice = _IF_OPTIONAL.format(notifier)
    if "Permission denied" in said:
        advice = "Make that file executable, with chmod +x."
    is_sure = not lacks_program or (run.event.name in GUARD_EVENTS and bool(run.result.exit_code or run.code.refusal))
    message = f"On {run.occasion}, {run.name} could not run: {said}. {run.consequence}"
    for script in run.hook.scripts:
        shown = run.history.relative(script.path)
        # In a script's own complaint, a relative path may be another file's.
        text, path = (said, shown) if run.result.status == "not started" else (run.result.stderr, script.path)
        if f" {path}: Permission denied" in f" {text}":
            return _needs_execute_bit(message, script.location.file, shown, is_safe=False)
    if _went_on_without(run):
        is_refusal = run.result.decision == "block"
        outcome = "It then refused, perhaps only for that reason." if is_refusal else "That part of it did nothing."
        message = f"On {run.occasion}, {run.name} ran without a program that it needs: {said}. {outcome}"
    return Sign(message, advice, severity=None if is_sure else "warning")


def _is_from_a_package(said: str, run: Run) -> bool:
    """As against the package manager itself being what is missing."""
    managers = {found[1] for _, found in run.code.matches(_RUNS_A_PACKAGE)}
    return bool(managers) and not any(f" {manager}: " in said for manager in {*managers, "uvx", "npx", "bunx"})


_LOOKS_FOR = r"""^\s*(?:if )?\[\[? (! )?-[def] ["']?([\w.][\w./-]*)["']? \]\]?"""
_UNPROVED = "hooksim has not seen it happen this time, so it is only a warning."
_WITHOUT_ITS_SCRIPT = {  # by what stands before it in the command
    "python.*": "Python exits 2, which blocks every time",
    r"uv run( -\S+| python3?)* ": "uv exits 2, which blocks every time",
    "sh ": "the hook fails, which under dash blocks every time",
}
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
    return marks[start] == " " and not re.search(rf""" (-[ec]|--eval) +["']|{_SCRIPT_END}["']?(\s|$)""", before)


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


def _script_left_behind(run: Run) -> str | None:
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
    outcome = unguarded(hook.event)
    if hook.event in ("PreToolUse", "UserPromptSubmit"):
        before = hook.text.partition(word)[0]
        outcome = next((said for start, said in _WITHOUT_ITS_SCRIPT.items() if re.fullmatch(start, before)), outcome)
    message = f"Hooks run in the session's current folder. Once Claude runs `cd`, {word} is not found, and {outcome}."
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
    if not (word := _script_left_behind(run)):
        return None
    message = f"After a `cd` to another folder, {word} was not found. {run.consequence}"
    of_many = (
        "Hooks run in the session's current folder. These were run after a `cd`, and their scripts were not found."
    )
    return Sign(message, "Anchor it:", _anchored(run.hook, word), of_many=of_many)


FAILS = Mistake("hook-fails", "error", "A hook crashes, or its server does; that blocks nothing, unless it exits 2")


_REJECTS_ITS_PATTERN = (
    r"(?m)^(grep|sed): ((unrecognized|invalid) option|Unmatched|Invalid|-e expression|warning: \? at start).*"
)
# Its operand may hold line breaks, as after `grep -c … || echo 0`.
_BAD_COMPARISON = (
    r"(?m)^(\S+): (?:line )?\d+: (?:\[\[?|test): (?:.*\n){0,3}?.*(?:expected|syntax error|Illegal|missing).*"
)


@FAILS.in_run
def _crashed(run: Run) -> Sign | None:
    result, accident = run.result, run.accident
    if accident and accident.kind == "crash":
        is_sure = run.event.name in GUARD_EVENTS and bool(result.exit_code)
        frames = re.findall(r'(?m)^  File "([^/"][^"]*)", line (\d+)', run.history.relative(result.stderr[-10_000:]))
        own = [f"{file}, line {line}" for file, line in frames if not re.search("<|site-packages", file)]
        blamed = _line_blamed(run)
        is_in_the_command = not run.hook.scripts or re.match(r"(\S*/)?sh: ", accident.said)
        culprit = "this line" if blamed else "the hook's command" if is_in_the_command else "the script"
        advice = f"Mend {own[-1] if own else culprit}." + (
            " A guard should catch its own errors, and exit 2." if is_sure else ""
        )
        if accident.said.startswith("ModuleNotFoundError"):
            advice = "Install that package here, or add that file." + (f" It is imported in {own[-1]}." if own else "")
        message = f"On {run.occasion}, {run.name} crashed: {accident.said}. {run.consequence}"
        if result.exit_code == 0:
            message = f"On {run.occasion}, a command in {run.name} failed: {accident.said}. The hook still exited 0."
        return Sign(message, advice, at=blamed, severity=None if is_sure or result.decision == "block" else "warning")
    is_silent = result.cause == "exit code" and not (result.stdout + result.stderr).strip()
    if is_silent and not accident and not is_gate(run.event.name) and run.event.failure_shown and not run.fired.late:
        message = f"On {run.occasion}, {run.name} exited {result.exit_code} in silence. The person sees “hook failed”."
        advice = "End it with exit 0: a last test that fails, such as grep's, exits 1."
        if run.code.has(r"\bset -\w*e"):
            advice = (
                "Under `set -e` any failure ends it, even a grep that finds nothing. Add `|| true` to such a command."
            )
        return Sign(message, _on_hidden_errors(run.hook) or advice, severity="warning")
    if not accident and (rejected := re.search(_REJECTS_ITS_PATTERN, result.stderr[:10_000])):
        message = f"On {run.occasion}, a command in {run.name} said “{run.quote(rejected[0])}”, so its test is faulty."
        advice = "Mend its pattern. One that starts with a dash needs -e before it, and grep -E has no (?…)."
        return Sign(message, advice, at=run.hook.source_location, severity="warning")
    bad = None if accident else re.search(_BAD_COMPARISON, result.stderr[:2000])
    if bad and any(Path(bad[1]).name == Path(script.path).name for script in run.hook.scripts):
        message = f"On {run.occasion}, {run.name} said “{run.quote(bad[0])}”. The shell took that test as false."
        advice = "See that the variable holds one value, and give it a default, as in ${COUNT:-0}."
        return Sign(message, advice, at=_line_blamed(run) or run.hook.source_location, severity="warning")
    # A command that cannot start, and bad output, have findings of their own.
    if result.cause == "signal" or (result.cause == "handler" and run.hook.type != "command"):
        message = f"On {run.occasion}, {run.name} failed: {run.quote(result.failure, 160)}. {run.consequence}"
        advice = "To refuse, a server must answer 200 with a JSON decision." if run.hook.type == "http" else "Mend it."
        return Sign(message, advice, severity="warning")
    return None


def _on_hidden_errors(hook: Hook) -> str:
    """An `exit 0` would only hide that the hook's work is not done."""
    packaged = packaged_programs_of(hook)
    for line, _ in code_of(hook).matches(r"[2&]> ?/dev/null|> ?/dev/null 2>&1"):
        if names := [name for name in packaged if name in line.text and "||" not in line.text]:
            cause = f"If {names[0]} is not installed, that may be all: by default hooksim lets nothing be downloaded"
            return f"It throws its errors away in {line.quoted}. Let them show, to see why. {cause}."
    return ""


def _line_blamed(run: Run) -> Location | None:
    """Of its own scripts, as the shell, Python or Node names it."""
    for script in run.hook.scripts:
        name = re.escape(Path(script.path).name)
        numbers = re.findall(
            rf"""(?<![\w.-]){name}(?:", line |: line |: |:)(\d{{1,6}})\b""", run.result.stderr[-10_000:]
        )
        if numbers:
            innermost = numbers[-1] if name.endswith("py") else numbers[0]
            return Location(script.location.file, script.location.line + int(innermost) - 1)
    return None
