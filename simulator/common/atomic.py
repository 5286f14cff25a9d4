"""Writes a file for the user whole, or not at all."""

import os
from pathlib import Path

from simulator.common.errors import InputError


def write_atomically(file: Path, content: str | bytes) -> None:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    try:
        target = Path(os.path.realpath(file))
        draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}")
        if file.exists() and not file.is_file():  # such as /dev/stdout, which must not be replaced
            file.write_bytes(data)
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(data)
            if target.exists():
                draft.chmod(target.stat().st_mode & 0o777)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, ValueError) as error:  # the second for a NUL in a name typed in the app
        raise InputError(f"cannot be written: {getattr(error, 'strerror', error)}", file) from None
