async def test_one_key_audits_the_call_at_the_cursor(open_app):
    async with open_app() as user:
        await user.press("A")
        await user.until("There is no call in this row")
        await user.press("d", "A")
        await user.until("Options reordered")
        assert "Audit of Bash(git push --force)" in user.sees()
        assert "Bash(git push -f)" in user.sees()
        assert "It runs with no prompt in bypassPermissions mode" in user.sees()
        await user.press("escape")
        assert user.entry.call_id
