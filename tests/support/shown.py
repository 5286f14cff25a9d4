"""What the views and the diagnosis make of a saved trace. It also runs under 0.2.0, to save what that showed."""

import json
import sys
from pathlib import Path

from msgspec import to_builtins

from screens.app.model.recording import Recording
from screens.exports.markdown import as_markdown
from screens.story.slides import slide_of
from simulator.analysis.diagnosis import diagnose
from simulator.trace.file import load_trace

FINDING_KEYS = ("name", "severity", "location", "hook", "entry", "message", "fix")


def shown_of(trace):
    recording = Recording(trace)
    slides = (slide_of(recording, number) for number in range(len(recording.beats.all)))
    return {
        "findings": [{key: one[key] for key in FINDING_KEYS} for one in to_builtins(diagnose(trace))],
        "story": [line for line in as_markdown(trace).split("\n") if line.startswith(("- ", "#"))],
        "tones": [row.tone for row in recording.rows if row],
        "jumps": [recording.stops, recording.denials, recording.problems],
        "slides": [[slide.verdict.word, slide.verdict.why] for slide in slides],
    }


if __name__ == "__main__":
    print(json.dumps(shown_of(load_trace(Path(sys.argv[1]))), indent=1))
