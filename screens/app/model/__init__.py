"""The debugger without its screen. Nothing here imports textual or rich."""
