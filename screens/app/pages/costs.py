"""What hooks cost: the table, and all the figures of one of its rows."""

from collections.abc import Sequence

from rich.console import Console, ConsoleOptions, Group
from rich.text import Text

from screens.story.blocks import Block, Lines, Page, facts, line, lines_of, words
from screens.story.costs import Cells, CostTable, days_of, sparkline, time_text
from simulator.analysis.costs import HookCost
from simulator.common.wording import count


class CostsBlock(Block):
    """The table, with as many of its columns as there is room for."""

    costs: Sequence[HookCost]

    def lines(self, console: Console, options: ConsoleOptions) -> Lines:
        table = CostTable(self.costs, options.max_width, has_charts=True)
        return lines_of(Group(*map(drawn, table.lines())), console, options)


def drawn(cells: Cells) -> Text:
    return line(*((text, "plain" if tone == "tool" else tone) for text, tone in cells))


def cost_page(cost: HookCost, among: Sequence[HookCost]) -> Page:
    numbers = {"refusal": cost.refusals, "failure": cost.failures, "timeout": cost.timeouts}
    runs = [f"{'at least ' if cost.is_lower_bound else ''}{cost.runs:,}"]
    runs += [count(number, noun) for noun, number in numbers.items() if number]
    times = {"median": cost.percentile(0.5), "95th percentile": cost.percentile(0.95), "waited": cost.waited_ms}
    context = f"{count(cost.context_characters, 'character')}, or about {count(cost.context_tokens, 'token')}"
    days = days_of(among)
    figures = (
        ("Runs", " · ".join(runs)),
        ("Time", " · ".join(f"{name} {time_text(ms)}" for name, ms in times.items()) if cost.times else "not recorded"),
        ("By day", f"{days[0]} {sparkline(cost, days)} {days[-1]}" if len(days) > 1 else ""),
        ("Context", context if cost.context_characters else ""),
    )
    command = cost.command or "Runs whose hook the record does not name"
    return [words((cost.event, "accent.bold"), "  ", (command, "plain.bold")), *facts(figures)]
