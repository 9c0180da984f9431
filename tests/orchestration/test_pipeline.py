"""Real Dagster runs, with a tiny real model."""

import signal
from pathlib import Path

import dagster as dg
import pytest

from assets.resources import RecipeResource
from newsloom import Extractor
from newsloom.errors import InputError, NewsloomError
from newsloom.extractor.registry import champion_version
from newsloom.home import Home
from orchestration.definitions import defs
from orchestration.pipeline import run_pipeline
from orchestration.sample import serve_sample
from orchestration.schedules import hourly_crawl, weekly_retraining
from tests.orchestration.daemon import launch, metadata, tick
from tests.stories import board, row_of, stories, write_corpus
from training.tracking import EVALUATION, RECORDS, Tracker

EXTRACTORS = {"GNE", "Newspaper3k", "trafilatura", "first candidate", "untuned", "tuned", "ranker", "cascade"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory, recipe_file):
    """The sample sites and a dead one, from the crawl to the champion."""
    home = Home(tmp_path_factory.mktemp("pipeline"))
    with serve_sample(home.sites):
        (home.sites / "dead.yaml").write_text("start_urls: http://127.0.0.1:1/")
        entries = [{"href": f"/topic/{number}"} for number in range(12)]
        boards = write_corpus(
            home.root / "b.jsonl", [{"html": board(), "url": "https://f.example/", "entries": entries}]
        )
        return home, run_pipeline(home, recipe_file, [boards], home.sites)


def test_every_asset_is_materialized_and_a_dead_site_fails_no_other(finished):
    _, outcome = finished
    assert set(outcome) == {key.to_user_string() for key in defs.resolve_all_asset_keys()}
    assert outcome["crawl_snapshots"]["dead_sites"] == 1
    assert outcome["labelled_pages"]["dagster/row_count"] == 60
    assert all(outcome["labelled_pages"]["sites"].values())


def test_each_extractor_has_a_run_with_the_same_figures_and_the_report(finished):
    home, outcome = finished
    client = Tracker(home).client
    runs = client.search_runs([client.get_experiment_by_name(EVALUATION).experiment_id])
    assert {run.info.run_name for run in runs} == EXTRACTORS
    for run in runs:
        assert {"accuracy", "precision", "recall", "f1", "title/f1", "body/accuracy"} <= set(run.data.metrics)
        assert run.data.params["dataset_digest"] == outcome["cot_dataset"]["digest"]
        assert [file.path for file in client.list_artifacts(run.info.run_id)] == ["report.html"]
        link = outcome["evaluation_report"][f"MLflow: {run.info.run_name}"]
        assert link.endswith(f"/runs/{run.info.run_id}?workflowType=machine_learning")
    figures = {run.info.run_name: run.data.metrics for run in runs}
    assert figures["untuned"]["answered"] == figures["tuned"]["answered"] == 100
    assert figures["cascade"]["accuracy"] >= figures["ranker"]["accuracy"] > 75


def test_a_corpus_of_listings_is_scored_in_mlflow_and_the_report(finished):
    home, outcome = finished
    client = Tracker(home).client
    [run] = client.search_runs([client.get_experiment_by_name(RECORDS).experiment_id])
    assert run.data.metrics["entry/f1"] == 100
    assert "<td>Entry F1</td>" in Path(outcome["evaluation_report"]["report"]).read_text()


def test_the_champion_extracts(finished, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_HOME", str(finished[0].root))
    [page] = stories(1, 0, 0, 1)
    assert Extractor(model="champion").extract(page.snapshot.html).title == page.fields.title


def test_the_registry_has_a_champion_and_the_challengers_verdict(finished):
    home, outcome = finished
    client, verdict = Tracker(home).client, outcome["champion"]
    assert champion_version(client) == ("2" if verdict["promoted"] else "1")
    assert client.get_model_version("newsloom", "2").description == verdict["summary"]
    assert "validation pages" in verdict["summary"]


def test_progress_comes_through_pipes_into_the_runs_log(finished):
    with dg.DagsterInstance.from_config(str(finished[0].dagster)) as instance:
        [run] = instance.get_runs(dg.RunsFilter(job_name="retrain"))
        messages = [entry.user_message for entry in instance.all_logs(run.run_id)]
    assert any(message.startswith("Step 10 of 10: eval_loss") for message in messages)


def test_a_later_crawl_finds_the_sample_on_new_ports_and_labels_nothing_anew(finished, monkeypatch):
    home, _ = finished
    monkeypatch.setenv("NEWSLOOM_HOME", str(home.root))
    with serve_sample(home.sites), dg.DagsterInstance.from_config(str(home.dagster)) as instance:
        again = launch("crawl", tick(hourly_crawl, instance), instance)
        assert metadata(again, "crawl_snapshots")["dead_sites"] == metadata(again, "site_health")["with_alarms"] == 1
        assert not tick(weekly_retraining, instance).run_requests


def test_bad_data_stops_training_and_the_message_names_the_rows(workspace, tmp_path):
    rows = [row_of(page) for page in stories()]
    rows[3]["published"] = "2999-01-01"
    with pytest.raises(NewsloomError, match=f"(?s)labels_are_sound stopped the run.*{rows[3]['url']} \\(2999-01-01\\)"):
        run_pipeline(workspace, "sample", [write_corpus(tmp_path / "bad.jsonl", rows)])
    assert {stage.name for stage in workspace.derived.iterdir()} == {"clean_pages", "labelled_pages", "record_scores"}


def test_bad_input_is_named_without_a_traceback(workspace, tmp_path):
    with pytest.raises(NewsloomError, match=r"^labelled_corpus: \S+/c.jsonl, row 1: no `html`; the row has url$"):
        run_pipeline(workspace, "sample", [write_corpus(tmp_path / "c.jsonl", [{"url": "https://a.example/"}])])
    (tmp_path / "cut.warc").write_bytes(b"WARC/1.1\r\nWARC-Type: response\r\nContent-Length: 900\r\n\r\nHTTP/1.1 200")
    with pytest.raises(NewsloomError, match=r"^crawl_snapshots: \S+/cut.warc: [^\n]+$"):
        run_pipeline(workspace, "sample", warcs=[tmp_path / "cut.warc"])
    with pytest.raises(NewsloomError, match="has no pages to learn from"):
        run_pipeline(workspace, "sample")


def test_ctrl_c_ends_a_run_without_a_traceback(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("assets.snapshots.import_corpus", lambda *_: signal.raise_signal(signal.SIGINT))
    with pytest.raises(NewsloomError, match=r"^The run was stopped in labelled_corpus\.[^\n]+$"):
        run_pipeline(workspace, "sample", [write_corpus(tmp_path / "c.jsonl", map(row_of, stories()))])


def test_a_recipes_settings_can_be_replaced_from_the_launchpad():
    recipe = RecipeResource(name="paper", epochs=1.0, style="writing").load()
    assert (recipe.epochs, recipe.style, recipe.processes) == (1, "writing", 8)
    with pytest.raises(InputError, match="style"):
        RecipeResource(style="shouting").load()
