"""Tells a secret that is spelled out from what stands in for one: a reference, a path, a pattern or a placeholder."""

import re

_NO_LITERAL = r"""(?x)
    ^\$ | \$[{(] | ` | \{[\w.\[\]'"]*\} | ^\{ | \{\{ | %[s(] | ^%\w+%$ | ^<.*>$ | ^-  # filled in later, or an option
  | ^(~|\.\.?)/ | ^\.[a-z] | ^/[a-z][\w.-]*/ | \.(json|ya?ml|txt|pem|key|env|toml|py|sh|[jt]s|md|log)$
  | ^(process|os|self|this|settings|config|env|secrets|args)\. | ^(op|vault|file)://
  | ^(?P<same>.)(?P=same)*$ | (?i:^your[-_ ]|\.\.\.$) | …  # a placeholder
  | ^((\\+(033|e|x1[bB]|u001[bB])|\x1b)\[[\d;]*m)+$  # a colour
"""
_PATTERN = r"\[.+\]|\\[sdwbS.]|\.[*+]|\(\?|^\^|^\*\.|\w\|\w+\|"
# A variable starts a word, or is in capitals. Any other dollar sign is taken for a part of the secret.
_EXPANSION = r"[\s:/=_.,-]\$[\w@*]|(?<![$\\])\$[A-Z_]{2,}+(?![a-z])"
_ORDINARY = """(?xi)
    [a-z]+(ed|ing) | (in)?valid | un(known|set|available) | (de)?fault | optional | present | absent | available
  | success(ful)? | failure | string | number | boolean | object | (in)?active | example | changeme | placeholder
  | password | secret | token | bearer | include | same-origin | (not[-_ ])(set|found) | hidden | private | public
  | critical | medium | inherit
"""


def is_spelled_out(value: str, quote: str, is_password: bool) -> bool:
    is_expanded = not quote.endswith("'") and re.search(_EXPANSION, value)
    is_a_pattern = re.search(_PATTERN, value) and not (is_password and _mixes_letters_and_digits(value))
    return not (is_expanded or is_a_pattern or re.search(_NO_LITERAL, value) or re.fullmatch(_ORDINARY, value))


def looks_random(value: str) -> bool:
    return len(value) >= 8 and bool(re.search(r"\d", value) and re.search("[A-Za-z]", value))


def _mixes_letters_and_digits(value: str) -> bool:
    """As a password does, and a pattern does only in its brackets."""
    return bool(re.search(r"[A-Za-z]\d|\d[A-Za-z]", re.sub(r"\[[^\[\]]*\]|\\.", " ", value)))
