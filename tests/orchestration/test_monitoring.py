"""Months of monitoring in a minute or two: real Dagster runs, against sites on loopback that change."""

import dagster as dg
import pytest
import yaml
from filelock import FileLock

from assets.monitoring import extracted_records
from assets.resources import HomeResource
from evaluation.matching import is_right
from newsloom.errors import InputError
from newsloom.selection import FIELDS
from orchestration.schedules import hourly_crawl
from tests.command import newsloom
from tests.orchestration.daemon import failed_checks, launch, metadata, sense, tick
from tests.sites import Paper, reply, stored
from tests.stories import sites_on, write_corpus
from tests.training.redesigns import todays_date_on_top
from training import extracting

RULES = {"title": "article h1", "authors": "a[rel=author]", "published": ".dateline", "body": ".story-text"}


def watch(workspace, paper, **keys):
    workspace.sites.mkdir(exist_ok=True)
    site = {"name": paper.name, "start_urls": paper.server.url, "language": "en", "crawl": {"delay": 0}, **keys}
    (workspace.sites / f"{paper.name}.yaml").write_text(yaml.safe_dump(site))
    return paper


def crawl(instance):
    return launch("crawl", tick(hourly_crawl, instance), instance)


def mistakes(workspace, paper):
    records = stored(workspace, sites=[paper.name])
    return {
        (path, field)
        for path, label in paper.labels.items()
        for field in FIELDS
        if not is_right(field, getattr(records[path], field), getattr(label, field))
    }


def correct(workspace, paper, paths, **changes):
    rows = [{"url": paper.server.url + path, **dict(paper.labels[path]), **changes} for path in paths]
    newsloom("labels", "import", write_corpus(workspace.root / "corrections.jsonl", rows))


def test_a_redesigned_site_is_noticed_corrected_retrained_and_rolled_back(
    workspace, instance, serve, recipe_file, monkeypatch
):
    monkeypatch.setenv("NEWSLOOM_RECIPE", recipe_file)
    monkeypatch.setenv("NEWSLOOM_QUIET_MINUTES", "0")
    # It hashes to the test side, where nothing but its corrections can bring it into training.
    changing = watch(workspace, Paper(serve, sites_on("test", 1)[0], 6), article=RULES)
    judge = watch(workspace, Paper(serve, sites_on("validation", 1)[0], 4), article=RULES)
    bystander = watch(workspace, Paper(serve, sites_on("train", 1)[0], 6))
    first = crawl(instance)
    assert not failed_checks(first)
    assert metadata(first, "crawl_snapshots")["new_labels"] == 10
    assert not sense(instance).run_requests
    assert not any(mistakes(workspace, paper) for paper in (changing, judge, bystander))

    changing.publish(9, todays_date_on_top)
    redesigned = list(changing.labels)[6:]
    second = crawl(instance)
    assert mistakes(workspace, changing) == {(path, "published") for path in redesigned}
    [check] = failed_checks(second).values()
    alarms = [row.data["alarm"] for row in check.metadata["alarms"].records]
    assert check.check_name == "sites_are_healthy"
    assert all(alarm.startswith(f"{changing.name}: ") for alarm in alarms)
    for news in ("the layout is new", "pages wait for review", "a template is proposed"):
        assert any(news in alarm for alarm in alarms)
    table = metadata(second, "site_health")["health"].records
    assert [row.data["state"] for row in table] == ["ALARM", "ok", "ok"]

    correct(workspace, changing, redesigned[:5])
    uncorrected = {(path, "published") for path in redesigned[5:]}
    assert mistakes(workspace, changing) == uncorrected
    retrained = launch("retrain", asked := sense(instance), instance, without=["base_model_comparison"])
    assert metadata(retrained, "labelled_pages")["pages"] == {"train": 9, "held-back": 2, "validation": 4}
    assert metadata(retrained, "champion")["summary"] == (
        "Version 2 is the new champion: it gains on the held-back corrections. "
        "It scores 100.0 on 2 held-back corrections, and the champion 75.0. "
        "It scores 100.0 on 4 validation pages, and the champion 100.0."
    )
    assert not any(mistakes(workspace, paper) for paper in (changing, judge, bystander))

    # Each story is put down to its editor. The held-back ones agree, so only other sites can show the harm.
    correct(workspace, bystander, bystander.labels, authors=["Gwen Harlow"])
    # The harm is the ranker's, so the last round's adapter serves again.
    language_model = ["cot_dataset", "base_model_comparison", "lora_adapter"]
    misled = launch("retrain", asked := sense(instance, asked.cursor), instance, without=language_model)
    assert "Version 3 is not promoted: it is worse on the validation sites" in metadata(misled, "champion")["summary"]
    assert not mistakes(workspace, changing)
    assert not sense(instance, asked.cursor).run_requests

    assert "Version 1, the shipped ranker, is the champion again" in newsloom("rollback").stdout
    crawl(instance)
    assert mistakes(workspace, changing) == uncorrected


def test_a_quiet_hour_fails_no_check_and_blocked_sites_stop_no_other(workspace, instance, serve):
    good, walled = watch(workspace, Paper(serve, "good")), watch(workspace, Paper(serve, "walled"))
    assert not failed_checks(crawl(instance))

    walled.publish(1)
    walled.pages["/story/5"] = None
    quiet = crawl(instance)
    assert not failed_checks(quiet)
    looked_over = metadata(quiet, "crawl_snapshots")
    assert (looked_over["pages"], looked_over["dropped"]) == (0, {"error page": 1})

    good.publish(1)
    walled.publish(20)
    walled.pages = dict.fromkeys(walled.pages, reply("<h1>Forbidden</h1>", 403))
    blocked = crawl(instance)
    assert set(failed_checks(blocked)) == {"crawl_is_sound", "sites_are_healthy"}
    assert [row.data["state"] for row in metadata(blocked, "site_health")["health"].records] == ["ALARM", "ok"]
    assert not mistakes(workspace, good)


def test_a_crawl_leaves_the_records_to_a_run_that_is_already_reading_them(workspace, monkeypatch, caplog):
    monkeypatch.setattr(extracting, "_SECONDS_TO_WAIT", 0)
    workspace.snapshots.mkdir()
    with FileLock(workspace.locks / "rereading"):
        assert not extracting.extract_to_store(workspace, [])
    assert "Another run is reading the archive" in caplog.text


@pytest.mark.parametrize("config", [{"ray_address": "local"}, {"output": "records/"}])
def test_ray_needs_both_an_address_and_an_output(workspace, config):
    resources = {"home": HomeResource(folder=str(workspace.root))}
    with pytest.raises(InputError, match="set both `ray_address` and `output`"):
        dg.materialize([extracted_records], {"ops": {"extracted_records": {"config": config}}}, resources=resources)
