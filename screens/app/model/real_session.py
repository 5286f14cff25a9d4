"""Which real session to open. It is apart from `record`, so that naming one costs the app's start nothing."""

from pathlib import Path

from msgspec import Struct

from simulator.analysis.costs import HookCost


class RealSession(Struct, frozen=True):
    transcript: Path | None  # None for the one that is running, or the next
    debug_log: Path | None = None
    follows: bool = False
    goal: HookCost | str | None = None  # a hook's worst run, or a path

    @property
    def message(self) -> str:
        """For as long as there is nothing of it to show."""
        if self.transcript:
            return f"Opening {self.transcript.name}…"
        return "Waiting for a session of this project.\nStart Claude Code, with --debug to see silent hooks too."
