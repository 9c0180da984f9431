"""The pipeline's rankers, trained in an MLflow run: the challenger, and one without each fold."""

from dataclasses import dataclass

from evaluation.own_process import in_own_process
from evaluation.plots import boosting_plot
from newsloom.files import replacing
from newsloom.progress import log
from newsloom.ranker import Ranker
from training.folds import CHALLENGER, FOLDS
from training.labelling import read_labelled_rows
from training.ranker.from_workspace import train_named
from training.tracking import TRAINING, Run, Tracker
from training.workspace import Workspace

REGISTERED_NAME = "newsloom-ranker"


@dataclass(frozen=True)
class TrainedRanker:
    run: Run
    version: str
    continued: bool
    loss_plot: bytes


def train_rankers(workspace: Workspace) -> TrainedRanker:
    tracker = Tracker(workspace)
    start_from = _starting_point(workspace)
    with replacing(workspace.output("ranker_model")) as folder, tracker.run(TRAINING, "ranker") as run:
        training = in_own_process(train_named, CHALLENGER, workspace, start_from)
        training.ranker.save(folder / CHALLENGER)
        for fold in FOLDS:
            log.info("Training the ranker %s, which outlines that fold's pages", fold)
            in_own_process(train_named, fold, workspace, start_from).ranker.save(folder / fold)
        run.log_parameters(training.parameters)
        curves = {name: list(enumerate(losses, start=1)) for name, losses in training.curves.items()}
        for name, curve in curves.items():
            run.log_curve(f"{name}_loss", curve)
        picture = boosting_plot(curves)
        return TrainedRanker(run, run.register(REGISTERED_NAME, folder / CHALLENGER), bool(start_from), picture)


def _starting_point(workspace: Workspace) -> Ranker | None:
    """The shipped ranker, unless these are pages that it learnt from: every figure on them would flatter it."""
    shipped = Ranker.shipped()
    if any(shipped.has_seen(row["snapshot"]) for row in read_labelled_rows(workspace, ["snapshot"])):
        log.info("The shipped ranker has seen some of these pages, so training starts from scratch")
        return None
    return shipped
