"""What a run has to do: the parts of its inputs, and the origin that each one's output should have."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from pyarrow import fs

from newsloom.cluster.archives import Part, find_archives, parts_of
from newsloom.cluster.locations import Location, lineage
from newsloom.cluster.output import REQUESTS_AT_ONCE, Origin, output_name
from newsloom.errors import InputError

# A batch should outlast Ray's scheduling by far, and cost little if it has to be done again.
_BATCH_BYTES = 16 << 20


@dataclass(frozen=True)
class Task:
    part: Part
    size: int
    origin: Origin

    @property
    def name(self) -> str:
        return output_name(self.part)


def plan_tasks(inputs: Sequence[Location], output: Location, origin: Callable[..., Origin]) -> list[Task]:
    """`origin` lacks only the input. A file that is named twice is read once, and the output is never read."""
    found: dict[str, tuple[Location, fs.FileInfo]] = {}
    for place in inputs:
        if output.address in lineage(place.address):
            raise InputError(f"{place.name}: lies in the output folder; name another folder for the output")
        for file, info in find_archives(place):
            if output.address not in lineage(file.address):
                found.setdefault(file.address, (file, info))
    with ThreadPoolExecutor(REQUESTS_AT_ONCE) as threads:
        versions = threads.map(lambda archive: _version(*archive), found.values())
        return [
            Task(part, info.size // part.count, origin(input=file.address, input_version=version))
            for (file, info), version in zip(found.values(), versions, strict=True)
            for part in parts_of(file, info.size)
        ]


def _version(file: Location, info: fs.FileInfo) -> str:
    """An object store keeps times only to the second, but has a tag that follows the content."""
    if not file.store:
        return f"{info.size} {info.mtime_ns}"
    with file.naming_errors(), file.open() as opened:
        return f"{info.size} {opened.metadata().get('ETag', b'').decode() or info.mtime_ns}"


def in_batches(tasks: Sequence[Task], workers: int) -> Iterator[list[Task]]:
    """Small files go together. Batches shrink towards the end, so that the workers finish at about the same time."""
    left = sum(task.size for task in tasks)
    batch, size = [], 0
    for task in sorted(tasks, key=lambda task: -task.size):
        batch.append(task)
        size, left = size + task.size, left - task.size
        if size >= min(_BATCH_BYTES, left / (2 * workers)):
            yield batch
            batch, size = [], 0
