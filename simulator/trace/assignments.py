"""Finds the values that a text gives to secret-looking names: in shell, Python, JS, JSON, YAML, headers and options.

A value that is found is masked wherever it stands, so references, paths, patterns and ordinary words must not be.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from simulator.common.secret_names import MENTIONS, looks_secret, names_a_credential, words_of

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
_NO_LITERAL = r"""(?x)
    ^\$ | \$[{(] | ` | \{[\w.\[\]'"]*\} | ^\{ | \{\{ | %[s(] | ^%\w+%$ | ^<.*>$ | ^-  # filled in later, or an option
  | \[.+\] | \\[sdwbS.] | \.[*+] | \(\? | ^\^ | ^\*\. | \w\|\w+\|  # a pattern
  | ^(~|\.\.?)/ | ^\.[a-z] | ^/[a-z][\w.-]*/ | \.(json|ya?ml|txt|pem|key|env|toml|py|sh|[jt]s|md|log)$
  | ^(process|os|self|this|settings|config|env|secrets|args)\. | ^(op|vault|file)://
  | ^(?P<same>.)(?P=same)*$ | (?i:^your[-_ ]|\.\.\.$) | …  # a placeholder
"""
_VARIABLE = r"[a-z]\w*\.[A-Za-z][\w.]*|[a-z]+\d*(_[a-z]+\d{0,3})+"
_ORDINARY = """(?xi)
    [a-z]+(ed|ing) | (in)?valid | un(known|set|available) | (de)?fault | optional | present | absent | available
  | success(ful)? | failure | string | number | boolean | object | (in)?active | example | changeme | placeholder
  | password | secret | token | bearer | include | same-origin | (not[-_ ])(set|found) | hidden | private | public
  | critical | medium | inherit
"""


# Programs whose option for a password does not say so in its name: a quick look for each, its names, and that option.
_PASSWORD_OPTIONS = {
    "mysql": (r"mysql\w*", "-p"),  # after a space comes no password
    "mariadb": (r"mariadb[\w-]*", "-p"),
    "7z": ("7z[arz]?", "-p"),
    "unrar": ("unrar", "-p"),
    "mongo": (r"mongo([a-z]+|(?=[^\n|;&]{0,300} --?u))", "(-p|--password) "),
    " login": ("(docker|podman|az) login", "(-p|--password) "),
    "mosquitto_": (r"mosquitto_\w+", "-P "),
    "sqlcmd": ("sqlcmd", "-P "),
    "zip": ("(un)?zip", "-P "),
    "redis-cli": ("redis-cli", "-a "),
}
_PROGRAM_START = r"(?:(?<![\w.-])|(?<=\\n))(?<!-p )"
_PROGRAM_END = r"""(?:\.exe)?["'}]*(?= )"""
_OF_SSHPASS = "sshpass (?:-v )?-p ?"
# The quotes may stand around both the user and the password, or around the password alone.
_OF_CURL = r"""\s(?:-u|--user)[ =](?:'[\w.@-]*:([^\s']{5,200})|\\*"?[\w.@-]*:\\*["']?([^\s"'$]{4,200}[^\s"'$\\]))"""
_NO_PASSWORD_OF_CURL = r"(?i)\$[{(A-Z_].*|<.*>|\{.*\}|your[-_].*|pass(wd|word)|secret|token|\d{1,5}"
_PASSWORD = r"""(?:(?P<quote>\\*["'])(?P<quoted>[^\n]{4,200}?)(?P=quote)|(?P<bare>[^\s"'`;&|<>()\\]{4,200}))"""


def assigned_secrets(text: str) -> Iterator[str]:
    lowered = text.lower()
    for word, (names, option) in _PASSWORD_OPTIONS.items():
        if word in lowered:
            start = rf"{_PROGRAM_START}(?i:{names}){_PROGRAM_END}[^\n|;&]{{0,300}}? {option}"
            yield from _passwords_after(start, text)
    yield from _passwords_after(_OF_SSHPASS, text) if "sshpass" in text else ()
    for found in re.finditer(_OF_CURL, text) if "curl" in text else ():
        if not re.fullmatch(_NO_PASSWORD_OF_CURL, password := found[1] or found[2]):
            yield password
    if not any(word in lowered for word in MENTIONS):
        return
    end = 0  # of the last value
    for found in _pattern().finditer(text):
        if found.start() >= end and _is_for_secrets(found["name"]) and (value := _literal(found)):
            end = max(found.end("quoted"), found.end("bare"))
            yield value


def _passwords_after(start: str, text: str) -> Iterator[str]:
    for found in re.finditer(start + _PASSWORD, text):
        value = found["quoted"] or found["bare"]
        is_a_port = re.fullmatch(r"[\d.]+(:\d+)+(/\w+)?", value)  # as in `docker run --name mysql -p3306:3306`
        if _is_spelled_out(value, found["quote"] or "") and not is_a_port:
            yield value


def _is_spelled_out(value: str, quote: str) -> bool:
    """Not a reference, a path, a pattern, a placeholder or an ordinary word."""
    is_expanded = "$" in value and not quote.endswith("'")
    return not (is_expanded or re.search(_NO_LITERAL, value) or re.fullmatch(_ORDINARY, value))


@cache
def _pattern() -> re.Pattern[str]:
    """Compiled late: most runs never need it."""
    return re.compile(_ASSIGNMENT, re.VERBOSE)


@lru_cache(maxsize=4096)
def _is_for_secrets(name: str) -> bool:
    """SECRET_FILE and token_pattern tell of a secret, and hold none."""
    about = r"FILES?|PATHS?|DIRS?|PATTERNS?|REGEX(ES)?|RE|NAMES?|ENV|VARS?|PREFIX|MESSAGE|MSG|ERROR|ID|USER|HOST|SOCK"
    return looks_secret(name) and not re.fullmatch(f"{about}|CMD|COMMAND|HELPER|METHOD|FIELD|AT", words_of(name)[-1])


def _literal(found: re.Match[str]) -> str | None:
    name, sign, quote = found["name"], found["sign"], found["quote"] or ""
    value = re.sub(r"(?i)^(Bearer|Basic|Token|Bot) ", "", found["quoted"] or found["bare"].rstrip(".:"))
    before = found.string[max(found.start() - 20, 0) : found.start()]
    is_option = found["dashes"] == "--"
    if (sign.isspace() and not is_option) or sign == "= ":  # the second empties a variable for one command
        return None
    if sign.startswith(",") and not (quote and (is_option or re.search(r"\(\\*[\"']$", before))):
        return None  # a list of words, and no call such as getenv(NAME, default)
    if sign.strip() in ("||", "??", ") or") and not quote:
        return None
    if not _is_spelled_out(value, quote):
        return None
    if re.fullmatch(r"[A-Z\d]+(_[A-Z\d]+)+", value) and looks_secret(value):  # the name of another variable
        return None
    if words_of(value) == words_of(name):
        return None
    is_password = "pass" in name.lower() and names_a_credential(name)
    if re.search(r"\s", value):
        return value if is_password and ("=" in sign or is_option) and not looks_secret(value) else None
    if "://" in value:  # the password in an address has a shape of its own
        return value if "webhook" in name.lower() else None
    if value.replace(".", "").isdigit():
        return value if is_password and "." not in value else None
    if _looks_random(value) and (quote or sign not in (" = ", ": ") or not re.fullmatch(_VARIABLE, value)):
        return value
    if value.isalpha() and len(value) < 8 and not is_password:  # such as api_key="ollama"
        return None
    return value if names_a_credential(name) and (quote or _stands_as_a_value(found, before)) else None


def _looks_random(value: str) -> bool:
    return len(value) >= 8 and bool(re.search(r"\d", value) and re.search("[A-Za-z]", value))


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
