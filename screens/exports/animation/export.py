"""From a trace to the bytes of an animation's file."""

from importlib.util import find_spec
from pathlib import Path

from screens.exports.animation.cast import as_cast
from screens.exports.animation.scene import film_of
from screens.exports.animation.storyboard import shots_of
from screens.exports.animation.svg import as_svg
from screens.story.story import Story
from simulator.common.errors import InputError
from simulator.common.wording import count
from simulator.trace.trace import Trace


class Animator:
    def __init__(self, suffix: str, theme: str, font: Path | None = None) -> None:
        """Raises InputError at once if this machine cannot make such a file, since a long trace is slow to read."""
        self.remarks: list[str] = []  # on the last file, for the person
        self._suffix, self._theme = suffix, theme
        if suffix == ".gif":
            if not find_spec("PIL"):
                raise InputError(
                    "a GIF needs Pillow: install the extra `hooksim[gif]`, or run `pipx inject hooksim pillow`"
                )
            from screens.exports.animation.typeface import Typeface

            self._typeface = Typeface(font)

    def __call__(self, trace: Trace) -> str | bytes:
        if not trace.entries:
            raise InputError("this trace is empty, so there is nothing to play")
        story = Story(trace)
        shots = shots_of(story)
        film = film_of(story, shots, self._theme)
        film = film if self._suffix == ".cast" else film.with_a_cover()
        self.remarks = [f"it plays for {film.seconds:.0f} s"]
        if skipped := sum(shot.skipped for shot in shots):
            self.remarks.append(f"it leaves out {skipped:,} of {count(len(story.beats.all), 'step')}")
        if self._suffix == ".gif":
            from screens.exports.animation.gif import as_gif

            data = as_gif(film, self._typeface)
            if missing := " ".join(sorted(self._typeface.missing)[:5]):
                self.remarks.append(f"no font here has {missing}, so it shows boxes; pass one with --font")
            return data
        return as_cast(film) if self._suffix == ".cast" else as_svg(film)
