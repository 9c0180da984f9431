"""Registering the challenger, and setting it against the champion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from evaluation.answers import Answers, ranker_answers
from evaluation.cascade import cascade_answers
from evaluation.model_answers import model_answers
from evaluation.scores import judge
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.cascade import unsure_fields
from newsloom.extractor.registry import REGISTERED_NAME, champion_version, fetch_champion
from newsloom.llm.adapter import Adapter
from newsloom.llm.model import Engine
from newsloom.ranker import Ranker
from newsloom.store.labels import LabelledPage
from training.labelling import read_labelled_rows, scored_pages
from training.release.champions import REVISION_TAG, label_revisions, promote
from training.release.contest import Contest, Trial
from training.revisions import mark_trained, read_revision
from training.split.held_back import correction_revisions
from training.tracking import BUNDLES, Run, Tracker
from training.workspace import Workspace

# MLflow's column, which a server on PostgreSQL or MySQL enforces.
_LONGEST_DESCRIPTION = 5000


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
    """Register the challenger, and promote it if it wins the `Contest`. Without validation sites it only reports."""
    tracker, folder = Tracker(workspace), workspace.input("challenger")
    client, revision = tracker.client, read_revision(workspace.input("labelled_pages"))
    ensure_champion(tracker)
    bundles = {"champion": Bundle.load(fetch_champion(workspace)), "challenger": Bundle.load(folder)}
    # A rerun on the same labels is the same round, and gets the same verdict.
    last_round = max((other for other in label_revisions(client).values() if other < revision), default=0)
    with tracker.run(BUNDLES, "challenger") as run:
        version = run.register(REGISTERED_NAME, folder)
        run.log_parameters({"against": champion_version(client), "thresholds": bundles["challenger"].thresholds})
        rankers = [Ranker.load(bundle.ranker) for bundle in bundles.values()]
        validation, why_none = _fair_validation(workspace, rankers)
        contest = _contest(bundles, engine, validation=validation, **_fair_held_back(workspace, rankers, last_round))
        for name, trial in vars(contest).items():
            if trial:
                run.log_figures({f"{name}_accuracy/{role}": score for role, score in trial.scores.items()})
        is_better, why = contest.outcome()
        if validation:
            reason = [f"{why}.", *contest.figures()]
        else:
            reason = [why_none, *contest.figures(), f"To promote it all the same: newsloom promote {version}"]
        decision = Decision(run, version, is_better and bool(validation), " ".join(reason))
        client.update_model_version(REGISTERED_NAME, version, decision.message[:_LONGEST_DESCRIPTION])
        client.set_model_version_tag(REGISTERED_NAME, version, REVISION_TAG, revision)
        if decision.promoted:
            promote(client, version)
    mark_trained(workspace, revision)
    return decision


def ensure_champion(tracker: Tracker) -> None:
    if not champion_version(tracker.client):
        with tracker.run(BUNDLES, "shipped") as run, TemporaryDirectory() as folder:
            Bundle.named(None).save(Path(folder))
            version = run.register(REGISTERED_NAME, Path(folder))
            tracker.client.update_model_version(REGISTERED_NAME, version, "The ranker that ships with newsloom.")
            promote(tracker.client, version)


def _fair_validation(workspace: Workspace, rankers: Sequence[Ranker]) -> tuple[list[LabelledPage], str]:
    """The validation pages of sites that neither side learnt from, and what to say if there are none."""
    rows = (row for row in read_labelled_rows(workspace, ["snapshot", "site", "side"]) if row["side"] == "validation")
    seen = {row["site"] for row in rows if any(ranker.has_seen(row["snapshot"]) for ranker in rankers)}
    pages = [page for page in scored_pages(workspace, "validation") if page.snapshot.site not in seen]
    if seen:
        return (
            pages,
            f"the champion was trained on the {len(seen)} validation sites, so they cannot judge between the two.",
        )
    return pages, "there are no validation sites to show that other sites are no worse."


def _fair_held_back(workspace: Workspace, rankers: Sequence[Ranker], last_round: int) -> dict[str, list[LabelledPage]]:
    """The champion may have changed since the pages were held back."""
    revisions = correction_revisions(workspace)
    pages: dict[str, list[LabelledPage]] = {"new_corrections": [], "earlier_corrections": []}
    for page in scored_pages(workspace, "held-back"):
        if not any(ranker.has_seen(page.snapshot.digest) for ranker in rankers):
            is_new = revisions[page.snapshot.digest] > last_round
            pages["new_corrections" if is_new else "earlier_corrections"].append(page)
    return pages


def _contest(bundles: Mapping[str, Bundle], engine: Engine, **trials: Sequence[LabelledPage]) -> Contest:
    everything = [page for pages in trials.values() for page in pages]
    answers = {role: _answers(bundle, everything, engine) for role, bundle in bundles.items()}

    def trial(pages: Sequence[LabelledPage]) -> Trial:
        return Trial(**{role: [judge(answers[role][p.snapshot.digest].fields, p) for p in pages] for role in bundles})

    return Contest(**{name: trial(pages) for name, pages in trials.items()})


def _answers(bundle: Bundle, pages: Sequence[LabelledPage], engine: Engine) -> Answers:
    snapshots = [page.snapshot for page in pages]
    answers = ranker_answers(bundle.ranker, snapshots)
    unsure = [
        snapshot for snapshot in snapshots if unsure_fields(answers[snapshot.digest].confidence, bundle.thresholds)
    ]
    if bundle.adapter and unsure:
        adapter = Adapter.load(bundle.adapter)
        sitting = model_answers(adapter.card.dialect, adapter, engine, bundle.ranker, unsure)
        answers |= cascade_answers(answers, sitting.answers, bundle.thresholds)
    return answers
