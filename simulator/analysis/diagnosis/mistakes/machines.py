"""What works on the author's machine, and breaks on a teammate's."""

import os
import re
import shlex
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from simulator.analysis.diagnosis.edits import Edit, new_field
from simulator.analysis.diagnosis.evidence import Policy, Project, name_of
from simulator.analysis.diagnosis.mistake import Mistake, Sign
from simulator.analysis.diagnosis.mistakes.starting import BUILT_LATER, CANNOT_START
from simulator.analysis.diagnosis.outcomes import not_known, without_its_program, without_its_script
from simulator.analysis.diagnosis.programs import (
    Start,
    interpreter_of,
    programs_of,
    starts_by_its_first_line,
    starts_of,
)
from simulator.common.systems import IS_WINDOWS, path_within, prefix_of, with_slashes
from simulator.common.wording import listing
from simulator.configuration.code import Code, CodeLine, code_of, quoting
from simulator.configuration.document import as_object
from simulator.configuration.helpers import needed_files
from simulator.trace.hooks import Hook
from simulator.workspace.ignored import is_left_out

ONE_SYSTEM = Mistake(
    "not-on-every-system", "hint", "A program or an option that macOS, Linux or Windows lacks, such as `grep -P`"
)


class _Local(NamedTuple):
    program: str
    option: str  # as it is usually written; empty for the program as such
    pattern: str  # of its arguments
    lacking: tuple[str, ...]
    instead: str


_GNU, _UNIX, _LINUX, _APPLE = ("macOS",), ("Windows",), ("macOS", "Windows"), ("Linux", "Windows")
_IF_THERE = "`if command -v {0} >/dev/null; then {0} …; fi`"  # an early exit would skip the rest of a guard too
# Windows means Git Bash, which has the GNU tools.
_LOCAL = (
    _Local("timeout", "", "", _GNU, 'the handler\'s "timeout" setting, which fails open'),
    _Local("tac", "", "", _GNU, "sed '1!G;h;$!d'"),
    _Local("nproc", "", "", _GNU, "getconf _NPROCESSORS_ONLN"),
    _Local("shuf", "", "", _GNU, "sort -R"),
    _Local(
        "grep",
        "-P",
        r"^(-\w+ )*(-[a-zA-Z]*P|--perl-regexp)",
        _GNU,
        r"perl -ne, or grep -E with a pattern that has no \d, \K or (?…)",
    ),
    _Local("sed", "-i", r"""^(-\S+ )*(-[nEr]*i (?!''|"")|--in-place)""", _GNU, "sed -i.bak"),
    _Local("sed", "-i ''", r"""^(-\S+ )*-i (''|"") """, _APPLE, "sed -i.bak"),
    _Local("date", "-d", r"(^| )(-d|--date)\b", _GNU, "arithmetic on date +%s"),
    _Local("date", "%3N", r"%\dN", _GNU, "whole seconds, with 000 for the fraction"),
    _Local("date", "-v or -j", r"(^| )-(v[-+\d ]|j)", _APPLE, "arithmetic on date +%s"),
    _Local("stat", "-c", r"(^| )(-c|--format|--printf)", _GNU, "wc -c, or date -r FILE"),
    _Local("stat", "-f", r"""(^| )-f ?["']?%""", _APPLE, "wc -c, or date -r FILE"),
    _Local("find", "-printf", r" -printf ", _GNU, "-exec"),
    _Local("head", "-n -N", r"(^| )-[nc] ?-\d", _GNU, "sed '$d'"),
    _Local("realpath", "-m or --relative-to", r"(^| )(-m|--relative-\w+)", _GNU, "cd and pwd -P"),
    _Local("flock", "", "", _LINUX, "mkdir as a lock"),
    _Local("setsid", "", "", _LINUX, "nohup"),
    *(
        _Local(name, "", "", _LINUX, _IF_THERE.format(name))
        for name in ("notify-send", "paplay", "aplay", "xclip", "xdg-open")
    ),
    *(_Local(name, "", "", _APPLE, _IF_THERE.format(name)) for name in ("osascript", "afplay", "say", "pbcopy", "md5")),
    *(_Local(name, "", "", _UNIX, _IF_THERE.format(name)) for name in ("pgrep", "pkill", "lsof")),
    *(_Local(name, "", "", ("Linux", "macOS"), "pwsh") for name in ("powershell", "powershell.exe", "cmd", "cmd.exe")),
)
_NAMED = rf"\b({'|'.join(dict.fromkeys(re.escape(local.program) for local in _LOCAL))})\b"
_ASKS_WHICH_SYSTEM = r"\buname\b|OSTYPE|(sys|process)\.platform|platform\.system"
_CATCHES_ITS_LACK = r"\b(except|suppress)\b.*\b(FileNotFoundError|OSError|Exception)\b|\bexcept:|\} *catch\b"
_OUTSIDE_A_SHELL = {
    "python": "do that step in Python itself, or skip it where `shutil.which` does not find the program",
    "javascript": "do that step in JavaScript itself, or choose the program by `process.platform`",
}


