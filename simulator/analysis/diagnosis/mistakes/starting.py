"""Hooks that cannot start, or that lack a program."""

import glob
import os
import posixpath
import re
import shlex
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from simulator.analysis.diagnosis import git_bash
from simulator.analysis.diagnosis.edits import Edit, new_field, new_item, setting
from simulator.analysis.diagnosis.evidence import Policy, Project, Run, is_gate, name_of
from simulator.analysis.diagnosis.mistake import Mistake, Sign, when_it_runs
from simulator.analysis.diagnosis.mistakes.relative_paths import SCRIPT_END, script_left_behind
from simulator.analysis.diagnosis.mistakes.shell import is_split_at_a_space
from simulator.analysis.diagnosis.outcomes import without_its_program, without_its_script
from simulator.analysis.diagnosis.programs import BUILT_IN
from simulator.common.events import GUARD_EVENTS
from simulator.common.systems import IS_WINDOWS, path_within
from simulator.common.wording import nearest
from simulator.configuration.code import quoting
from simulator.configuration.document import read_text
from simulator.configuration.scripts import command_words, inner_command, with_the_project_named
from simulator.permissions.shell import split
from simulator.scenario.checking.accidents import NOTIFIERS
from simulator.trace.hooks import Hook, Location

CANNOT_START = Mistake("cannot-start", "error", "A script or program is missing, or lacks its execute bit")
LACKS_PROGRAM = Mistake(
    "missing-program", "error", "A hook starts, and then does without a program that it needs", kin=CANNOT_START.name
)
_RUNNERS = r"(ba|z|da)?sh|python[\d.]*|node|ruby|perl|php|bun|deno|tsx|uv"
_SCRIPT = rf"[^=]*{SCRIPT_END}"
# Such a line may well see to it that what is missing is not run.
_CAREFUL = r"(^|[;&({\n])\s*(if|test|which|type|hash|case|for|while) |command -v|\[ |\|\|(?! *exit [12]\s*$)"
_FALLS_BACK = r"\|\|(?! *(true|:|exit|echo|printf)(?![\w./-]))"
_SAYS_WHERE = r"\b(PATH|HOME|CLAUDE_P\w+)\b(?!\})"
_IF_OPTIONAL = "To do without it where it is missing, write `if command -v {0} >/dev/null; then {0} …; fi`."
_INSTALL_FIRST = "Install the project's packages with its package manager, and build it if it has a build."
_RUNS_A_PACKAGE = r"\b(npx|bunx|(?:npm|pnpm|yarn|bun|uv|poetry)(?= (?:run|exec|test)))\b"
_BESIDE_THE_SHELL = r"""\$\(dirname ("?)\$0\1\)/(?P<tail>[\w./-]+)"""
_SHELL_WORD = r"""(?:"[^"]*"|'[^']*'|\\.|[^\s"'\\;&|<>()])+"""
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
                f"So {meant} is not found{without_its_script(hook)}."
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
        message = f"`{program}` is not on this machine's PATH, so {name_of(hook)} fails{without_its_program(hook)}."
        if "args" in hook.spec and " " in program:
            first, *rest = program.split()
            corrected = f"{setting('command', first)}, {setting('args', rest + hook.spec['args'])}"
            return Sign(message, "With `args`, the command is the program alone:", corrected)
        if re.fullmatch(_SCRIPT, program):
            whole = hook.text.replace(program, f'"$CLAUDE_PROJECT_DIR"/…/{program}', 1)
            return Sign(message, "Give its whole path:", setting("command", whole))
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


def _found_in(folder: str, path: str, hook: Hook) -> tuple[str, Edit | str]:
    """The advice and the command for a script that is at this path under the variable `folder`."""

    def is_the_script(word: str) -> bool:
        return ("/" + re.sub("[\"']", "", word)).endswith(f"/{path}")

    def anchor(word: re.Match[str]) -> str:
        return f'"${folder}"/{shlex.quote(path)}' if is_the_script(word[0]) else word[0]

    there = "The project has that script." if folder == "CLAUDE_PROJECT_DIR" else "It is in the hook's own folder."
    corrected: Edit | None = None
    if "args" not in hook.spec:
        corrected = new_field(hook, "command", re.sub(_SHELL_WORD, anchor, hook.text))
    elif word := next(filter(is_the_script, [hook.spec["command"], *hook.spec["args"]]), None):
        key = "command" if word == hook.spec["command"] else "args"
        corrected = new_item(hook.location, key, word, f"${{{folder}}}/{path}")
    holds_a_command = re.search(r"sh -\w*c ", hook.text)  # in one word, of which the path is only the end
    if not corrected or corrected.new == corrected.old or holds_a_command:
        return f'{there} In the command, put "${folder}"/{path} in place of its path.', ""
    return f"{there} Write:", corrected


