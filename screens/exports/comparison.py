"""`hooksim compare` as Markdown, for a pull request."""

from screens.exports.quoting import block, code, words
from screens.story.differences import CompareReport, excerpt, headline, mark_of, opened, time_taken, told_once
from screens.text import some_of, visible
from simulator.analysis.comparison import Difference
from simulator.common.wording import count, one_line

MAX_CHARACTERS = 60_000  # a comment on GitHub may have 65,536
MAX_LISTED = 60
_SIGNS = {"added": "+", "removed": "-", "changed": "!"}  # as a diff is coloured


def comparison_as_markdown(report: CompareReport) -> str:
    comparisons, against, policy_files, listed, openings = report
    other = "no policy" if policy_files is None else code(against)
    parts = [
        f"## Hook policy, compared with {other}",
        f"**{headline(report)}** {time_taken(comparisons)}",
    ]
    if policy_files:
        parts.append(f"Policy files that differ: {', '.join(map(code, some_of(policy_files)))}")
    if listed:
        lines = [f"{_SIGNS[one.way]} {one.what}: {one_line(one.text, 400)}" for one in listed]
        parts += ["### Rules and hooks", block("\n".join(some_of(lines, MAX_LISTED)), "diff")]
    if openings:
        items = [f"{mark} {code(call)}: {words(about)}" for mark, call, about in opened(openings)]
        parts += ["### Holes that the change opens", "\n".join(f"- {item}" for item in some_of(items, MAX_LISTED))]
    size, left_out = sum(map(len, parts)), 0
    for name, differences in told_once(comparisons):
        for index, told in enumerate(differences):
            heading = "" if index else f"### {words(one_line(name, 200))}\n\n"
            text = f"{heading}{_difference(told.difference)}\n\n{told.elsewhere}".rstrip()
            if (size := size + len(text) + 2) > MAX_CHARACTERS:
                left_out += 1
            else:
                parts.append(text)
    if left_out:
        parts.append(f"There is no room here for {count(left_out, 'more difference')}. `hooksim compare` prints all.")
    return "\n\n".join(parts) + "\n"


def _difference(difference: Difference) -> str:
    sides = (("-", difference.before), ("+", difference.after))
    lines = "\n".join(f"{sign} {line}" for sign, text in sides for line in excerpt(visible(text)))
    title = f"{mark_of(difference)[0]} {difference.label.capitalize()}"
    return f"**{title}:** {code(difference.subject)}\n\n{block(lines, 'diff')}"
