"""The two forms of sed that Claude Code knows: printing lines by number, and one plain substitution."""

import re

_PRINTS = r"(\d+(,\d+)?)?p(\s*;\s*(\d+(,\d+)?)?p)*"
_SUBSTITUTES = r"s(/([^/\\]|\\.)*){2}/[gpimIM]*[1-9]?[gpimIM]*"
# What might hide a command that writes or runs something.
_SUSPECT = (
    r"[^\x01-\x7f]|[{};\n]|(?<!s)#|\\[/|#%@]|/[^/]*\s+[wWeE]"
    r"|[/\d$]!|[\d$]~\d|^,|,\s*[+-]"  # negated addresses, steps and ranges
    r"|^\d*[wWe]|^s.+[wWeE]$"  # w and e, as commands and as flags
    r"|^(?=.*y.).*[wWeE]"  # any y may be the command that translates
)


def is_known(arguments: list[str], may_edit: bool = False) -> bool:
    """Whether it has one of those (only-line-number-sed-counts-as-reading, only-a-plain-sed-passes-as-an-edit)."""
    options = [word for word in arguments if word.startswith("-")]
    script, *files = [word for word in arguments if not word.startswith("-")] or [""]

    def options_are(pattern: str) -> bool:
        return all(re.fullmatch(f"{pattern}|--regexp-extended|--posix", option) for option in options)

    if re.fullmatch(_PRINTS, script.strip()):
        is_quiet = any(re.fullmatch(r"-\w*n\w*|--quiet|--silent", option) for option in options)
        return is_quiet and options_are("-[nErz]+|--quiet|--silent|--zero-terminated")
    if not re.fullmatch(_SUBSTITUTES, script.strip()) or re.search(_SUSPECT, script):
        return False
    # On BSD, the word after -i is a suffix, so the first file could be the script (sed-suspects-the-first-file-too).
    follows_i = re.fullmatch("-[Er]*i", arguments[max(arguments.index(script) - 1, 0)])
    if follows_i and files and re.search(_SUSPECT, files[0]):
        return False
    return options_are("-[Eri]+|--in-place") if may_edit else options_are("-[Er]+") and not files
