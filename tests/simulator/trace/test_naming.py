"""The names of hooks that have no script."""

import pytest

from simulator.trace.naming import name_from_text

READS = "file=$(jq -r '.tool_input.file_path')"


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (f'{READS} && [ -f "$file" ] && npx prettier --write "$file"', '…npx prettier --write "$file"'),
        (f'bash -c {READS}; [[ "$file" == *.rb ]] && rubocop "$file"', '…rubocop "$file"'),
        ('if [ "$FILE_PATH" = a.sql ]; then bash scripts/check-rls.sh "$FILE_PATH" || true; fi', "check-rls.sh"),
        ("command -v afplay >/dev/null || exit 0; afplay Ping.aiff", "…afplay Ping.aiff"),
        ('hook_input=$(cat); if true; then exit 0; fi; printf %s "$hook_input" | { cargo test\n}', "…cargo test"),
        ('out=$(npx tsc --noEmit); echo "$out" | head -20', '…npx tsc --noEmit); echo "$out" | head…'),
        (f'{READS}; [ -z "$file" ] || case $file in *.py) uvx ruff format ;; esac', "…uvx ruff format ;; esac"),
    ],
)
def test_a_long_command_is_named_by_what_it_is_for(command, name):
    assert name_from_text(command) == name
