"""What Read, Write, Edit and NotebookEdit make of a file's text. Nothing here touches the disk."""

import json
import re
from pathlib import Path

from simulator.common import javascript
from simulator.common.javascript import Json

BOM = "\ufeff"
MAX_READ = 256 * 1024  # bytes, unless the call has a `limit`
_BINARY = """7z a avi bin bmp bz2 class dat db dll doc docx dylib eot exe flac gz ico jar lockb mkv mov mp3 mp4
    o ogg otf ppt pptx psd pyc rar so sqlite sqlite3 tar tgz tiff ttf wasm wav webm woff woff2 xls xlsx xz zip"""
_DEVICE = re.compile(r"/dev/(zero|u?random|full|std\w+|tty|console|fd/[012])")
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_CONTEXT_LINES = 3


class Impossible(Exception):
    """The call cannot be carried out on this text."""


def why_unreadable(path: Path, given: Json) -> str | None:
    """Read refuses these before any hook (what-read-refuses)."""
    if not re.fullmatch(r"([1-9]\d*(-\d*)?)?", given.get("pages", "").strip()):
        return "`pages` must be one page, such as 3, or one range, such as 1-5."
    if path.suffix[1:].lower() in _BINARY.split():
        return f"Read cannot show a binary {path.suffix} file."
    return f"{path} is a device, which Read does not open." if _DEVICE.fullmatch(str(path)) else None


def read(text: str, given: Json, name: str) -> Json:
    """A final newline counts as one more line (read-payloads)."""
    is_text = Path(name).suffix.lower() not in (".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf")
    if is_text and "limit" not in given and len(text.encode(errors="replace")) > MAX_READ:
        raise Impossible(f"The file is larger than {MAX_READ // 1024}KB, so it must be read in parts, with `limit`.")
    lines = text.removeprefix(BOM).replace("\r\n", "\n").split("\n")
    start = max(int(given.get("offset", 1)), 1)
    part = lines[start - 1 : start - 1 + int(given.get("limit", len(lines)))]
    about: Json = {"numLines": len(part), "startLine": start, "totalLines": len(lines)}
    about |= {"notText": "nul"} if "\0" in text else {}
    return {"type": "text", "file": {"filePath": name, "content": "\n".join(part), **about}}


def read_notebook(text: str, name: str) -> Json:
    notebook, ids, language = _notebook(text)
    cells = [
        {"cellType": cell.get("cell_type"), "source": _source(cell), "cell_id": cell_id}
        | ({"language": language} if cell.get("cell_type") == "code" else {})
        for cell, cell_id in zip(notebook["cells"], ids, strict=True)
    ]
    return {"type": "notebook", "file": {"filePath": name, "cells": cells}}


def _notebook(text: str) -> tuple[Json, list[str], str]:
    """With the ids of its cells, and its language."""
    try:
        notebook = javascript.parse(text.removeprefix(BOM))
        ids = [cell.get("id", f"cell-{index}") for index, cell in enumerate(notebook["cells"])]
        return notebook, ids, notebook.get("metadata", {}).get("language_info", {}).get("name", "python")
    except (ValueError, TypeError, KeyError, AttributeError):
        raise Impossible("This is not a notebook.") from None


def _source(cell: Json) -> str:
    source = cell.get("source", "")
    return "".join(map(str, source)) if isinstance(source, list) else str(source)


def without_trailing_spaces(name: str, text: str) -> str:
    """Markdown keeps them (trailing-spaces-are-cut-except-in-markdown)."""
    if name.lower().endswith((".md", ".mdx")):
        return text
    return "".join(part if index % 2 else part.rstrip() for index, part in enumerate(re.split(r"(\r\n|\n|\r)", text)))


def write(old: str | None, given: Json, name: str) -> tuple[str, Json]:
    new, old = given["content"], old.replace("\r\n", "\n") if old else None
    new = BOM + new.removeprefix(BOM) if old and old.startswith(BOM) else new
    return new, {
        "type": "create" if old is None else "update",
        "filePath": name,
        "content": new,
        "structuredPatch": structured_patch(old, new) if old else [],
        "originalFile": old,
        "userModified": False,
    }