def _is_provided_for(start: Start, code: Code) -> bool:
    """The author has thought of it: by a test for the program, or by a second try."""
    program = re.escape(start.program)
    has_fallback = re.search(rf"\b{program}\b.*\|\|(?! *(exit|return))|\|\|.*\b{program}\b", start.line.text)
    is_tested = code.has(rf"""(command -v|which|type|hash)[ ("']+g?{program}\b""")
    return bool(has_fallback) or is_tested or (code.has(_CATCHES_ITS_LACK) and _is_in_a_try(start.line, code))


def _is_in_a_try(line: CodeLine, code: Code) -> bool:
    indent = line.indent
    for above in reversed(code.lines):
        is_earlier = above.location.file == line.location.file and above.location.line < line.location.line
        if is_earlier and above.indent < indent:
            if re.match(r"\s*(try\b|with .*\bsuppress\()", above.text):
                return True
            indent = above.indent
    return False


@ONE_SYSTEM.in_hook
def _local_programs(hook: Hook, _: Policy) -> Sign | None:
    code = code_of(hook)
    if hook.source in ("user", "local") or not code.has(_NAMED) or code.has(_ASKS_WHICH_SYSTEM):
        return None
    uses: dict[_Local, Start] = {}
    for start in starts_of(hook):
        for local in (local for local in _LOCAL if local.program == start.program):
            if re.search(local.pattern, start.arguments) and not _is_provided_for(start, code):
                uses.setdefault(local, start)
    # Both spellings of one program mean that the script chooses between them.
    names = {local: f"`{local.program} {local.option}".strip() + "`" for local in uses}
    names = {local: name for local, name in names.items() if [u.program for u in uses].count(local.program) == 1}
    if not names:
        return None
    lacks = listing(f"{name} (not on {listing(local.lacking, 'or')})" for local, name in names.items())
    line = uses[next(iter(names))].line
    is_worth_quoting = not line.is_command and next(iter(names)).program in line.text
    where = f", first in {line.quoted}" if is_worth_quoting else ""
    # By the file's name, so that a library which many hooks load is told of once.
    user = name_of(hook) if line.is_command else os.path.basename(line.location.file)
    message = f"{user} seems to need {lacks}{where}. On such a system, that step fails."
    advice = "; ".join(f"in place of {name}, use {local.instead}" for local, name in names.items())
    advice = _OUTSIDE_A_SHELL.get(line.language, advice)
    programs = " ".join(local.program for local in names)
    return Sign(message, f"If the team has such systems, {advice}.", at=line, subject=programs)


BASH_4 = Mistake("needs-bash-4", "hint", "`declare -A`, `${name,,}` and the like, which the bash 3.2 of macOS lacks")
OF_OTHER_SYSTEMS = (ONE_SYSTEM.name, BASH_4.name)  # these explain nothing that happens on this one
_SINCE_4 = {
    r"\b(declare|local|typeset) +-[a-z]*[Agnlu]": "Use a `case`, or a plain variable",
    r"\b(mapfile|readarray) ": "Read the lines in a `while read` loop",
    r"\$\{\w+(,,?|\^\^?)\}": "Change the case with tr '[:upper:]' '[:lower:]'",
    r"&>>|(?<= )\|&(?= )": "Write 2>&1",
    r"\bglobstar\b": "Use find",
}


@BASH_4.in_hook
def _newer_bash(hook: Hook, _: Policy) -> Sign | None:
    code = code_of(hook)
    if hook.source in ("user", "local") or not hook.scripts or code.has(r"BASH_VERS"):
        return None
    for pattern, advice in _SINCE_4.items():
        for line, found in code.matches(pattern):
            in_force = ' "' if found[0].startswith("$") else " "
            if line.language == "bash" and quoting(line.text)[found.start()] in in_force:
                message = f"{line.quoted} seems to need bash 4. macOS comes with 3.2, where `{found[0].strip()}` fails."
                return Sign(message, f"{advice}.", at=line)
    return None


