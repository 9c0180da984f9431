"""Ray gives a dead worker's batch to another without end, so a file that kills each of them must be found out."""

from collections import Counter

_ATTEMPTS = 3


class Ledger:
    """A Ray actor beside the driver, which outlives the workers."""

    def __init__(self) -> None:
        self._attempts: Counter[str] = Counter()
        self._errors: dict[str, str] = {}

    def begin(self, task: str) -> str | None:
        """None if the task is still to do; otherwise the error that it ended with, which may be empty."""
        self._attempts[task] += 1
        if self._attempts[task] > _ATTEMPTS:
            self._errors.setdefault(task, f"{_ATTEMPTS} workers died on it, perhaps for lack of memory")
        return self._errors.get(task)

    def end(self, task: str, error: str) -> None:
        self._errors[task] = error
