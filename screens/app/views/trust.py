"""The question that is asked before any hook runs."""

import time

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding

from screens.app.model.inventory import Item
from screens.app.model.trust import Consent, TrustQuestion
from screens.app.views.dialog import SCROLLING, Box, Dialog
from screens.app.widgets.bar import Bar
from screens.app.widgets.menu import Menu
from screens.app.widgets.page_view import PageView
from screens.story.blocks import GAP, Hang, Page, heading, line, words
from screens.text import short_path, visible
from simulator.common.wording import count

_CHOICES: dict[Consent, tuple[str, str, str]] = {
    "contained": ("y", "Run them", "nothing that they do lasts, and no server hears"),
    "isolated": ("i", "Run them isolated", "nothing lasts or is sent, and secrets are withheld"),
    "network": ("w", "With the network", "real servers hear of simulated events"),
    "uncontained": ("u", "Uncontained", "with the network, and your real home"),
    "refuse": ("n", "Do not run them", "look around with the policy off"),
}
_AS_YOU = "They run as you, and unless isolated can read your files and secrets."
_ISOLATED = "They run isolated, as you asked."
_OF_A_MODEL = "that would ask a model, and not run a command."
_KEYS = "esc says no · q quits"
_REMEMBERED = "You are asked again if they change."

# After a save it opens by itself, and each of its keys means something else in the screen below: u unfolds.
DEAF_SECONDS = 1.0


class TrustDialog(Dialog[Consent]):
    BINDINGS = [
        *(Binding(key, f"answer('{consent}')") for consent, (key, _, _) in _CHOICES.items()),
        Binding("escape", "answer('refuse')"),
        Binding("q", "app.quit"),
        Binding("question_mark", "app.help"),
        *SCROLLING,
    ]

    def __init__(self, question: TrustQuestion) -> None:
        super().__init__()
        self._question = question
        self._listens_from = time.monotonic() + (DEAF_SECONDS if question.follows_a_save else 0)
        self._choices = [
            consent for consent in _CHOICES if question.level != "isolated" or consent in ("isolated", "refuse")
        ]
        self._keys = _KEYS if "contained" in self._choices else f"y or i says yes · {_KEYS}"

    def compose(self) -> ComposeResult:
        question = self._question
        is_update = 0 < len(question.unknown) < len(question.items)
        title = "Δ marks what is new or changed. Run these hooks?" if is_update else "Run these hooks?"
        with Box(title, self._keys):
            warning = f"{_ISOLATED if question.level == 'isolated' else _AS_YOU} {_REMEMBERED}"
            yield Bar(words((short_path(question.owner), "plain.bold"), "\n", (warning, "warning")))
            yield PageView(self._listing(is_update))
            yield Menu()

    def on_mount(self) -> None:
        rows = (_CHOICES[consent] for consent in self._choices)
        texts = (line((f"{key}  ", "accent.bold"), f"{name:<19}", (about, "quiet")) for key, name, about in rows)
        self.query_one(Menu).fill([(text, True) for text in texts], self._choices.index(self._question.level))

    def on_resize(self) -> None:
        self.call_after_refresh(self._tell_of_more)

    def _tell_of_more(self) -> None:
        more = f"{count(len(self._question.items), 'item')} · pgdn shows more · "
        self.query_one(Box).border_subtitle = (more if self.query_one(PageView).overflows else "") + self._keys

    def on_menu_selected(self, message: Menu.Selected) -> None:
        self.action_answer(self._choices[message.row])

    def action_answer(self, consent: Consent) -> None:
        """Under --isolate, yes means isolated."""
        if time.monotonic() < self._listens_from:
            return
        if consent in self._choices:
            self.dismiss(consent)
        elif consent == "contained":
            self.dismiss("isolated")

    def _listing(self, is_update: bool) -> Page:
        """What is new comes first. Nothing is cut short: what is agreed to must be there to read."""
        question, page = self._question, Page()
        groups: dict[str, list[Item]] = {}
        for item in sorted(question.items, key=lambda item: item not in question.unknown):
            groups.setdefault(item.group, []).append(item)
        for group, items in groups.items():
            page += [GAP, heading(group)] if page else [heading(group)]
            for item in items:
                mark = ("Δ ", "accent.bold") if is_update and item in question.unknown else ("· ", "faint")
                command = Text(visible(question.mask(item.text)), "person")
                page.append(Hang(words(mark), words(command, (f"  {item.remark}" if item.remark else "", "quiet"))))
        if question.model_hooks:
            page += [GAP, words((f"Not listed: {count(question.model_hooks, 'hook')} {_OF_A_MODEL}", "quiet"))]
        return page