def _file_fault(word: str, hook: Hook, project: Project, runner: str | None) -> Sign | None:
    path = project.places.expand(word)
    shown, outcome = path_within(path, project.places.project), without_its_program(hook)
    if not os.path.exists(path):
        if IS_WINDOWS and git_bash.may_find_file(word, path):
            return None
        message = f"There is no file {shown}, so it cannot be run{without_its_script(hook) if runner else outcome}."
        if hook.root and os.path.isfile(os.path.join(hook.root, shown)):
            return Sign(message, *_found_in("CLAUDE_PLUGIN_ROOT", shown, hook))
        if meant := nearest(path.name, glob.glob("*", root_dir=path.parent), 0.75):
            edit = new_field(hook, "command", hook.text.replace(path.name, meant))
            return Sign(message, f"Did you mean {meant}?", edit)
        if (tail := re.search(r"(?<=/)\.claude/.+", word)) and (project.places.project / tail[0]).is_file():
            return Sign(message, *_found_in("CLAUDE_PROJECT_DIR", tail[0], hook))
        if not BUILT_LATER.isdisjoint(Path(shown).parts):
            return Sign(message, _INSTALL_FIRST, severity="warning")
        return Sign(message, "Correct the path, or add the file.")
    if runner:
        return None
    if not os.access(path, os.X_OK) or path.is_dir():
        message = f"{shown} is not executable, so it cannot be run{outcome}."
        is_a_script = any(script.path == str(path) and script.text.startswith("#!") for script in hook.scripts)
        return _needs_execute_bit(message, str(path), shown, is_a_script)
    first_line = (read_text(path) or "")[:500].partition("\n")[0] if hook.scripts else ""
    if not first_line.startswith("#!") or not (words := first_line[2:].split()):
        return None
    named = next((word for word in words if not word.endswith("/env") and word[0] != "-" and "=" not in word), "sh")
    if project.has_program(named):
        return None
    message = f"{shown} starts with {first_line}, but this machine has no {named}. So it cannot be run{outcome}."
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
    # With no braces Claude Code does start the command, which then looks for its script in the wrong place.
    outcome = without_its_script(hook) if found[0].startswith("$CLAUDE") else without_its_program(hook)
    message = f"{why}, so this hook cannot start{outcome}."
    advice = "Write:" if has_shell else f"In place of {found[0]}, write:"
    corrected = new_field(hook, "command", hook.text.replace(found[0], meant)) if has_shell else meant
    return Sign(message, advice, corrected, matters_at=when_it_runs(hook))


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
    if script_left_behind(run) or is_split_at_a_space(run.hook):  # these have findings of their own
        return None
    lacks_program = accident is not None and accident.kind == "no program"
    advice = "Install the program, or give its whole path." if lacks_program else "Correct the path, or add the file."
    advice = "Correct the folder in its command." if " cd: " in said else advice
    if tested := re.search(r"command -v ([\w.+-]+)", run.code.text) if said == "exit 127" else None:
        said, advice = f"it ends with its test for {tested[1]}, which fails", _IF_OPTIONAL.format(tested[1])
    elif re.search(r"EBAD\w*ENGINE", said):
        said = f"the version of Node or npm that package.json asks for ({said})"
        advice = "Install the version that `engines` or `devEngines` names there, and then the project's packages."
    elif any(f"{folder}/" in said for folder in BUILT_LATER) or (lacks_program and _is_from_a_package(said, run)):
        advice = _INSTALL_FIRST + (" If no package brings this program, install it by itself." if lacks_program else "")
    elif module := re.search(r"No module named '?([\w.]+)", said):
        advice = f"Install {module[1]} for the Python that the hook starts."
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
