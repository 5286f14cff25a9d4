"""`hooksim compare --sessions` as Markdown, for a pull request."""

from screens.exports.quoting import code, words
from screens.story.backtest import MAX_RULES, causes_of, caveats_of, mark_of_change, occasions_of, title_of, totals_of
from simulator.common.wording import count
from simulator.compare.backtest import Backtest

MAX_CAUSES = 40  # a comment on GitHub has a limit


def backtest_as_markdown(backtest: Backtest, before: str) -> str:
    rows = (f"| {title} | {was} | {now} |" for title, was, now in totals_of(backtest))
    table = "\n".join([f"| | {words(before)} | now |", "| --- | ---: | ---: |", *rows]).replace("(~", "(≈")
    parts, causes = [f"## {title_of(backtest)}", table], causes_of(backtest)
    for cause, changes in causes[:MAX_CAUSES]:
        items = (
            f"- {mark_of_change(kind)[0]} **{kind}**, {words(occasions_of(its))}: {', '.join(map(code, its.examples))}"
            for kind, its in changes.items()
        )
        parts += [f"### {code(cause)}", "\n".join(items)]
    if more := causes[MAX_CAUSES:]:
        parts.append(f"There is no room here for {count(len(more), 'more cause')}. `--format text` prints all.")
    if not causes:
        parts.append("No call or hook would have fared differently.")
    if rules := backtest.allow_rules[:MAX_RULES]:
        listed = "\n".join(f"- {code(rule)}: {count(prompts.times, 'prompt')}" for rule, prompts in rules)
        parts += ["### The commonest prompts that one allow rule would remove", listed]
    return "\n\n".join([*parts, *map(words, caveats_of(backtest))]) + "\n"
