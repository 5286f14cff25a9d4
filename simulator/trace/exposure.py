"""The parts of a trace that the scenario did not write, and in which a secret may therefore stand."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from simulator.trace import entries as e
from simulator.trace.hooks import Hook, HookRun

_WORD = re.compile(r"\w{4,}")
_READERS = ("Read", "Edit", "Grep")  # their results show the project's files


class Exposure:
    """Reads a trace as it grows. It also tells whether the search for .env files, which costs, can be spared."""

    def __init__(self, entries: Sequence[e.Entry]) -> None:
        self.may_show_a_file = False
        self.includes_the_script = False
        self._entries, self._read = entries, 0
        self._hooks: list[Hook] = []  # not read yet
        self._seen: set[str] = set()
        self._words_of_hooks: set[str] = set()

    def add_hooks(self, hooks: Iterable[Hook]) -> None:
        self._hooks += hooks

    def new_texts(self) -> Iterator[str]:
        """Hooks' commands, scripts and output, each once."""
        yield from self._new_code()
        start, self._read = self._read, len(self._entries)
        for entry in self._entries[start:]:
            if self.includes_the_script and isinstance(entry, e.Prompt | e.Reply | e.Context | e.Notice | e.CallEnded):
                yield entry.text
            elif self.includes_the_script and isinstance(entry, e.CallBegan):
                yield from texts_in(entry.input)
            if isinstance(entry, e.Configured | e.Discovered):
                self.add_hooks(entry.hooks if isinstance(entry, e.Configured) else [entry.hook])
                yield from self._new_code()
            elif isinstance(entry, e.Fired):
                for text in self._unseen(text for run in entry.runs for text in _output_of(run)):
                    self.may_show_a_file = self.may_show_a_file or self._says_more(text, entry)
                    yield text
            elif isinstance(entry, e.CallEnded) and entry.tool in _READERS and not self.may_show_a_file:
                self.may_show_a_file = entry.tool == "Grep" or _has_a_token(entry.text)
            elif isinstance(entry, e.Checked):  # it quotes the files that it looks at
                self.may_show_a_file |= "env" in entry.expected

    def _new_code(self) -> Iterator[str]:
        hooks, self._hooks = self._hooks, []
        for hook in hooks:
            for text in self._unseen([hook.text, " ".join(texts_in(hook.spec)), *(s.text for s in hook.scripts)]):
                self._words_of_hooks.update(_WORD.findall(text))
                self.may_show_a_file = self.may_show_a_file or _has_a_token(text)
                yield text

    def _unseen(self, texts: Iterable[str]) -> Iterator[str]:
        for text in texts:
            if text and text not in self._seen:
                self._seen.add(text)
                yield text

    def _says_more(self, output: str, event: e.Fired) -> bool:
        """Whether it has a word that is neither in a hook's own text nor in the payload."""
        words = set(_WORD.findall(output)) - self._words_of_hooks
        return bool(words and words.difference(_WORD.findall(str(event.payload))))


def _output_of(run: HookRun) -> list[str]:
    return [run.stdout, run.stderr, *(text for change in run.file_changes for text in (change.before, change.after))]


def _has_a_token(text: str) -> bool:
    """A long run of letters and digits, which may be a copy of a secret."""
    return any(not (word.isalpha() or word.isdigit()) for word in re.findall(r"[A-Za-z0-9]{8,}", text))


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
