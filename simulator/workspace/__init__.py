"""The throwaway copy of a project that hooks run in."""

from simulator.workspace.project import find_project
from simulator.workspace.workspace import Outside, Workspace

__all__ = ["Outside", "Workspace", "find_project"]
