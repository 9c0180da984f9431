"""Cross-validate the record finder by site, print its figures, and save weights learned from all sites."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from evaluation.records import RecordScores, corpus_kind, score_corpus
from newsloom.errors import InputError, NewsloomError
from newsloom.files import replacing
from newsloom.records.separators import HEURISTICS
from newsloom.records.weights import Weights
from training.records.study import Study, fold_of

_KINDS = ("article", "thread", "listing")
_F1 = {"threads": "post/f1", "listings": "entry/f1"}


def main(
    corpora: Annotated[list[Path], typer.Argument(help="Corpora of threads, listings, articles and pagination.")],
    output: Annotated[Path, typer.Option(help="A file to save to. newsloom/records/weights.json is the one shipped.")],
    heuristics: Annotated[bool, typer.Option(help="Also measure what each separator heuristic adds.")] = False,
) -> None:
    """Cross-validate the record finder by site, print its figures, and save weights learned from all sites."""
    console = Console(width=120)
    try:
        kinds = {path: corpus_kind(path) for path in corpora}
        if missing := {"articles", "threads", "listings"}.difference(kinds.values()):
            raise InputError(f"needs a corpus of {' and one of '.join(sorted(missing))} as well")
        study = Study()
        for path in corpora:
            study.read(path)
        folds = study.folds()
        console.print(_figures([_score(path, folds) for path in corpora if kinds[path] != "articles"]))
        if heuristics:
            console.print(_heuristics(study, [path for path in corpora if kinds[path] in _F1]))
        study = study.with_kinds(corpora)
    except NewsloomError as error:
        raise SystemExit(str(error)) from error
    with replacing(output) as scratch:
        scratch.write_text(f"{study.weights().model_dump_json(indent=1)}\n", encoding="utf-8")
    console.print(_confusion(study.confusion()), f"Saved to {output}")


def _score(path: Path, folds: Sequence[Weights]) -> RecordScores:
    return score_corpus(path, lambda site: folds[fold_of(site)])


def _figures(corpora: Sequence[RecordScores]) -> Table:
    table = Table("Unseen sites", "Pages", "Sites", "Figure", "95% interval", box=box.MARKDOWN)
    for scores in corpora:
        sizes = [f"{scores.figures[name]:.0f}" for name in ("pages", "sites")]
        for name, (low, high) in scores.intervals.items():
            table.add_row(name, *sizes, f"{scores.figures[name]:.1f}", f"{low:.1f} to {high:.1f}")
    return table


def _heuristics(study: Study, corpora: Sequence[Path]) -> Table:
    table = Table("Refitted without", *(_F1[corpus_kind(path)] for path in corpora), box=box.MARKDOWN)
    for name, without in {"nothing": (), **{name: (name,) for name in HEURISTICS}, "all five": HEURISTICS}.items():
        folds = study.folds(without)
        scores = [_score(path, folds) for path in corpora]
        table.add_row(name, *(f"{each.figures[_F1[each.kind]]:.1f}" for each in scores))
    return table


def _confusion(counts: Counter[tuple[str, str]]) -> Table:
    table = Table("Page", *(f"Taken for {kind}" for kind in _KINDS), "Looked at closely", box=box.MARKDOWN)
    for kind in _KINDS:
        table.add_row(kind, *(str(counts[kind, answer]) for answer in (*_KINDS, "doubted")))
    return table


if __name__ == "__main__":
    typer.run(main)
