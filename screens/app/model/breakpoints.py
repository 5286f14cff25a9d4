"""Where a run stops."""

from msgspec import Struct, field

from screens.app.model.recording import Recording
from simulator.trace.index import Topic, after


class Breakpoints(Struct):
    topics: set[Topic] = field(default_factory=set)
    any_block: bool = False

    def __len__(self) -> int:
        return len(self.topics) + self.any_block

    def next_after(self, recording: Recording, index: int) -> int | None:
        lists = [recording.about[topic] for topic in self.topics]
        if self.any_block:
            lists.append(recording.denials)
        return min((found for indexes in lists if (found := after(indexes, index)) is not None), default=None)

    def is_at(self, recording: Recording, index: int) -> bool:
        return self.next_after(recording, index - 1) == index
