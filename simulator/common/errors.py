"""The one error that means "the input is at fault": the command line prints it and exits 2."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class InputError(Exception):
    def __init__(self, cause: str, file: Path | str | None = None, line: int | None = None) -> None:
        super().__init__(cause, file, line)
        self.cause, self.file, self.line = cause, file, line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return f"{place}: {self.cause}" if place else self.cause


@contextmanager
def reading_input(file: Path) -> Iterator[None]:
    """A file that cannot be read is the input's fault."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", file) from None
