"""How Claude Code judges a call of its PowerShell tool. `tests/conformance/verdicts/powershell.tsv` has the record."""
