"""JSON in ASCII alone, so that no control character of a hook's reaches a terminal that it is printed to."""

import json
import re

import msgspec

_UNSAFE = re.compile(r"[^\0-~]+")


def ascii_json(value: object) -> str:
    try:
        data = msgspec.json.encode(value, enc_hook=str)
    except UnicodeEncodeError:  # a file name or a variable that is not UTF-8
        text = json.dumps(msgspec.to_builtins(value, enc_hook=str), ensure_ascii=False)
        data = msgspec.json.encode(json.loads(text.encode(errors="replace")))
    if data.isascii() and b"\x7f" not in data:
        return data.decode()
    return _UNSAFE.sub(lambda found: json.dumps(found[0])[1:-1], data.decode())
