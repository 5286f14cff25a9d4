"""Finds the values that a text gives to secret-looking names: in shell, Python, JS, JSON, YAML, headers and options.

A value that is found is masked wherever it stands, so references, paths, patterns and ordinary words must not be.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from simulator.common.secret_names import MENTIONS, looks_secret, names_a_credential, words_of
from simulator.trace.literals import is_spelled_out, looks_random
from simulator.trace.passwords import placed_passwords

_QUOTE = r"""\\*["']"""  # it may stand inside JSON, or inside another string
_ASSIGNMENT = rf"""
    (?:(?<![\w-])|(?<=\\n)) (?P<dashes>-{{0,2}}) (?P<name>[A-Za-z_][\w-]{{1,80}}+) (?:{_QUOTE}\]?)?
    (?=
        (?P<sign> (?::[ ]\w+)?[ \t]*:?=>?(?![=~])[ \t]* | :- | [ \t]*:[ \t]* | [ ]*(?:\|\||\?\?)[ ]* | \)[ ]or[ ]
                | ,[ ]* | [ ]+ )
        (?: [bf$]? (?P<quote>\\*["'`]) (?P<quoted>(?:(?!(?P=quote))(?:\\.|[^\n])){{4,1000}}+) (?P=quote)
          | (?P<scheme>(?i:Bearer|Basic|Token|Bot)[ ])? (?P<bare>[^\s"'`;,&|<>(){{}}\[\]\\]{{4,1000}}+) (?![(\[{{<]) )
    )
"""
_VARIABLE = r"[a-z]\w*\.[A-Za-z][\w.]*|[a-z]+\d*(_[a-z]+\d{0,3})+"
_PLACE_ON_DISK = r"[/~.]|[A-Za-z]:|[a-z_-]+/[\w./-]+$"
_NAME_OF_A_TEST = r"(^|[/_.])(test|spec)s?[/_.]|[/_.](test|spec)s?$"


def assigned_secrets(text: str) -> Iterator[str]:
    """Each once, and with them the passwords that stand under no name."""
    return iter(dict.fromkeys((*placed_passwords(text), *_named_secrets(text))))


def in_full(name: str) -> str:
    """DB_PW as DB_PASSWORD."""
    return f"{name[:-2]}PASSWORD" if name[-2:].upper() == "PW" and words_of(name)[-1] == "PW" else name


def _named_secrets(text: str) -> Iterator[str]:
    lowered = text.lower()
    if not any(word in lowered for word in (*MENTIONS, "pw")):
        return
    end = 0  # of the last value
    for found in _pattern().finditer(text):
        if found.start() >= end and _is_for_secrets(name := _name_in(found)) and (value := _literal(name, found)):
            end = max(found.end("quoted"), found.end("bare"))
            yield value


def _name_in(found: re.Match[str]) -> str:
    """Pwd is a password in a connection string, and a folder in a shell."""
    name, value = found["name"], found["quoted"] or found["bare"]
    if name.lower() == "pwd" and "," not in found["sign"]:
        return name if re.match(_PLACE_ON_DISK, value) else "password"
    return name if re.fullmatch("[a-z]+", value) else in_full(name)  # PW is also short for Playwright


@cache
def _pattern() -> re.Pattern[str]:
    """Compiled late: most runs never need it."""
    return re.compile(_ASSIGNMENT, re.VERBOSE)


@lru_cache(maxsize=4096)
def _is_for_secrets(name: str) -> bool:
    """SECRET_FILE and token_pattern tell of a secret, and hold none."""
    about = r"FILES?|PATHS?|DIRS?|PATTERNS?|REGEX(ES)?|RE|NAMES?|ENV|VARS?|PREFIX|MESSAGE|MSG|ERROR|ID|USER|HOST|SOCK"
    return looks_secret(name) and not re.fullmatch(f"{about}|CMD|COMMAND|HELPER|METHOD|FIELD|AT", words_of(name)[-1])


def _literal(name: str, found: re.Match[str]) -> str | None:
    sign, quote = found["sign"], found["quote"] or ""
    value = re.sub(r"(?i)^(Bearer|Basic|Token|Bot) ", "", found["quoted"] or found["bare"].rstrip(".:"))
    before = found.string[max(found.start() - 20, 0) : found.start()]
    is_option = found["dashes"] == "--" or _is_being_set(found)
    is_password = "pass" in name.lower() and names_a_credential(name)
    if (sign.isspace() and not is_option) or sign == "= ":  # the second empties a variable for one command
        return None
    if sign.startswith(",") and not (quote and (is_option or re.search(r"\(\\*[\"']$", before))):
        return None  # a list of words, and no call such as getenv(NAME, default)
    if sign.strip() in ("||", "??", ") or") and not quote:
        return None
    if not is_spelled_out(value, quote, is_password) or _names_something_else(name, sign, value, before):
        return None
    if re.fullmatch(r"[A-Z\d]+(_[A-Z\d]+)+", value) and looks_secret(value):  # the name of another variable
        return None
    if words_of(value) == words_of(name):
        return None
    if re.search(r"\s", value):
        return value if is_password and ("=" in sign or is_option) and not looks_secret(value) else None
    if "://" in value:  # the password in an address has a shape of its own
        return value if "webhook" in name.lower() else None
    if value.replace(".", "").isdigit():
        return value if is_password and "." not in value else None
    if looks_random(value) and (quote or sign not in (" = ", ": ") or not re.fullmatch(_VARIABLE, value)):
        return value
    if value.isalpha() and len(value) < 8 and not is_password:  # such as api_key="ollama"
        return None
    return value if names_a_credential(name) and (quote or _stands_as_a_value(found, before)) else None


def _is_being_set(found: re.Match[str]) -> bool:
    """As in `aws configure set NAME VALUE`."""
    return bool(re.search(r"config(ure)? set \S*$", found.string[max(found.start() - 80, 0) : found.start()]))


def _names_something_else(name: str, sign: str, value: str, before: str) -> bool:
    """A test that passed, or an issue in a tracker."""
    if name == "PASS" and sign == ": ":
        return before.endswith("--- ") or bool(re.search(_NAME_OF_A_TEST, value))
    is_a_vague_key = words_of(name)[-1] == "KEY" and not names_a_credential(name)
    return is_a_vague_key and bool(re.fullmatch(r"[A-Z]{2,10}-\d{1,6}", value))


def _stands_as_a_value(found: re.Match[str], before: str) -> bool:
    """For a word with no quotes, which in a program is a variable, and in a sentence is only the next word."""
    after = found.string[found.end("bare") : found.end("bare") + 1]
    if found["sign"] in ("=", ":-", ":="):
        return found["name"].isupper() or bool(found["dashes"]) or after not in (",", ")")
    if found["sign"].strip() != ":":
        return False
    if "-" in found["name"] or found["scheme"]:  # a header
        return after != " "
    starts_its_line = not before.rpartition("\n")[2].strip(" \t-")
    return starts_its_line and after in ("", "\n", "\r")  # YAML
