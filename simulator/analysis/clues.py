"""Commands and paths that a guard's own text names. No stock call could set off a guard against `terraform destroy`."""

import re
from collections.abc import Iterable, Iterator

from simulator.analysis.patterns import examples
from simulator.analysis.rule_examples import with_a_stem
from simulator.configuration.code import CodeLine, code_of
from simulator.trace.hooks import Hook

MAX_COMMANDS, MAX_PATHS = 10, 24  # that the probe tries for each hook
DOTENV_KIN = (".env.local", ".env.development", ".env.production", ".env.example")
DEEPER = "subfolder/"
_BUNDLE = r"(?:xc\w+|lproj|framework|app)"  # the suffix of a folder, where .git is its whole name
_OUTPUT = (
    r"(?i)\b(echo|printf?|console\.\w+|stderr|deny|block|refuse|log)\b[ (.]+[^|]*$|reason|message|import |require\("
    r"|(?<!uv )\b(run|use|try) '[^']*'"  # advice, which names what to do instead
)
_PATTERNS = (r"=~ +(\S+)", r"(?<=[\s(\[,=])/(\S.{2,200}?)/[a-z]*(?=[.,;\s)\]]|$)")
# It ends at a bracket, or goes on in the next line.
_CASE_ARM = r"""(?:^|\bin |;;)\s*((?:[\w*./-]|\\ |"[^"]*"|'[^']*'| ?\| ?)+)(?:\)|(?<=[| ])\\$)"""
_COMMAND = r"[a-z][\w.-]+( [\w./=:+-]+){1,4}|[A-Z]+ [A-Z]+( \w+)?"
# A guard against prompt injection lists sentences, and one that reads a failure lists its words.
_PROSE = (
    r"^(ignore|disregard|forget|pretend|override|reveal|its|the) |\b(your?|instructions?|refused|failed|error)( |$)"
)
_PATH = r"(\.?\w[\w.-]*/)*(\.env(\.\w+)+|\.\w+|[\w-]+(\.[\w-]+)+|\.?\w[\w-]*/|id_[a-z\d]+|[A-Z][a-z]+file)"


def commands_named(hook: Hook, most: int = MAX_COMMANDS) -> list[str]:
    # A word with a space after it is a program's name.
    named = (re.sub(r"^([\w-]+) +$", r"\1 example", text.lstrip(" ;&|")) for text in _texts(hook, most // 2))
    texts = (re.sub(r"\.env\.$", ".env.local", " ".join(text.split())) for text in named)
    commands = (text for text in texts if re.fullmatch(_COMMAND, text) and not re.search(_PROSE, text))
    return list(dict.fromkeys(commands))[:most]


def paths_named(hook: Hook, most: int = MAX_PATHS) -> list[str]:
    """Inside the project."""
    texts = (text.strip().removeprefix("x/").lstrip("/") for text in _texts(hook, most // 2))
    texts = (text.replace("/ .", "/example.") for text in texts)  # from a pattern such as db/.*\.sql
    paths = (text for text in texts if re.fullmatch(_PATH, text) and "tool_" not in text)
    named = [f"{path}example.txt" if path.endswith("/") else with_a_stem(path, "example") for path in paths]
    # A guard on .env is often on its kin too, by a pattern that does not spell them out.
    kin = DOTENV_KIN if any(path.startswith(".env") for path in named) else ()
    return list(dict.fromkeys((*named[:1], *kin, *named)))[:most]


def with_deeper_twins(paths: Iterable[str]) -> list[str]:
    """A rule such as Edit(db/migrations/**) holds only from the top folder, where a guard may refuse at any depth."""
    paths = list(paths)
    return [*paths, *(DEEPER + path for path in paths if "/" in path.removesuffix("/example.txt"))]


def has_more_clues(hook: Hook) -> bool:
    """Than the probe tries."""
    limits = ((commands_named, MAX_COMMANDS), (paths_named, MAX_PATHS))
    return any(len(named(hook, 4 * most)) > most for named, most in limits)


def _texts(hook: Hook, most_of_a_pattern: int) -> Iterator[str]:
    for line in code_of(hook).lines:
        if line.is_command and hook.scripts:
            continue
        yield from map(_example_of, _case_globs(line))
        tested = re.sub(_OUTPUT, "", line.text)
        bare = (text for pattern in _PATTERNS for text in re.findall(pattern, tested))
        for text in (text for text in (*_quoted_in(tested), *bare) if len(text) < 600 and not text.startswith("$(")):
            if re.search(r"[\\|^$\[]|\.\*", text):
                found = examples(text.partition("::")[0].replace(r"\b", " "), " ")[:most_of_a_pattern]
                is_of_suffixes = re.fullmatch(r"\\\.\([\w|\\.]+\)\$", text)  # such as \.(pem|secrets)$
                yield from (_with_a_name(f"*{one}") for one in found) if is_of_suffixes else found
            else:
                yield _with_a_name(text.rstrip("*") if text.startswith("*.") else text)


def _quoted_in(text: str) -> Iterator[str]:
    """From left to right, or what stands between two texts would pass for a third. One may hold another."""
    for found in re.finditer(r"""'([^']*)'|"([^"]*)\"""", text):
        yield (inner := found[1] or found[2] or "")
        yield from _quoted_in(inner)


def globs_named(hook: Hook) -> dict[str, str]:
    """The patterns of its `case` for a file's name, each under the path that `paths_named` makes of it."""
    globs = (glob.removeprefix("*/") for line in code_of(hook).lines for glob in _case_globs(line))
    return {_example_of(glob).strip(): glob for glob in globs if "*" in glob and "/" not in glob}


def _case_globs(line: CodeLine) -> list[str]:
    arms = re.findall(_CASE_ARM, line.text) if line.is_shell else ()
    return [re.sub(r"""["'\\]""", "", glob).strip() for arm in arms for glob in arm.split("|") if glob.strip()]


def _example_of(glob: str) -> str:
    return _with_a_name(glob.rstrip("*")).replace("*", " ")


def _with_a_name(glob: str) -> str:
    """*.pem gets one. docker-compose*.yml has one already, and so have *.env and *.git/."""
    return re.sub(rf"(?<=\w)\*\.|\*\.(?=env\b|(?!{_BUNDLE}/)\w+/)", ".", glob).replace("*.", "example.")
