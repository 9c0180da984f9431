"""Scoring the peers and everything that the pipeline made on the test sites. Nothing is decided here."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from evaluation import plots, tables
from evaluation.answers import Answers, peer_answers, ranker_answers
from evaluation.cascade import cascade_answers, trade_off, trade_off_curve
from evaluation.comparison import Comparison, compare
from evaluation.model_answers import first_candidate_answers, model_answers
from evaluation.report import write_report
from newsloom.errors import NewsloomError
from newsloom.extractor.bundle import Bundle
from newsloom.files import replacing
from newsloom.llm.adapter import Adapter
from training.cot.dataset import open_dataset
from training.labelling import capped_pages, scored_pages
from training.lora.launch import LOSS_PLOT
from training.recipe import Recipe
from training.scoring.records import read_record_scores
from training.tracking import EVALUATION, Run, Tracker
from training.workspace import Workspace

_ANSWERS = TypeAdapter(dict[str, Answers])


@dataclass(frozen=True)
class Assessment:
    comparison: Comparison
    report: Path
    runs: dict[str, Run]


def answer_with_peers(workspace: Workspace, deadline: float) -> dict[str, Answers]:
    answers = peer_answers(lambda: (page.snapshot for page in scored_pages(workspace, "test")), deadline)
    with replacing(workspace.output("baseline_answers")) as folder:
        folder.mkdir()
        (folder / "answers.json").write_bytes(_ANSWERS.dump_json(answers))
    return answers


def assess(workspace: Workspace, recipe: Recipe) -> Assessment | None:
    """None without test pages."""
    if not (pages := capped_pages(workspace, "test", recipe.evaluation_pages)):
        return None
    answers = _ANSWERS.validate_json((workspace.input("baseline_answers") / "answers.json").read_bytes())
    if any(page.snapshot.digest not in given for page in pages for given in answers.values()):
        raise NewsloomError("The test pages have changed since the peers answered: materialize baseline_answers again.")
    bundle = Bundle.load(workspace.input("challenger"))
    assert bundle.adapter
    adapter, snapshots = Adapter.load(bundle.adapter), [page.snapshot for page in pages]
    dialect = adapter.card.dialect
    answers["first candidate"] = first_candidate_answers(dialect, bundle.ranker, snapshots)
    answers["untuned"] = model_answers(dialect, None, recipe.engine, bundle.ranker, snapshots).answers
    tuned = answers["tuned"] = model_answers(dialect, adapter, recipe.engine, bundle.ranker, snapshots).answers
    ranker = answers["ranker"] = ranker_answers(bundle.ranker, snapshots)
    answers["cascade"] = cascade_answers(ranker, tuned, bundle.thresholds)
    comparison = compare(pages, answers)

    fitted = trade_off(pages, ranker, tuned, bundle.thresholds)
    pictures = {
        "The cascade": plots.cascade_plot(trade_off_curve(pages, ranker, tuned), fitted),
        "Training and evaluation loss": (adapter.folder / LOSS_PLOT).read_bytes(),
    }
    records = [tables.of_records(scores)] if (scores := read_record_scores(workspace)) else []
    with replacing(workspace.output("evaluation_report")) as folder:
        write_report(comparison, folder / "report.html", ["tuned", "cascade"], pictures, records)
    report = workspace.output("evaluation_report") / "report.html"

    tracker, runs = Tracker(workspace), {}
    setting = dict(dialect) | {
        "adapter": adapter.name,
        "dataset_digest": open_dataset(workspace)[1].digest,
        "pages": len(pages),
    }
    for extractor, result in comparison.results.items():
        with tracker.run(EVALUATION, extractor) as runs[extractor]:
            runs[extractor].log_parameters(setting | {"extractor": extractor})
            runs[extractor].log_scores(result.figures, result.intervals)
            runs[extractor].log_file(report)
    return Assessment(comparison, report, runs)
