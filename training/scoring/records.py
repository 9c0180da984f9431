"""Scoring the finder of repeating records on the home's corpora of threads, listings and pagination."""

from pydantic import TypeAdapter

from evaluation.records import RecordScores
from newsloom.files import replacing
from training.importing import record_corpora
from training.records.study import cross_validate
from training.tracking import RECORDS, Run, Tracker
from training.workspace import Workspace

_SCORES = TypeAdapter(dict[str, RecordScores])
_FILE = "scores.json"


def score_records(workspace: Workspace) -> tuple[dict[str, RecordScores], dict[str, Run]]:
    """Each corpus's figures for unseen sites, and its MLflow run."""
    tracker, scores, runs = Tracker(workspace), {}, {}
    for path in record_corpora(workspace):
        found = cross_validate(path)
        name = f"{found.kind} {path.stem[-16:-8]}"
        scores[name] = found
        with tracker.run(RECORDS, name) as runs[name]:
            runs[name].log_parameters({"kind": found.kind, "corpus": path.name})
            runs[name].log_scores(found.figures, found.intervals)
    with replacing(workspace.output("record_scores")) as folder:
        folder.mkdir()
        (folder / _FILE).write_bytes(_SCORES.dump_json(scores))
    return scores, runs


def read_record_scores(workspace: Workspace) -> dict[str, RecordScores]:
    return _SCORES.validate_json((workspace.input("record_scores") / _FILE).read_bytes())
