"""Finds the passwords that only their place tells of: in a program's arguments, in SQL, or in a call that logs in."""

import re
from collections.abc import Iterator

from simulator.trace.literals import is_spelled_out, looks_random

_QUOTED = r"""(?P<quote>\\*+["'])(?P<quoted>[^\n]{4,200}?)(?P=quote)"""
_PASSWORD = rf"""(?:{_QUOTED}|(?P<bare>[^\s"'`;&|<>()\\]{{4,200}}))"""
_IN_ITS_COMMAND = r"[^\n|;&]{0,300}?"
_ARGUMENT = r"[^\s|;&]{1,200}+ "


def _after(program: str, option: str) -> str:
    start, end = r"(?:(?<![\w.-])|(?<=\\n))(?<!-p )", r"""(?:\.exe)?["'}]*(?= )"""
    return rf"{start}(?i:{program}){end}{_IN_ITS_COMMAND} {option}"


_MONGO = r"mongo(sh|cli|dump|restore|export|import|stat|top|files|[a-z]*+(?=[^\n|;&]{0,300} --?u))"
_HTPASSWD = r"htpasswd(?=(?: -\w+| \d+){0,5} -[a-zA-Z]{0,8}b)"
_TO_STDOUT = r"(?: -\w+| \d+){0,5} -[a-zA-Z]{0,8}n"  # then htpasswd takes no file
_OPTIONS = r"(?: -\w+| \d+){1,6}+ "
_ECHOED = rf"""\b(?:echo|printf) (?:-n |["']?%s(?:\\n)?["']? )?{_PASSWORD} ?\| ?"""
# Each is tried only on text that holds its key, which is far quicker than the pattern.
_PLACES = {
    "mysql": _after(r"mysql\w*", "-p") + _PASSWORD,  # after a space comes no password
    "mariadb": _after(r"mariadb[\w-]{0,30}", "-p") + _PASSWORD,
    "7z": _after("7z[arz]?", "-p") + _PASSWORD,
    "unrar": _after("unrar", "-p") + _PASSWORD,
    "mongo": _after(_MONGO, "(-p|--password) ") + _PASSWORD,
    " login": _after("(docker|podman|az|registry) login", "(-p|--password) ") + _PASSWORD,
    "mosquitto_": _after(r"mosquitto_\w+", "-P ") + _PASSWORD,
    "sqlcmd": _after("sqlcmd", "-P ") + _PASSWORD,
    "zip": _after("(un)?zip", "-P ") + _PASSWORD,
    "redis-cli": _after("redis-cli", "-a ") + _PASSWORD,
    "ldap": _after("ldap(search|add|modify|delete|passwd|whoami|compare|modrdn)", "-w ") + _PASSWORD,
    "sshpass": "sshpass (?:-v )?-p ?" + _PASSWORD,
    "htpasswd": rf"{_HTPASSWD}(?:(?={_TO_STDOUT}){_OPTIONS}|(?!{_TO_STDOUT}){_OPTIONS}{_ARGUMENT}){_ARGUMENT}"
    + _PASSWORD,
    "--password-stdin": f"{_ECHOED}{_IN_ITS_COMMAND} --password-stdin",
    "sudo -s": f"{_ECHOED}sudo -S",
    "password": r"(?i:\b(?:alter|create) (?:user|role|login) [^;]{0,200}?\spassword(?: ?= ?| ))" + _QUOTED,
    "identified ": r"(?i:\b(?:alter|create|grant) [^;]{0,200}?\sidentified (?:with \w+ )?by )" + _QUOTED,
}
_AFTER_A_USER = r"\(\s*+(?:[^,()\n]|\([^()\n]{0,80}\)){1,100}+,\s*+" + _QUOTED
_CALLS = {"auth": rf"(?:\bauth ?= ?|(?:Basic|Digest)Auth){_AFTER_A_USER}", "login(": rf"\blogin{_AFTER_A_USER}"}
_ITEM_OF_A_LIST = r"""[\[(,]\s*+\[?\s*+(\\*+["'])(-[a-zA-Z](?=[^"'\\]))?([^\n"']{0,200}?)\1(?=\s*+[,\]])"""

