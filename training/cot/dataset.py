"""Building and opening the dataset: a `datasets` folder in chat format, with a manifest."""

import hashlib
import json
from collections import Counter, defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import datasets
from datasets import Dataset, DatasetDict, Features, List, Value
from pydantic import BaseModel

from evaluation.scores import GROUPS, language_group
from evaluation.tables import Table
from newsloom.errors import NewsloomError
from newsloom.extractor.workers import Failure, map_with_deadline
from newsloom.files import read_yaml, replacing
from newsloom.llm.dialect import Dialect
from newsloom.llm.tokenizer import load_tokenizer
from newsloom.progress import progress
from newsloom.selection import FIELDS
from training.cot.examples import build_example
from training.labelling import read_labelled_rows
from training.split import SIDES
from training.workspace import Workspace

FEATURES = Features(
    {
        **{name: Value("string") for name in ("snapshot", "site", "url", "language")},
        "messages": List({"role": Value("string"), "content": Value("string")}),
        "unlabelled": List(List(Value("int32"))),
        "fields": List(Value("string")),
        "parses": Value("bool"),
        "tokens": Value("int32"),
        "answer_tokens": Value("int32"),
    }
)
_MANIFEST = "manifest.json"


class Manifest(BaseModel):
    version: Literal[1] = 1
    dialect: Dialect
    digest: str
    examples: dict[str, int]
    dropped: dict[str, int]
    # How many labels there were ("labelled"), were "aligned" and stayed "reachable", by "group/field".
    labels: dict[str, Counter[str]]

    def share(self, part: str, whole: str) -> Table:
        def cell(groups: tuple[str, ...], field: str) -> str:
            counts = sum((self.labels.get(f"{group}/{field}", Counter()) for group in groups), Counter[str]())
            return f"{counts[part] / counts[whole]:.1%} of {counts[whole]:,}" if counts[whole] else "–"

        rows = {group: (group,) for group in GROUPS} | {"All": GROUPS}
        cells = [[name, *(cell(groups, field) for field in FIELDS)] for name, groups in rows.items()]
        return Table(f"The share of {whole} fields that are {part}", ["Language", *FIELDS], cells)


def build_dataset(workspace: Workspace, dialect: Dialect) -> Manifest:
    context_tokens = load_tokenizer(dialect.base_model).context_tokens
    outcomes = map_with_deadline(
        partial(build_example, workspace.input("ranker_model"), dialect),
        (row for row in read_labelled_rows(workspace) if row["side"] in SIDES),
        warm_up=partial(load_tokenizer, dialect.base_model),
    )
    digest, examples, dropped = hashlib.sha256(), Counter[str](), Counter[str]()
    labels: dict[str, Counter[str]] = defaultdict(Counter)
    with replacing(workspace.output("cot_dataset")) as folder, TemporaryDirectory(dir=folder.parent) as scratch:
        with ExitStack() as stack:
            files = {side: stack.enter_context(Path(scratch, side).open("wb")) for side in SIDES}
            for row, built in progress(outcomes, "Building examples"):
                if isinstance(built, Failure):
                    dropped[built.message] += 1
                    continue
                for stage in ("labelled", "aligned", "reachable"):
                    for field in getattr(built, stage):
                        labels[f"{language_group(row['language'])}/{field}"][stage] += 1
                if not built.example:
                    dropped["no label can be reached"] += 1
                elif built.example["tokens"] > context_tokens:
                    dropped["longer than the model's context"] += 1
                else:
                    line = json.dumps(built.example).encode() + b"\n"
                    files[row["side"]].write(line)
                    digest.update(line)
                    examples[row["side"]] += 1
        if not examples["train"]:
            raise NewsloomError(f"No training page gave an example. Dropped: {dict(dropped)}.")
        datasets.disable_progress_bars()
        sides = {
            side: Dataset.from_json(f"{scratch}/{side}", features=FEATURES, cache_dir=scratch)
            for side in SIDES
            if examples[side]
        }
        DatasetDict(sides).save_to_disk(folder)
        manifest = Manifest(
            dialect=dialect, digest=digest.hexdigest(), examples=examples, dropped=dropped, labels=labels
        )
        (folder / _MANIFEST).write_text(manifest.model_dump_json(indent=1), encoding="utf-8")
    return manifest


def open_dataset(workspace: Workspace) -> tuple[DatasetDict, Manifest]:
    folder = workspace.input("cot_dataset")
    return DatasetDict.load_from_disk(folder), read_yaml(folder / _MANIFEST, Manifest)