@CANNOT_START.on_disk
def _windows_line_ends(project: Project) -> Iterator[Sign]:
    if IS_WINDOWS:  # there git checks scripts out with them, and Git Bash does not mind
        return
    for hook in project.policy.hooks:
        for script, source in zip(hook.scripts, code_of(hook).sources[1:], strict=False):
            is_shell = source.language in ("sh", "bash")
            is_started = script is hook.scripts[0] and starts_by_its_first_line(hook)
            if (is_shell or is_started) and script.text.partition("\n")[0].endswith("\r"):
                shown = path_within(script.path, project.places.project)
                why = "The shell takes each CR for a part of the line" if is_shell else "Its #! line names no program"
                message = f"{shown} has Windows line ends. {why}, so it fails, and may refuse everything or nothing."
                command = f"perl -pi -e 's/\\r$//' {shlex.quote(shown)}"
                edit = Edit("line ends", script.location, command, is_safe=True)
                advice = "Save it with LF line ends, and keep them with `eol=lf` in .gitattributes:"
                yield Sign(message, advice, edit, script.location, hook=hook)


MANAGED = Mistake(
    "needs-a-version-manager",
    "warning",
    "A program comes only from nvm, pyenv or the like, which a desktop or IDE launch lacks",
)
_MANAGERS = r"/\.?(nvm|fnm|volta|asdf|mise|nodenv|pyenv|rbenv|rvm|sdkman|goenv)(?:_multishells)?/"


@MANAGED.on_disk
def _from_a_manager(project: Project) -> Iterator[Sign]:
    folders = os.get_exec_path()
    sets_path = any("PATH" in as_object(document.value.get("env")) for document in project.documents)
    if sets_path or not any(re.search(_MANAGERS, f"{folder}/") for folder in folders):
        return

    @cache
    def manager_of(program: str) -> str | None:
        homes = [re.search(_MANAGERS, f"{folder}/") for folder in folders if os.path.isfile(f"{folder}/{program}")]
        return homes[0][1] if homes and homes[0] and all(homes) else None

    for hook in project.policy.hooks:
        needed = [program for program in programs_of(hook) if manager_of(program)]
        if needed and not code_of(hook).has(rf"\bPATH=|(?i:{manager_of(needed[0])})"):
            sources = listing(f"{program} comes only from {manager_of(program)}" for program in needed)
            lack = (
                f"{listing(needed)}. On this machine {sources}. A desktop or IDE launch may not read your shell's "
                f"start-up files, which load such a version manager. Then {listing(needed, 'or')} is not found"
            )
            is_its_own = hook.text.partition(" ")[0] in needed or interpreter_of(hook) in needed
            message = f"{name_of(hook)} needs {lack}{without_its_program(hook) if is_its_own else not_known(hook)}."
            advice = "Install it for the whole system too, or let the hook load the version manager itself."
            yield Sign(message, advice, hook=hook, of_many=f"These hooks need {lack}.")


PERSONAL = Mistake(
    "personal-path",
    "warning",
    "A shared hook names the project by its path on this machine",
    "These hooks name the project by its path on this machine, so in a teammate's clone they cannot start.",
)


@PERSONAL.on_disk
def _own_checkout(project: Project) -> Iterator[Sign]:
    root = with_slashes(prefix_of(project.places.project))
    for hook in (hook for hook in project.policy.hooks if hook.source == "project" and hook.type == "command"):
        command = str(hook.spec.get("command"))
        if found := re.search(rf"(?<![\w./-]){re.escape(root)}", command):
            in_shell = {" ": '"$CLAUDE_PROJECT_DIR"/', '"': "$CLAUDE_PROJECT_DIR/"}.get(quoting(command)[found.start()])
            variable = "${CLAUDE_PROJECT_DIR}/" if "args" in hook.spec else in_shell
            message = (
                f"{name_of(hook)} is named by its path on this machine. "
                f"In a teammate's clone it is not found{without_its_script(hook)}."
            )
            corrected = new_field(hook, "command", command.replace(root, variable, 1), True) if variable else ""
            advice = "Build the path on $CLAUDE_PROJECT_DIR" + (":" if variable else ".")
            yield Sign(message, advice, corrected, hook=hook)


NOT_SHARED = Mistake("script-is-not-shared", "warning", "Git ignores the script of a hook that the team shares")


@NOT_SHARED.on_disk
def _ignored_script(project: Project) -> Iterator[Sign]:
    root, left_out = project.places.project, cache(is_left_out)
    for hook in (hook for hook in project.policy.hooks if hook.source == "project"):
        scripts = (script for script in needed_files(hook) if script.is_relative_to(root))
        own = (script for script in scripts if BUILT_LATER.isdisjoint(script.relative_to(root).parts))
        ignored = [path_within(script, root) for script in own if left_out(script)]
        if ignored and not left_out(Path(hook.location.file)):
            message = f"Git ignores {listing(ignored)}, so a teammate's clone has the hook but not all of its code."
            yield Sign(message, "Commit that all the same:", f"git add --force {shlex.join(ignored)}", hook=hook)