# In a text with curl, since its options may be kept in a variable. But a container's -u gives a user and a group.
_OF_A_CONTAINER = (
    r"\b(?:docker|podman)(?:[ -]compose\b(?: -\S{1,40} \S{1,100}){0,4})? (?:exec|run|create)\b"
    r"(?:\\\n|(?!(?i:curl)|\\n)[^\n|;&])*+"
)
# The quotes may stand around both the user and the password, or around the password alone.
_NEAR_CURL = r"""\s(?:-u|--user)[ =](?:'[\w.@-]*:([^\s']{5,200})|\\*"?[\w.@-]*:\\*["']?([^\s"'$]{4,200}[^\s"'$\\]))"""
_OF_CURL = _after("curl", r"(?:-[fsSLkiIvgG]{0,8}[uU] ?|--(?:proxy-)?user[ =])") + (
    r"""(?P<user>(?:\$\{[^}\n]{0,80}\}|[\w.@+$"'\\-]){0,200}+):"""
    r"""(?:\\*+["'](?=[^\s,\]]))?(?P<password>(?:[^\s"'\\]|\\\$){0,200})"""
)
_NO_PASSWORD_OF_CURL = r"(?i)\$[{(A-Z_].*|<.*>|\{.*\}|your[-_].*|pass(wd|word)|secret|token|\d{1,5}"


def placed_passwords(text: str) -> Iterator[str]:
    lowered = text.lower()
    for key, call in _CALLS.items():
        found = _found_by(call, text) if key in lowered else ()
        yield from (value for value in found if not re.fullmatch(r"[\w.+-]+@[\w-]+(\.[a-z]{2,})+", value))  # a user
    if not any(key.strip() in lowered for key in (*_PLACES, "curl")):
        return
    # As it is written too, since a password may hold what the plain form changes.
    for form in dict.fromkeys((text, _as_plain_commands(text))):
        lowered = form.lower()
        for key, place in _PLACES.items():
            yield from _found_by(place, form) if key in lowered else ()
        yield from _given_to_curl(form) if "curl" in lowered else ()


def _as_plain_commands(text: str) -> str:
    """Each on one line with single spaces, though it was continued or was a list of arguments."""

    def as_a_word(item: re.Match[str]) -> str:
        option, rest = item[2] or "", item[3]
        return f" {option}'{rest}' " if re.search(r"[\s;&|<>()]", rest) else f" {option}{rest} "

    return re.sub(r"(?:[ \t]|\\\r?\n)+", " ", re.sub(_ITEM_OF_A_LIST, as_a_word, text))


def _found_by(place: str, text: str) -> Iterator[str]:
    for found in re.finditer(place, text):
        value = found["quoted"] or found["bare"]
        is_a_port = re.fullmatch(r"[\d.]+(:\d+)+(/\w+)?", value)  # as in `docker run --name mysql -p3306:3306`
        if is_spelled_out(value, found["quote"] or "", is_password=True) and not is_a_port:
            yield value


def _given_to_curl(text: str) -> Iterator[str]:
    passwords = [found[1] or found[2] for found in re.finditer(f"{_OF_A_CONTAINER}|{_NEAR_CURL}", text)]
    for command in re.findall(_OF_A_CONTAINER, text):  # a -u after its image is for the program inside
        passwords += filter(looks_random, (found[1] or found[2] for found in re.finditer(_NEAR_CURL, command)))
    for found in re.finditer(_OF_CURL, text):
        user, password = found["user"].strip("\\\"'"), found["password"]
        if not re.search("[\"']", found[0]):
            password = re.split(r"[;&|<>()`]", password)[0]
        if not password and looks_random(user) and "@" not in user:  # a key, given as the user
            password = user
        passwords += [password] if len(password) > 4 and is_spelled_out(password, "", is_password=True) else []
    return (password for password in passwords if password and not re.fullmatch(_NO_PASSWORD_OF_CURL, password))
