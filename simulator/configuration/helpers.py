"""Follows a hook's scripts into the files that they source, import or call."""

import os
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from simulator.configuration.code import Helper, Language, SourceText, code_of, language_of, source_of
from simulator.configuration.document import read_text
from simulator.configuration.scripts import MAX_CHARACTERS
from simulator.trace.hooks import Hook, Location

MAX_HELPERS = 20
_PATH = r"(?P<path>[\w./-]*\w\.(?:sh|bash|py|[mc]?js|ts))\b"
_FOLDER = r"""(?:\$\([^()]*(?:\([^()]*\)[^()]*)?\)|\$\{[^{}]*\}|\$\w+|["'])*"""
_RUNNER = r"(?:(?:source|\.|exec|nohup|(?:ba)?sh|python[\d.]*|node|bun|tsx|npx|uv|run) +)*"
_RUN_IN_SHELL = rf"(?:^|[;&|({{]|\b(?:then|else|do|if) )\s*(?P<runner>{_RUNNER}){_FOLDER}{_PATH}"
_IMPORTS: dict[Language, str] = {
    "python": r"^\s*(?:from|import) +\.*(?P<path>\w[\w.]*)",
    "javascript": r"""(?:\brequire\(|\bfrom |\bimport[ (])\s*["'](?P<path>\.\.?/[\w./-]+)["']""",
}
_STARTED = rf"""\b(?:subprocess\.\w+|spawn\w*|exec\w*)\(.*?["' ]{_PATH}"""
# A function at the margin, with its indented body and the bracket that closes it.
_FUNCTION = re.compile(
    r"^(?:(?:export )?(?:async )?(?:def|function) +([\w-]+)|([\w:-]+) *\(\)).*\n(?:(?:[ \t)].*|\r|\{\s*)?\n)*(?:\}.*)?",
    re.MULTILINE,
)
_PRIVATE = r"(?i)local|private|secret|cred|token|key|env|config|settings"
_ONLY_WHEN_RUN = re.compile(r"^if __name__ ?==.*\n(?:(?:[ \t].*|\r)?(?:\n|\Z))*", re.MULTILINE)


def _as_it_is(path: Path) -> Location:
    return Location(str(path))


def with_helpers(hook: Hook, project: Path, locate: Callable[[Path], Location] = _as_it_is) -> Hook:
    """Of a file that is sourced or imported, only the functions that the hook comes to name are kept."""
    code, root = code_of(hook), Path(hook.root or project)
    waiting = list(zip(hook.scripts, code.sources[1:], strict=False))
    known, helpers = {script.path for script in hook.scripts}, list[Helper]()
    while waiting and len(helpers) < MAX_HELPERS:
        script, source = waiting.pop(0)
        for name, runner, is_library in _named_in(source):
            path = _locate(name, Path(script.path).parent, root)
            if path and str(path) not in known and (text := read_text(path)) and "\0" not in text:
                known.add(str(path))
                helper = Helper(str(path), locate(path), text[:MAX_CHARACTERS], source.language, is_library)
                if not is_library:
                    helper = replace(helper, language=language_of(helper, f"{runner} {path.name}"))
                helpers.append(helper)
                waiting.append((helper, source_of(helper, helper.language)))
    return replace(hook, scripts=(*hook.scripts, *_trimmed(helpers, code.text))) if helpers else hook


def needed_files(hook: Hook) -> Iterator[Path]:
    """Those of its scripts that a team must share: those that it runs untested, and the modules that they import.

    A file that a shell sources is often optional, and private.
    """
    for script in hook.scripts:
        path = Path(script.path)
        if not isinstance(script, Helper):
            yield from [path] if hook.text.count(path.name) == 1 else ()  # one that it names twice, it tests for
        elif script.is_library and script.language in _IMPORTS and not re.search(_PRIVATE, path.name):
            yield path


@lru_cache(maxsize=256)
def _named_in(source: SourceText) -> list[tuple[str, str, bool]]:
    """Each file's name, what runs it, and whether it is loaded rather than run."""
    if source.language in ("sh", "bash"):
        lines = (line.text for line in source.lines if re.search(r"\.(sh|bash|py|[mc]?js|ts)\b", line.text))
        hits = (hit for text in lines for hit in re.finditer(_RUN_IN_SHELL, text[:300]))
        return [(hit["path"], hit["runner"], hit["runner"].strip() in ("source", ".")) for hit in hits]
    if source.language not in _IMPORTS:
        return []
    modules = re.findall(_IMPORTS[source.language], source.text, re.MULTILINE)
    files = [(file, "", True) for module in modules for file in _files_of(module, source.language)]
    return files + [(name, "", False) for name in re.findall(_STARTED, source.text)]


def _files_of(module: str, language: Language) -> Iterator[str]:
    if language == "python":
        yield from (module.replace(".", "/") + end for end in (".py", "/__init__.py"))
    elif re.search(r"\.([mc]?js|ts)$", module):
        yield module
    else:
        yield from (module + end for end in (".js", ".cjs", ".ts", "/index.js"))


def _locate(name: str, beside: Path, root: Path) -> Path | None:
    """What stood before the name is taken for the script's own folder, or else for the project's."""
    paths = (Path(os.path.normpath(folder / name.lstrip("/"))) for folder in (beside, root))
    inside = (path for path in paths if path.is_relative_to(root) or path.is_relative_to(beside))
    return next((path for path in inside if os.path.isfile(path)), None)


def _trimmed(helpers: list[Helper], own_text: str) -> list[Helper]:
    """Functions that nothing names become empty lines, until what is left names no more of them."""
    named: set[str] = set()

    def blank(found: re.Match[str]) -> str:
        return re.sub(r"[^\r\n]+", "", found[0])

    def trim(helper: Helper) -> Helper:
        text = _ONLY_WHEN_RUN.sub(blank, helper.text)
        text = _FUNCTION.sub(lambda found: found[0] if (found[1] or found[2]) in named else blank(found), text)
        return replace(helper, text=text) if helper.is_library else helper

    while True:
        kept = [trim(helper) for helper in helpers]
        texts = [own_text, *(source_of(helper, helper.language).text for helper in kept)]
        words = {word for text in texts for word in re.findall(r"\w+(?:(?:-|::)\w+)*", text)}
        if words <= named:
            return kept
        named |= words
