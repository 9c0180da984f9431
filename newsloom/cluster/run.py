"""Extraction on Ray Data, from WARC and Parquet files to a Parquet folder."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from newsloom.cluster.connection import LOCAL, connected
from newsloom.cluster.dispatch import dispatch
from newsloom.cluster.kit import Kit, llm_description, templates_digest
from newsloom.cluster.locations import Location, lineage, store_settings
from newsloom.cluster.output import Origin, Output, Stamp
from newsloom.cluster.plan import Task, plan_tasks
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.llm_setup import Llm
from newsloom.extractor.reader import Reading
from newsloom.extractor.workers import DEADLINE
from newsloom.llm.model import LanguageModel

_UNSEEN = "a node wrote its records where this machine cannot see them; use a shared disk or an object store"


@dataclass(frozen=True)
class Counts:
    """Of the output's files for these inputs."""

    written: int
    skipped: int
    """Finished by an earlier run."""
    removed: int
    """Because other files now have their records, or they had none and their input has gone."""
    pages: int
    """In the written and the skipped files, with those that failed."""
    failed: int
    problems: list[str]
    """Each names an input whose output is not complete, and the cause. A rerun tries it again."""


def extract_on_ray(
    inputs: Iterable[str | Path],
    output: str | Path,
    address: str = LOCAL,
    *,
    model: str | Path | None = None,
    templates: str | Path | None = None,
    llm: Llm | None = None,
    kind: Reading = "auto",
    workers: int | None = None,
    deadline: float = DEADLINE,
) -> Counts:
    """Bring the Parquet folder `output` up to date with `inputs`, which are WARC or Parquet files or folders of them.

    Either may be on an object store, as in `s3://bucket/folder`. `address` is the head's HOST:PORT, "auto", or "local"
    for a cluster that lasts as long as the call. The other arguments are those of `Extractor` and its batches.
    """
    bundle, llm, sites = Bundle.named(model), llm or Llm(), Path(templates) if templates else None
    setup = llm.setup(bundle)
    kit = Kit.pack(bundle, sites, llm, setup)
    origin = partial(
        Origin,
        newsloom=kit.newsloom,
        bundle=bundle.digest,
        templates=templates_digest(sites) if sites else None,
        llm=llm_description(setup) if setup else None,
        kind=kind,
    )
    places, folder = [Location.named(name) for name in inputs], Output(Location.named(output))
    tasks = {task.name: task for task in plan_tasks(places, folder.folder, origin)}
    folder.create()
    before = folder.stamps()
    folder.remove(superseded := _superseded(before, tasks, places))
    stamps = {name: stamp for name, stamp in _current(before, tasks).items() if stamp.is_finished(deadline)}
    skipped, errors = len(stamps), {}
    if to_do := [task for name, task in tasks.items() if name not in stamps]:
        if setup:  # Asking nothing checks the server, and has it load the adapter from where the user keeps it.
            LanguageModel(setup.dialect, setup.adapter, setup.engine).answer([])
        with connected(address, workers) as size:
            errors = dispatch(to_do, size, kit=kit, output=folder, kind=kind, deadline=deadline, store=store_settings())
        stamps |= _current(folder.stamps(name for name, error in errors.items() if not error), tasks)
        folder.sweep(tasks)
    causes = {name: stamps[name].problem if name in stamps else errors[name] or _UNSEEN for name in tasks}
    return Counts(
        written=len(stamps) - skipped,
        skipped=skipped,
        removed=len(superseded),
        pages=sum(stamp.pages for stamp in stamps.values()),
        failed=sum(stamp.failed for stamp in stamps.values()),
        problems=sorted({f"{tasks[name].part.file.name}: {cause}" for name, cause in causes.items() if cause}),
    )


def _current(stamps: Mapping[str, Stamp], tasks: Mapping[str, Task]) -> dict[str, Stamp]:
    return {name: stamp for name, stamp in stamps.items() if name in tasks and stamp.origin == tasks[name].origin}


def _superseded(stamps: Mapping[str, Stamp], tasks: Mapping[str, Task], inputs: Iterable[Location]) -> list[str]:
    """The files of these inputs that no task makes, and that hold no record but those which one does.

    Any other stays though its input has gone, since its records could not be made again.
    """
    named = {place.address for place in inputs}
    addresses = {task.origin.input for task in tasks.values()}
    versions = {task.origin.input_version for task in tasks.values()}
    return [
        name
        for name, stamp in stamps.items()
        if name not in tasks and not named.isdisjoint(lineage(stamp.origin.input))
        # The input has shrunk to fewer parts, has been renamed, or gave nothing.
        if stamp.origin.input in addresses or stamp.origin.input_version in versions or stamp.failed == stamp.pages
    ]
