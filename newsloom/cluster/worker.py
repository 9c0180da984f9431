"""What runs on each of the cluster's cores: it reads parts, and writes their records beside the others'."""

import asyncio
import os
import pickle
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import batched, starmap
from pathlib import Path
from typing import Any, cast

import pyarrow as pa
import ray
from ray.actor import ActorHandle

from newsloom import telemetry
from newsloom.cluster.jobs import Job, Outcome, record_of
from newsloom.cluster.kit import Kit
from newsloom.cluster.output import Output, Stamp
from newsloom.cluster.plan import Task
from newsloom.errors import InputError
from newsloom.extractor.cascade import outage_in
from newsloom.extractor.reader import Reading
from newsloom.extractor.worker_process import Failure, attempt

# While one page waits for the language model, the next are read, and the unsure ones among them form its next batch.
_PAGES_AT_ONCE = 128
_ROWS_IN_A_GROUP = 512


class Worker:
    """Pages are read in a process of its own that stays, so one that hangs or crashes takes no file with it."""

    def __init__(
        self, kit: Kit, output: Output, kind: Reading, deadline: float, store: Mapping[str, str], ledger: ActorHandle
    ) -> None:
        os.environ.update(store)
        telemetry.switch_off()
        # If this process is killed, what it leaves lies with Ray's own files.
        tempfile.tempdir = ray.get_runtime_context().get_temp_dir()
        self._output, self._kind, self._deadline, self._ledger = output, kind, deadline, ledger
        self._held = ExitStack()
        extractor = kit.unpack(Path(self._held.enter_context(tempfile.TemporaryDirectory(prefix="newsloom-"))))
        self._pool = self._held.enter_context(extractor.pool(1, deadline))

    def __del__(self) -> None:
        self._held.close()

    def __call__(self, row: dict[str, Any]) -> list[dict[str, str]]:
        """Do a batch of tasks, and say of each why it has no output, if it has none."""
        return [{"name": task.name, "error": self._once(task)} for task in pickle.loads(row["tasks"])]

    def _once(self, task: Task) -> str:
        error = cast(str | None, ray.get(self._ledger.begin.remote(task.name)))
        if error is None:
            failure = attempt(partial(self._extract, task))  # Whatever it is, the other files go on.
            error = failure.message if failure else ""
            ray.get(self._ledger.end.remote(task.name, error))
        return error

    def _extract(self, task: Task) -> None:
        folder = self._output.folder
        if not (folder.store or Path(folder.key).is_dir()):
            raise InputError(f"a node cannot see {folder.address}; use a shared disk or an object store")
        stamp = Stamp(origin=task.origin)
        with asyncio.Runner() as runner, self._output.writing(task.name, stamp) as writer:
            records = starmap(record_of, self._counted(self._outcomes(task.part.jobs(), runner.get_loop()), stamp))
            for rows in batched(records, _ROWS_IN_A_GROUP):
                writer.write_table(pa.Table.from_pylist(rows, writer.schema))

    def _counted(self, outcomes: Iterable[Outcome], stamp: Stamp) -> Iterator[Outcome]:
        for job, result in outcomes:
            stamp.pages += 1
            if isinstance(result, Failure):
                stamp.failed += 1
                if result.kind == "timeout":
                    stamp.missed_deadline = self._deadline
                if job.is_unread_input:
                    stamp.problem = job.problem
            else:
                stamp.problem = stamp.problem or outage_in(result)
            yield job, result

    def _outcomes(self, jobs: Iterable[Job], loop: asyncio.AbstractEventLoop) -> Iterator[Outcome]:
        pending: deque[asyncio.Task[Outcome]] = deque()
        for job in jobs:
            pending.append(loop.create_task(self._outcome(job)))
            if len(pending) >= _PAGES_AT_ONCE:
                yield loop.run_until_complete(pending.popleft())
        yield from map(loop.run_until_complete, pending)

    async def _outcome(self, job: Job) -> Outcome:
        if job.problem or not job.page:
            return job, Failure("error", str(job.problem))
        result = await self._pool.read(job.page, self._kind)
        if isinstance(result, Failure) and result.kind == "died":  # On a shared machine, the page may not be to blame.
            result = await self._pool.read(job.page, self._kind)
        return job, result
