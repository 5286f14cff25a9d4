"""A permission prompt, laid out as Claude Code's is: the call between dashed rules, why it asks, and the question."""

from collections.abc import Callable
from pathlib import PurePath

from rich.console import RenderableType
from rich.rule import Rule

from screens.story.blocks import Hang, Page, as_json, edit_diff, quoted, words
from simulator.session.driver import Question
from simulator.tools.catalog import tool_named

MAX_LINES = 40
_TITLES = {"Bash": "Bash command", "Edit": "Edit file", "Write": "Write file", "Read": "Read file", "WebFetch": "Fetch"}
_VERBS = {"Edit": "make this edit to", "Write": "write"}


def title_of(question: Question) -> str:
    return _TITLES.get(question.tool, f"Tool use: {question.tool}")


def permission_page(question: Question, with_own_paths: Callable[[str], str]) -> Page:
    given = {key: with_own_paths(value) if isinstance(value, str) else value for key, value in question.input.items()}
    subject, changes = given.get(tool_named(question.tool).subject or ""), edit_diff(question.tool, given)
    about = subject if changes else given.get("description")
    shown: RenderableType = changes or (words((subject, "plain.bold")) if isinstance(subject, str) else as_json(given))
    rule = Rule(characters="╌", style="edge")
    page: Page = [words((about, "quiet"))] if isinstance(about, str) else []
    page += [rule, Hang("", shown, MAX_LINES), rule]
    return [*page, quoted(words((with_own_paths(question.detail), "quiet")))] if question.detail else page


def question_of(question: Question) -> str:
    path = question.input.get("file_path")
    if question.tool in _VERBS and isinstance(path, str):
        return f"Do you want to {_VERBS[question.tool]} {PurePath(path).name}?"
    return "Do you want to proceed?"
