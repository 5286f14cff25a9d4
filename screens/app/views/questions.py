"""The dialogs for what Claude Code would ask: a permission, a model switch, a form, a model's verdict."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Input, Label, OptionList

from screens.app.model.forms import fields_of, values_of
from screens.app.views.dialog import SCROLLING, Box, Dialog, Menu
from screens.app.widgets.bar import Bar
from screens.app.widgets.page_view import PageView
from screens.story.blocks import GAP, Page, line, quoted, words
from screens.text import visible
from simulator.common.errors import InputError
from simulator.session.driver import Question, Response

_TITLES = {"permission": "Permission", "model": "Model switch", "elicitation": "A server asks", "verdict": "Verdict"}
_LABELS = {"allow": "Yes", "always": "Yes, and don't ask again", "deny": "No"}


class QuestionDialog(Dialog[Response]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "scripted"),
        Binding("space", "choose_highlighted"),
        *(Binding(str(number), f"choose({number - 1})") for number in (1, 2, 3)),
        Binding("y", "choose(0)"),
        Binding("n", "refuse"),
        *SCROLLING,
    ]
    AUTO_FOCUS = "Menu"

    def __init__(self, question: Question) -> None:
        super().__init__()
        self._question, self._fields = question, fields_of(question)

    def compose(self) -> ComposeResult:
        question = self._question
        page: Page = [words((question.text, "plain.bold"))]
        page += [quoted(words((question.detail, "quiet"))), GAP] if question.detail else []
        page += [words((f"If not asked again: {question.grants}.", "quiet")), GAP] if question.grants else []
        keys = ("tab fields · " if self._fields else "") + "enter answers · esc keeps to the script"
        with Box(_TITLES.get(question.about, "Claude Code asks"), keys):
            yield PageView(page)
            if self._fields:
                with VerticalScroll(id="form", can_focus=False):
                    for field in self._fields:
                        with Horizontal():
                            yield Label(line(field.label))
                            yield Input(visible(field.text), visible(field.hint), compact=True)
                yield Bar()
            yield Menu()

    def on_mount(self) -> None:
        question = self._question
        origin = "assumed" if question.about == "verdict" else "scripted"
        rows = [
            line(
                f"{number}. {_LABELS.get(choice, choice.capitalize())}",
                (f"  {origin}" if choice == question.scripted.answer else "", "quiet"),
            )
            for number, choice in enumerate(question.choices, 1)
        ]
        self.query_one(Menu).fill([(row, True) for row in rows], question.choices.index(question.scripted.answer))

    def on_option_list_option_selected(self, message: OptionList.OptionSelected) -> None:
        self.action_choose(message.option_index)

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
            self.query_one(Bar).show(line((str(error), "warning")))
        else:
            self.dismiss(Response(answer, content))
