"""The dialogs for what Claude Code would ask: a permission, a model switch, a form, a model's verdict."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input

from screens.app.model.forms import fields_of, values_of
from screens.app.pages.permission import permission_page, question_of, title_of
from screens.app.views.dialog import SCROLLING, Box, Dialog, TextInput
from screens.app.widgets.bar import Bar
from screens.app.widgets.menu import Menu
from screens.app.widgets.page_view import PageView
from screens.story.blocks import GAP, line, quoted, words
from screens.text import visible
from simulator.common.errors import InputError
from simulator.session.driver import Question, Response

_TITLES = {"model": "Model switch", "elicitation": "A server asks", "verdict": "Verdict"}
_LABELS = {"allow": "Yes", "always": "Yes, and don't ask again", "deny": "No"}


class QuestionDialog(Dialog[Response]):
    BINDINGS = [
        Binding("escape", "scripted"),
        Binding("space", "choose_highlighted"),
        *(Binding(str(number), f"choose({number - 1})") for number in (1, 2, 3)),
        Binding("y", "choose(0)"),
        Binding("n", "refuse"),
        Binding("q", "app.quit"),
        *SCROLLING,
    ]
    AUTO_FOCUS = "Menu"

    def __init__(self, question: Question, with_own_paths: Callable[[str], str] = str) -> None:
        super().__init__()
        self._question, self._fields, self._own = question, fields_of(question), with_own_paths

    def compose(self) -> ComposeResult:
        question = self._question
        if question.tool:
            title, page = title_of(question), permission_page(question, self._own)
        else:
            title = _TITLES.get(question.about, "Claude Code asks")
            page = [words((self._own(question.text), "plain.bold"))]
            page += [quoted(words((self._own(question.detail), "quiet"))), GAP] if question.detail else []
        keys = ("tab fields · " if self._fields else "") + "enter answers · esc keeps to the script"
        with Box(title, keys):
            yield PageView(page)
            if question.tool:
                yield Bar(line((question_of(question), "plain.bold")))
            if self._fields:
                with VerticalScroll(id="form", can_focus=False):
                    for field in self._fields:
                        with Horizontal():
                            yield Bar(line((field.label, "quiet")))
                            yield TextInput(field.text, visible(field.hint), compact=True)
                yield Bar(id="complaint")
            yield Menu()

    def on_mount(self) -> None:
        question = self._question
        origin = "assumed" if question.about == "verdict" else "scripted"
        rows = [
            line(
                f"{number}. {_LABELS.get(choice, choice.capitalize())}",
                (f"  {origin}" if choice == question.scripted.answer else "", "accent"),
                (f"  {self._own(question.grants)}" if choice == "always" else "", "quiet"),
            )
            for number, choice in enumerate(question.choices, 1)
        ]
        self.query_one(Menu).fill([(row, True) for row in rows], question.choices.index(question.scripted.answer))

    def on_menu_selected(self, message: Menu.Selected) -> None:
        self.action_choose(message.row)

    def on_input_submitted(self) -> None:
        self.focus_next()

    def action_scripted(self) -> None:
        self.dismiss(self._question.scripted)

    def action_refuse(self) -> None:
        choices = self._question.choices
        self.action_choose(choices.index("deny") if "deny" in choices else 1)

    def action_choose_highlighted(self) -> None:
        self.action_choose(self.query_one(Menu).highlighted or 0)

    def action_choose(self, number: int) -> None:
        question, texts = self._question, [field.value for field in self.query(Input)]
        if number >= len(question.choices):
            return
        answer = question.choices[number]
        if answer == question.scripted.answer and texts == [visible(field.text) for field in self._fields]:
            self.action_scripted()
            return
        try:
            content = values_of(self._fields, texts) if self._fields and answer not in ("decline", "cancel") else None
        except InputError as error:
            self.query_one("#complaint", Bar).show(line((str(error), "warning")))
        else:
            self.dismiss(Response(answer, content))
