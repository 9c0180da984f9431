"""A mapping whose values wait in a temporary file, so that only its keys take memory."""

import os
import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Mapping


class Spool[Key, Value](Mapping[Key, Value]):
    """Each lookup gives a fresh copy. The file has no name, and goes when the spool does."""

    def __init__(self, items: Iterable[tuple[Key, Value]] = ()) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._offsets: dict[Key, int] = {}
        for key, value in items:
            self[key] = value

    def __setitem__(self, key: Key, value: Value) -> None:
        self._offsets[key] = self._file.seek(0, os.SEEK_END)
        pickle.dump(value, self._file)

    def __getitem__(self, key: Key) -> Value:
        self._file.seek(self._offsets[key])
        return pickle.load(self._file)

    def __iter__(self) -> Iterator[Key]:
        return iter(self._offsets)

    def __len__(self) -> int:
        return len(self._offsets)
