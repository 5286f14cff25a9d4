"""Prints docs/events.md, from the engine's own table of events."""

from simulator.common.events import ALL_HANDLERS, EVENTS, Event

_HEAD = """\
# Events

`make docs` writes this page from the engine's table. `hooksim fire EVENT` shows any event's payload.

## When each fires

| Event | Fires when | A matcher sees | Handlers | Timeout |
| --- | --- | --- | --- | --- |
"""
_MIDDLE = """
The timeout is the default, but a `prompt` hook has 30 s and an `agent` hook 60 s.

## What a hook's output does

| Event | Exit 2 | Plain stdout | `continue: false` | Fields of `hookSpecificOutput` |
| --- | --- | --- | --- | --- |
"""
_STDOUT = {
    "context": "goes to Claude",
    "command output": "is part of what `/compact` prints",
    "path": "is the path",
    None: "",
}


def page() -> str:
    return _HEAD + "".join(map(_firing, EVENTS.values())) + _MIDDLE + "".join(map(_output, EVENTS.values()))


def _firing(event: Event) -> str:
    values = f": {', '.join(event.values)}" if event.values else ""
    sees = f"`{event.matches}`{values}" if event.matches else ""
    handlers = "all" if event.handlers == ALL_HANDLERS else ", ".join(event.handlers)
    return _row(event, event.when, sees, handlers, f"{event.timeout:g} s")


def _output(event: Event) -> str:
    fields = ", ".join(f"`{name}`" for name in event.fields)
    return _row(event, event.block.value, _STDOUT[event.stdout], "stops Claude" if event.halts else "", fields)


def _row(event: Event, *cells: str) -> str:
    return f"| `{event.name}` | {' | '.join(cells)} |\n"


if __name__ == "__main__":
    print(page(), end="")
