"""Real sessions: finding Claude Code's transcripts, and turning one into a scenario."""

from simulator.sessions.importing import Imported, import_transcript
from simulator.sessions.recent import RecentSession, recent_sessions

__all__ = ["Imported", "RecentSession", "import_transcript", "recent_sessions"]
