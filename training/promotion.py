"""Registering bundles, and the rule that moves the `champion` alias."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from mlflow.exceptions import MlflowException

from evaluation.answers import ranker_answers
from evaluation.cascade import cascade_answers
from evaluation.comparison import compare
from evaluation.model_answers import model_answers
from newsloom.errors import InputError
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.cascade import unsure_fields
from newsloom.extractor.registry import CHAMPION, REGISTERED_NAME, champion_version, fetch_champion
from newsloom.llm.adapter import Adapter
from newsloom.llm.model import Engine
from newsloom.ranker import Ranker
from newsloom.store.labels import LabelledPage
from training.labelling import mark_labels_trained, read_labelled_rows, scored_pages
from training.tracking import BUNDLES, Run, Tracker
from training.workspace import Workspace


@dataclass(frozen=True)
class Decision:
    run: Run
    version: str
    promoted: bool
    reason: str

    @property
    def message(self) -> str:
        return f"Version {self.version} {'is the new champion' if self.promoted else 'is not promoted'}: {self.reason}"


def consider_challenger(workspace: Workspace, engine: Engine) -> Decision:
    """Register the challenger, and promote it if it beats the champion, both scored afresh on validation sites."""
    tracker, folder = Tracker(workspace), workspace.input("challenger")
    _ensure_champion(tracker)
    bundles = {"champion": Bundle.load(fetch_champion(workspace)), "challenger": Bundle.load(folder)}
    with tracker.run(BUNDLES, "challenger") as run:
        version = run.register(REGISTERED_NAME, folder)
        run.log_parameters(
            {"against": champion_version(tracker.client), "thresholds": bundles["challenger"].thresholds}
        )
        pages, why_not = _fair_pages(workspace, [Ranker.load(bundle.ranker) for bundle in bundles.values()])
        if pages:
            scores = {role: _accuracy(bundle, pages, engine) for role, bundle in bundles.items()}
            run.log_figures({f"validation_accuracy/{role}": score for role, score in scores.items()})
            promoted = scores["challenger"] > scores["champion"]
            reason = "it scores {challenger:.1f} on {} validation pages, and the champion {champion:.1f}."
            reason = reason.format(len(pages), **scores)
        else:
            promoted, reason = False, f"{why_not} To promote it all the same: newsloom promote {version}"
        decision = Decision(run, version, promoted, reason)
        tracker.client.update_model_version(REGISTERED_NAME, version, decision.message)
        if promoted:
            promote(tracker, version)
    mark_labels_trained(workspace)
    return decision


def promote(tracker: Tracker, version: str) -> None:
    try:
        tracker.client.get_model_version(REGISTERED_NAME, version)
    except MlflowException as error:
        raise InputError(f"The registry has no version {version} of {REGISTERED_NAME}.") from error
    tracker.client.set_registered_model_alias(REGISTERED_NAME, CHAMPION, version)


def _ensure_champion(tracker: Tracker) -> None:
    if not champion_version(tracker.client):
        with tracker.run(BUNDLES, "shipped") as run, TemporaryDirectory() as folder:
            Bundle.named(None).save(Path(folder))
            version = run.register(REGISTERED_NAME, Path(folder))
            tracker.client.update_model_version(REGISTERED_NAME, version, "The ranker that ships with newsloom.")
            promote(tracker, version)


def _fair_pages(workspace: Workspace, rankers: list[Ranker]) -> tuple[list[LabelledPage], str]:
    """The validation pages of sites that neither side learnt from, and what to say if there are none."""
    rows = (row for row in read_labelled_rows(workspace, ["snapshot", "site", "side"]) if row["side"] == "validation")
    seen = {row["site"] for row in rows if any(ranker.has_seen(row["snapshot"]) for ranker in rankers)}
    pages = [page for page in scored_pages(workspace, "validation") if page.snapshot.site not in seen]
    if seen:
        return (
            pages,
            f"the champion was trained on the {len(seen)} validation sites, so they cannot judge between the two.",
        )
    return pages, "there are no validation sites to judge it on."


def _accuracy(bundle: Bundle, pages: list[LabelledPage], engine: Engine) -> float:
    snapshots = [page.snapshot for page in pages]
    answers = ranker_answers(bundle.ranker, snapshots)
    unsure = [
        snapshot for snapshot in snapshots if unsure_fields(answers[snapshot.digest].confidence, bundle.thresholds)
    ]
    if bundle.adapter and unsure:
        adapter = Adapter.load(bundle.adapter)
        sitting = model_answers(adapter.card.dialect, adapter, engine, bundle.ranker, unsure)
        answers |= cascade_answers(answers, sitting.answers, bundle.thresholds)
    return compare(pages, {"bundle": answers}).results["bundle"].figures["accuracy"]
