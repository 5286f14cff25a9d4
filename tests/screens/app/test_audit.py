async def test_one_key_audits_the_call_at_the_cursor(open_app):
    async with open_app() as user:
        await user.press("A")
        await user.until("There is no call in this row")
        await user.press("d", "A")
        await user.until("Options reordered")
        assert "Audit of Bash(git push --force)" in user.sees()
        assert "Bash(git push -f)" in user.sees()
        assert "This one runs with no prompt in bypassPermissions mode" in user.sees()
        await user.press("escape")
        assert user.entry.call_id


async def test_a_guard_that_has_a_helper_is_audited_too(project, open_app):
    guard = '#!/bin/sh\n. "$CLAUDE_PROJECT_DIR"/hooks/refuse.sh\ncase $(cat) in *--force*) refuse ;; esac\n'
    project.write({"hooks/guard.sh": guard, "hooks/refuse.sh": "refuse() { echo No >&2; exit 2; }\n"})
    async with open_app() as user:
        await user.press("d", "A")
        await user.until("Options reordered")
        assert "Bash(git push -f)" in user.sees()