def edit(on_disk: str | None, given: Json, name: str) -> tuple[str, Json]:
    """Gives back the new text and the response (edit-payloads, impossible-edits-skip-tool-hooks)."""
    old, wanted, replacement = (on_disk or "").replace("\r\n", "\n"), given["old_string"], given["new_string"]
    if wanted == replacement:
        raise Impossible("There is nothing to change: old_string and new_string are the same.")
    if on_disk is None and wanted:
        raise Impossible("File does not exist.")
    if not wanted and old.strip():
        raise Impossible("An empty old_string creates a file, but this one exists.")
    if wanted not in old:  # edits-see-through-curly-quotes
        if (at := old.translate(_STRAIGHT).find(wanted.translate(_STRAIGHT))) < 0:
            raise Impossible(f"String to replace not found in file.\nString: {wanted}")
        wanted = old[at : at + len(wanted)]
        replacement = _quoted_like(wanted, replacement)
    if wanted and old.count(wanted) > 1 and not given.get("replace_all"):
        raise Impossible(f"old_string is there {old.count(wanted)} times, but replace_all is false.\nString: {wanted}")
    takes_its_line = not replacement and not wanted.endswith("\n") and wanted + "\n" in old
    new = old.replace(wanted + "\n" if takes_its_line else wanted, replacement) if wanted else replacement
    return new.replace("\n", "\r\n") if "\r\n" in (on_disk or "") else new, {
        "filePath": name,
        "oldString": wanted,
        "newString": given["new_string"],
        "originalFile": old,
        "structuredPatch": structured_patch(old, new),
        "userModified": False,
        "replaceAll": given.get("replace_all", False),
    }


def _quoted_like(model: str, text: str) -> str:
    for straight, opening, closing in ('"“”', "'‘’"):
        if opening in model or closing in model:
            text = re.sub(rf"(?<![^\s(\[{{—–]){straight}", opening, text).replace(straight, closing)
    return text


def edit_notebook(old: str | None, given: Json, name: str) -> tuple[str, Json]:
    mode, cell_id = given.get("edit_mode", "replace"), given.get("cell_id")
    notebook, ids, language = _notebook(old or "")
    if cell_id not in ids and not (mode == "insert" and cell_id is None):
        raise Impossible("The notebook has no such cell.")
    cells, index = notebook["cells"], ids.index(cell_id) if cell_id in ids else -1
    response = {"new_source": given["new_source"]}
    kind = given.get("cell_type", "code")
    if mode == "insert":
        cells.insert(index + 1, {"cell_type": kind, "source": given["new_source"], "metadata": {}})
    else:
        cell = cells.pop(index) if mode == "delete" else cells[index]
        response |= {"old_source": _source(cell), "old_cell_type": cell.get("cell_type")}
        kind = given.get("cell_type", cell.get("cell_type"))
        cell |= {"source": given["new_source"], "cell_type": kind}
        cell |= {"execution_count": None, "outputs": []} if kind == "code" else {}
    new = json.dumps(notebook, indent=1, ensure_ascii=False) + ("\n" if old and old.endswith("\n") else "")
    response |= {"cell_type": kind, "language": language, "edit_mode": mode, "cell_id": cell_id, "error": ""}
    return new, response | {"notebook_path": name, "original_file": old, "updated_file": new}


def structured_patch(old: str, new: str) -> list[Json]:
    from simulator.tools.line_matching import GreedyMatcher  # only edits need it

    before, after = _patch_lines(old), _patch_lines(new)
    hunks = []
    for group in GreedyMatcher(before, after).get_grouped_opcodes(_CONTEXT_LINES):
        lines: list[str] = []
        for tag, old_start, old_end, new_start, new_end in group:
            marked = [(" " if tag == "equal" else "-") + line for line in before[old_start:old_end]]
            marked += ["+" + line for line in after[new_start:new_end]] if tag != "equal" else []
            for line in marked:
                lines += [line[:-1]] if line.endswith("\n") else [line, "\\ No newline at end of file"]
        (_, old_start, _, new_start, _), (_, _, old_end, _, new_end) = group[0], group[-1]
        sizes = {"oldLines": old_end - old_start, "newStart": new_start + 1, "newLines": new_end - new_start}
        hunks.append({"oldStart": old_start + 1, **sizes, "lines": lines})
    return hunks


def _patch_lines(text: str) -> list[str]:
    """A patch shows each leading tab as two spaces."""
    return re.findall(r"[^\n]*\n|[^\n]+", re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text))
