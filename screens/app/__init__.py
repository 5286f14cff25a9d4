"""The app. `model` is the debugger without a screen, `pages` words it, and `widgets` and `views` show it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from simulator.analysis.comparison import Comparison
    from simulator.trace.trace import Trace


def show_comparison(results: Sequence[tuple[Trace, Trace, Comparison]], against: str) -> None:
    """Each result is the trace under the other policy, the trace under today's, and what differs."""
    from screens.app.application import launch  # textual takes 0.2 s to import
    from screens.app.views.comparison import ComparisonScreen

    launch(lambda _: ComparisonScreen(results, against), "hooksim compare without --app")
