"""The steps that are still to come, and those that have been played."""

from collections import deque
from collections.abc import Iterable

from simulator.scenario.steps import Step


class Script:
    def __init__(self, steps: Iterable[Step]) -> None:
        self._ahead = deque(steps)
        self._played: list[Step] = []
        self._replies: deque[Step] = deque()  # of the latest prompt; a turn that starts by itself takes those left
        self.load_replies()

    def next_step(self) -> Step | None:
        """The next thing that happens between turns. A reply here belongs to no turn."""
        return self._take(self._ahead) if self._ahead else None

    def load_replies(self) -> None:
        """Those that follow a prompt, with any tables between them."""
        length = 0
        for index, step in enumerate(self._ahead):
            if not (step.is_reply or step.each):
                break
            length = index + 1 if step.is_reply else length
        self._replies.extend(self._ahead.popleft() for _ in range(length))

    def load_next_replies(self) -> None:
        """For a turn that a restart begins. If it has none of its own, it takes those of the prompt that follows."""
        prompt = [self._ahead.popleft()] if self._ahead and self._ahead[0].user is not None else []
        self.load_replies()
        self._ahead.extendleft(prompt)

    def next_reply(self) -> Step | None:
        return self._take(self._replies) if self._replies else None

    def peek_reply(self) -> Step | None:
        return self._replies[0] if self._replies else None

    def drop_replies(self) -> list[Step]:
        return [self._take(self._replies) for _ in range(len(self._replies))]

    @property
    def is_over(self) -> bool:
        return not self._ahead

    def interject(self, steps: Iterable[Step]) -> None:
        """Goes off script. A table of calls is tried before the next reply; anything else waits for the turn to end."""
        steps = list(steps)
        queue = self._replies if self._replies and all(step.each for step in steps) else self._ahead
        queue.extendleft(reversed(steps))

    def steps(self) -> list[Step]:
        """The whole script, with what has been added to it."""
        return [*self._played, *self._replies, *self._ahead]

    def _take(self, queue: deque[Step]) -> Step:
        self._played.append(queue.popleft())
        return self._played[-1]
