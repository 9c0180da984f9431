"""A corpus of articles, answered by the peers and by newsloom as the user has it configured."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from evaluation.answers import Answers, peer_answers, ranker_answers
from evaluation.cascade import cascade_answers
from evaluation.comparison import Comparison, compare
from evaluation.model_answers import model_answers
from evaluation.sampling import balanced
from newsloom.cli.extras import require_extra
from newsloom.errors import InputError
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.cascade import unsure_fields
from newsloom.extractor.llm_setup import Llm
from newsloom.extractor.workers import Failure, map_with_deadline
from newsloom.ranker import Ranker
from newsloom.store.corpus import read_corpus
from newsloom.store.labels import LabelledPage
from newsloom.store.snapshot import Snapshot


@dataclass(frozen=True)
class Lineup:
    templates: Path | None
    model: str | None
    llm: Llm
    peers: bool


class _Corpus:
    """The rows that count, read afresh for each extractor so that the pages are never all in memory."""

    def __init__(self, path: Path, cap: int | None) -> None:
        self._path = path
        rows = [
            {"snapshot": page.snapshot.digest, "site": page.snapshot.site, "language": page.snapshot.language}
            for page in self._labelled()
        ]
        if not rows:
            raise InputError(f"{path}: no row has a label, or every one has `benchmark` set to false")
        # Figures are made by language group, and a corpus need not name its languages.
        unnamed = (page.snapshot for page in self._labelled() if not page.snapshot.language)
        found = map_with_deadline(_language, unnamed)
        detected = {snapshot.digest: None if isinstance(tag, Failure) else tag for snapshot, tag in found}
        rows = [row | {"language": row["language"] or detected[str(row["snapshot"])]} for row in rows]
        self.languages = {str(row["snapshot"]): row["language"] for row in balanced(rows, cap)}

    def pages(self) -> Iterator[LabelledPage]:
        for page in self._labelled():
            if (digest := page.snapshot.digest) in self.languages:
                yield replace(page, snapshot=replace(page.snapshot, language=self.languages[digest]))

    def snapshots(self) -> Iterator[Snapshot]:
        return (page.snapshot for page in self.pages())

    def _labelled(self) -> Iterator[LabelledPage]:
        return (page for page in read_corpus(self._path) if page.benchmark and page.fields.labelled())


def side_by_side(path: Path, lineup: Lineup, cap: int | None, report: Path | None) -> tuple[Comparison, str | None]:
    """The comparison, and a warning if it flatters us."""
    if lineup.peers or report:
        require_extra("baselines")
    if report and report.exists() and (report.is_dir() or report.samefile(path)):
        raise InputError(f"{report}: is {'a folder' if report.is_dir() else 'the corpus'}; name a file for the report")
    bundle = Bundle.named(lineup.model)
    corpus = _Corpus(path, cap)
    ours = _our_answers(corpus, lineup, bundle)
    comparison = compare(corpus.pages(), (peer_answers(corpus.snapshots) if lineup.peers else {}) | ours)
    seen = sum(map(Ranker.load(bundle.ranker).has_seen, corpus.languages))
    caveat = f"The ranker was trained on {seen:,} of these pages, so its figures are not those of unseen sites."
    if report:
        from evaluation.report import write_report

        write_report(comparison, report, list(ours), notes=[caveat] * bool(seen))
    return comparison, caveat if seen else None


def _our_answers(corpus: _Corpus, lineup: Lineup, bundle: Bundle) -> dict[str, Answers]:
    setup = lineup.llm.setup(bundle)
    on_cpu = ranker_answers(bundle.ranker, corpus.snapshots(), lineup.templates)
    if setup is None:
        return {"newsloom": on_cpu}
    unsure = [s for s in corpus.snapshots() if unsure_fields(on_cpu[s.digest].confidence, setup.thresholds)]
    asked = model_answers(setup.dialect, setup.adapter, setup.engine, bundle.ranker, unsure).answers if unsure else {}
    # Alone, the model answers for its own failures.
    second = cascade_answers(on_cpu, asked, setup.thresholds) if setup.mode == "cascade" else asked
    return {"newsloom": on_cpu, f"newsloom, llm {setup.mode}": on_cpu | second}


def _language(snapshot: Snapshot) -> str | None:
    return snapshot.parse().language
