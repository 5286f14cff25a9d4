import shlex

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simulator.permissions.bash.resolution import UNKNOWN, resolve


@pytest.mark.parametrize(
    ("text", "commands"),
    [
        ('F=a; D="$F/b" && cat "$D" $HOME/c', [["cat", "a/b", "/home/me/c"]]),
        ('echo "on $(git branch) as $USER"', [["git", "branch"], ["echo", f"on {UNKNOWN} as {UNKNOWN}"]]),
        ("git commit -m \"$(cat <<'EOF'\nFix it\nEOF\n)\"", [["git", "commit", "-m", "Fix it"]]),
        ("if [ -f a ]; then rm a; fi", [["[[", "-f", "a", "]"], ["rm", "a"]]),
    ],
)
def test_a_line_is_resolved_to_the_words_that_its_commands_get(text, commands):
    assert [command.words for command in resolve(text, "/home/me").commands] == commands


@pytest.mark.parametrize(
    ("text", "named"),
    [("cat $F", "$F"), ("F=a || cat $F", "$F"), ("rm {a,b}", "braces"), ("cat <<EOF\na\nEOF", "heredoc")],
)
def test_an_obstacle_is_named(text, named):
    line = resolve(text, "/home/me")
    assert named in line.obstacle
    assert not line.commands


@given(st.lists(st.text("ab-$;&|'\"()é😀*", min_size=1, max_size=5), max_size=4))
def test_quoted_words_are_resolved_to_themselves(words):
    assert [command.words for command in resolve(shlex.join(["run", *words]), "/").commands] == [["run", *words]]


PIECES = ["a", " ", "$(", ")", "(", "`", "'", '"', ">", "<<", "\n", "&&", "|", ";", "A=", "$A", "${", "}", "\\", "é"]
PIECES += ["for ", " in ", "do ", "done", "if ", "then ", "fi", "[[ ", " ]]", "[ ", " ]", "!", "export ", "$((", "#"]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_is_resolved_or_has_an_obstacle(text):
    line = resolve(text, "/")
    assert not (line.obstacle and line.commands)
