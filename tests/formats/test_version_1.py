"""What the first release stored opens, whole. Never edit or regenerate the folder `1`: a new format adds a folder.

home.tar.xz is a home after two crawls of two invented sites, a correction, an imported corpus and two champions, the
second with an adapter for the tests' tiny model. postgresql.sql.xz is its database on PostgreSQL. The other files are
what it exported, what Ray made of its archive, and files that people write, with every key.
"""

import json
import lzma
import subprocess
import sys
import tarfile
from pathlib import Path

import psycopg
import pytest
import yaml

from newsloom import Extractor, Llm
from newsloom.cluster.locations import Location
from newsloom.cluster.output import Output
from newsloom.crawl.warc import read_snapshots, warc_files
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.registry import fetch_champion
from newsloom.llm.backends import Request
from newsloom.llm.backends.transformers import TransformersBackend
from newsloom.monitor.health import check_health
from newsloom.ranker import Ranker
from newsloom.store.record import StoredPost
from tests.command import newsloom
from tests.databases import on_sqlite
from tests.sites import stored
from tests.stories import board, story, thread
from training.cot.dataset import open_dataset
from training.ranker import train_ranker
from training.recipe import load_recipe
from training.release.champions import champions_revision, roll_back
from training.workspace import Workspace

FILES = Path(__file__).with_name("1")
STORY = story("unseen.example")


@pytest.fixture(name="home")
def old_home(home):
    with tarfile.open(FILES / "home.tar.xz") as archive:
        archive.extractall(home.root.parent, filter="data")
    if not home.database_files:
        with psycopg.connect(home.database_url) as connection:
            connection.execute(lzma.decompress((FILES / "postgresql.sql.xz").read_bytes()))
    return home


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def as_far_as(old, new):
    """`new` without the keys that `old` lacks, since a later release may add some."""
    if isinstance(old, dict):
        return {key: as_far_as(old[key], new[key]) for key in old}
    return [as_far_as(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def assert_exports(name, *command):
    expected = rows((FILES / name).read_text(encoding="utf-8"))
    assert as_far_as(expected, rows(newsloom(*command).stdout)) == expected


def test_records_revisions_posts_labels_and_health_are_whole(home):
    assert_exports("records.jsonl", "export", "--revisions")
    assert_exports("labels.jsonl", "labels", "export")
    assert {health.site: health.alarms for health in check_health(home)} == {"forum": [], "paper": []}


def test_a_new_copy_joins_a_stored_storys_group(home, file):
    old = stored(home)["/story/0"]
    file("/copy", title="Another headline", body=f"{old.body} The mayor had no comment.")
    assert stored(home)["/copy"].story == old.story


@on_sqlite
def test_the_archive_is_read_again_and_the_correction_holds(home):
    (home.root / "mlflow.db").unlink()
    sites = [snapshot.site for path in warc_files(home.snapshots) for snapshot in read_snapshots(path)]
    assert (sites.count("paper"), sites.count("forum")) == (5, 8)
    before = stored(home)
    assert newsloom("reextract", "--all").stdout == "9 unchanged, 2 list page\n"
    after = stored(home)
    assert after.keys() == before.keys()
    assert after["/story/2"].authors == ["Зоя Лапшина"]


@on_sqlite
def test_the_champion_answers_trains_on_and_rolls_back(home, tiny_model):
    subprocess.run([sys.executable, "-m", "mlflow", "db", "upgrade", home.tracking_uri], check=True)
    bundle = Bundle.load(folder := fetch_champion(home))
    assert (bundle.digest, bundle.thresholds, champions_revision(home)) == ("46c7d3c25fbb", {"authors": 0.01}, 6)
    article = Extractor(model=folder, llm=Llm(mode="off")).extract(STORY.snapshot.html)
    assert {name: getattr(article, name) for name, _ in STORY.fields} == dict(STORY.fields)
    assert train_ranker([STORY], [], Ranker.load(bundle.ranker)).ranker.has_seen(STORY.snapshot.digest)

    adapter, requests = Llm().setup(bundle).adapter, [Request([1, 2, 3], "[a-z ]{80}", 80)]
    tuned, untuned = (TransformersBackend(tiny_model, one, 1).complete(requests) for one in (adapter, None))
    assert tuned != untuned

    roll_back(home)
    assert Bundle.load(fetch_champion(home)).digest == "f9e3cfea43b5"


@on_sqlite
def test_the_dataset_opens(home):
    dataset, manifest = open_dataset(Workspace(home.root))
    assert dataset.num_rows == manifest.examples == {"train": 3, "validation": 1, "test": 1}
    assert dataset["train"][0]["messages"][-1]["content"].startswith("1. Page:")


def test_rays_output_is_known_to_be_finished():
    stamps = Output(Location.named(FILES / "ray")).stamps().values()
    assert [(stamp.pages, stamp.is_finished(30)) for stamp in stamps] == [(12, True), (1, True)]


def test_each_template_of_a_site_file_fits():
    extractor = Extractor(templates=FILES / "site.yaml")
    article = extractor.extract(STORY.snapshot.html)
    assert {evidence.extractor for evidence in article.evidence.values()} == {"template"}
    assert {name: getattr(article, name) for name, _ in STORY.fields} == dict(STORY.fields)
    posts, entries = extractor.extract_thread(thread(3)), extractor.extract_listing(board(12))
    assert (posts.extractor, len(posts.posts), posts.posts[1].author) == ("template", 3, "Bram Olsen")
    assert (entries.extractor, len(entries.entries), entries.entries[5].views) == ("template", 12, 105)


def test_a_recipe_keeps_every_setting():
    written = yaml.safe_load((FILES / "recipe.yaml").read_bytes())
    assert as_far_as(written, load_recipe(str(FILES / "recipe.yaml")).model_dump()) == written


@on_sqlite
def test_a_filter_file_sets_the_weights(home, file):
    home.filters.write_bytes((FILES / "filters.yaml").read_bytes())
    file("/new", kind="thread", posts=[StoredPost(text="Ahoy", level="Harbour Master")])
    assert stored(home)["/new"].weight == 3
