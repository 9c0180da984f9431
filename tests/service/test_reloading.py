import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil

from newsloom.extractor.bundle import Bundle
from newsloom.extractor.llm_setup import Llm
from newsloom.extractor.registry import CHAMPION, REGISTERED_NAME
from newsloom.home import Home
from newsloom.ranker import SHIPPED
from tests.command import newsloom
from tests.service.running import eventually, with_settings
from tests.stories import story
from training.tracking import Tracker

PAGE = story("paper.example").snapshot
SITE = "start_urls: https://paper.example/\narticle: {title: h1, body: .story-text}"


@contextmanager
def under_load(service):
    """Yields the bundles that answered, and checks that no request failed."""
    bundles, enough = set(), threading.Event()

    def keep_asking():
        while not enough.wait(0.05):
            reply = service.post("/extract", PAGE.html)
            assert reply.status == 200
            bundles.add(reply.headers["newsloom-bundle"])

    with ThreadPoolExecutor() as threads:
        clients = [threads.submit(keep_asking) for _ in range(4)]
        try:
            eventually(lambda: bundles)
            yield bundles
        finally:
            enough.set()
    for client in clients:
        client.result()


def health(service):
    return service.get("/health").json()


def title_is_by(service):
    return service.post(f"/extract?url={PAGE.url}", PAGE.html).json()["evidence"]["title"]["extractor"]


def register(workspace, folder):
    tracker = Tracker(workspace)
    with tracker.run("bundles", folder.name) as run:
        return tracker, run.register(REGISTERED_NAME, folder)


def promote(tracker, version):
    tracker.client.set_registered_model_alias(REGISTERED_NAME, CHAMPION, version)


def test_a_new_champion_takes_over_under_load_and_a_broken_one_does_not(workspace, tmp_path):
    shipped, challenger = Bundle.named(None), Bundle(SHIPPED, None, {"title": 0.5})
    challenger.save(tmp_path / "good")
    shutil.copytree(tmp_path / "good", tmp_path / "broken")
    (tmp_path / "broken/ranker/ranker.json").write_text("{")
    good, broken = (register(workspace, tmp_path / name) for name in ("good", "broken"))

    with with_settings(Home(workspace.root)) as service, under_load(service) as bundles:
        promote(*good)
        eventually(lambda: challenger.digest in bundles)
        eventually(lambda: len(service.workers()) == 1)

        promote(*broken)
        assert "the ranker cannot be read" in eventually(lambda: health(service)["faults"])["model"]
        assert (health(service)["status"], health(service)["bundle"]) == ("stale", challenger.digest)
        assert b'newsloom_stale{source="model"} 1' in service.get("/metrics").data

        promote(*good)
        eventually(lambda: health(service)["status"] == "ok")
        assert bundles == {shipped.digest, challenger.digest}
        assert service.log.count("Keeping the model") == 1


def test_site_files_are_followed_and_a_broken_one_changes_nothing(tmp_path):
    home = Home(tmp_path)
    with with_settings(home) as service, under_load(service):
        assert title_is_by(service) == "ranker"
        home.sites.mkdir()
        (home.sites / "paper.yaml").write_text(SITE)
        eventually(lambda: title_is_by(service) == "template")

        (home.sites / "paper.yaml").write_text("article: {")
        assert "paper.yaml" in eventually(lambda: health(service)["faults"])["sites"]
        assert title_is_by(service) == "template"

        (home.sites / "paper.yaml").unlink()
        eventually(lambda: health(service)["status"] == "ok")
        assert title_is_by(service) == "ranker"
        # MLflow would have brought pandas, and made its database.
        assert not any("pandas" in mapped.path for mapped in psutil.Process(service.process.pid).memory_maps())
        assert not home.has_registry


def test_a_named_model_and_site_file_serve_in_place_of_the_homes(tmp_path):
    (tmp_path / "paper.yaml").write_text(SITE)
    (bundle := Bundle(SHIPPED, None, {"title": 0.5})).save(tmp_path / "bundle")
    with with_settings(Home(tmp_path), model=str(tmp_path / "bundle"), templates=tmp_path / "paper.yaml") as service:
        assert (health(service)["bundle"], title_is_by(service)) == (bundle.digest, "template")


def test_a_bundle_without_an_adapter_serves_though_a_back_end_is_named(caplog):
    assert Llm(backend="vllm").setup(Bundle.named(None)) is None
    assert "has no adapter" in caplog.text


def test_what_cannot_load_at_the_start_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_HOME", str(tmp_path))
    assert "has no champion yet" in newsloom("serve", "--port", 0, "--model", "champion", status=1, timeout=60).stderr
