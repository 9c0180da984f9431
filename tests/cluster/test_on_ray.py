"""The command on real clusters. Each run takes seconds to start, so each test checks a whole story."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from ipaddress import ip_address

import psutil
import pyarrow.parquet as pq
import pytest
from pyarrow import fs

from evaluation.benchmarks.cluster import write_warc
from newsloom import Extractor, Llm, NewsloomError, extract
from newsloom.cluster.archives import PART_BYTES
from newsloom.cluster.locations import Location
from newsloom.cluster.output import Output
from newsloom.cluster.run import extract_on_ray
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.cascade import outage_in
from newsloom.ranker import SHIPPED
from tests.cluster.inputs import local_rows, pages, parquet, rows, warc
from tests.command import newsloom
from tests.extractor.test_cascade import SURE, UNSURE
from tests.llm.model_server import model_server
from tests.slow_site import ENDLESS, SLOW_SITE
from tests.stories import board, thread

WITHOUT_THE_LEAD = "{title: h1, body: div.story-text, drop: ['p:first-child']}"


def in_background(*arguments, **options):
    return ThreadPoolExecutor().submit(newsloom, "extract", *arguments, **options)


def wait_for(look, run):
    while not run.done():
        with suppress(psutil.Error):
            if found := look():
                return found
        time.sleep(0.05)
    raise AssertionError(f"the run ended first: {run.result().stderr}")


def reading(cluster, name):
    """The workers that have a file of that name open."""
    return [each for each in cluster.workers() if any(name in file.path for file in each.open_files())]


def listening_on(process):
    try:
        return [each.laddr.ip for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
    except psutil.NoSuchProcess:  # Ray starts some that last only a moment.
        return []


def times(folder):
    return {path.name: path.stat().st_mtime_ns for path in folder.iterdir()}


def test_two_nodes_give_the_local_rows_though_workers_are_killed_and_a_rerun_does_only_what_changed(cluster, tmp_path):
    crawl, out, sites, model = (tmp_path / name for name in ("crawl", "out", "sites", "model"))
    for number in range(4):
        warc(crawl / f"{number}" / "long.warc.gz", f"paper-{number}.example", 300)
    warc(crawl / "cut.warc.gz", "cut.example").write_bytes((crawl / "cut.warc.gz").read_bytes()[:-200])
    others = [("https://forum.example/t", thread().encode()), ("https://forum.example/", board().encode()), (None, b"")]
    parquet(crawl / "forum.parquet", others)
    (crawl / "junk.parquet").write_text("Not Parquet at all.")
    sites.mkdir()
    (sites / "paper.yaml").write_text(f"start_urls: https://paper-0.example/\narticle: {WITHOUT_THE_LEAD}")
    Bundle.named(None).save(model)
    options = [crawl, "--templates", sites, "--model", model]
    expected = local_rows(tmp_path, *options, status=1)
    assert sum(len((row["body"] or "").splitlines()) == 3 for row in expected) == 300

    run = in_background(*options, "--ray", cluster.address, "-o", out, status=1)
    wait_for(out.exists, run)
    for folder in (sites, model):  # As on a node that has never seen them.
        folder.rename(folder.with_suffix(".away"))
    (one := wait_for(lambda: reading(cluster, "long.warc"), run)[0]).suspend()
    [other] = wait_for(lambda: set(reading(cluster, "long.warc")) - {one}, run)
    assert one.parent() != other.parent()
    one.kill()
    wait_for(lambda: [each for each in other.children() if "spawn_main" in "".join(each.cmdline())], run)[0].kill()
    messages = run.result().stderr
    assert rows(out) == expected
    assert f"{crawl}/cut.warc.gz: record 3: the file is cut off" in messages
    assert f"{crawl}/junk.parquet: not a readable Parquet file" in messages
    assert len(first := times(out)) == 7

    for folder in (sites, model):
        folder.with_suffix(".away").rename(folder)
    warc(crawl / "cut.warc.gz", "cut.example")
    warc(crawl / "1" / "long.warc.gz", "paper-1.example", 2)
    (crawl / "junk.parquet").unlink()
    (crawl / "forum.parquet").rename(crawl / "renamed.parquet")
    expected = local_rows(tmp_path, *options)
    (crawl / "2" / "long.warc.gz").unlink()  # It has expired, so its records could never be made again.
    again = newsloom("extract", *options, "--ray", cluster.address, "-o", out)
    assert "608 pages, of which 1 failed. Files: 3 written, 2 already finished, 2 removed" in again.stderr
    assert len(times(out).items() & first.items()) == 3
    assert rows(out) == expected


def test_a_finished_file_is_made_again_only_if_its_rows_could_differ(cluster, nowhere, tmp_path):
    source, out, site = tmp_path / "pages.parquet", tmp_path / "out", tmp_path / "site.yaml"
    table = pq.read_table(parquet(source, pages("paper.example", 5)))
    pq.write_table(table.append_column("bulk", [[os.urandom(PART_BYTES // 4) for _ in range(5)]]), source, 2)
    site.write_text("start_urls: https://paper.example/")
    newsloom("extract", source, "--templates", site, "--ray", cluster.address, "-o", out)
    assert (len(times(out)), rows(out)) == (2, local_rows(tmp_path, source))

    def has_work(**options):
        try:
            return extract_on_ray([source], out, nowhere, **{"templates": site} | options).skipped != 2
        except NewsloomError as error:
            return str(error).startswith("Cannot join Ray")

    Bundle(SHIPPED, None, {}).save(tmp_path / "copy")
    Bundle(SHIPPED, None, {"title": 0.5}).save(tmp_path / "other")
    assert not has_work(model=tmp_path / "copy", deadline=60, workers=7)
    assert has_work(model=tmp_path / "other")
    assert has_work(kind="article")
    assert has_work(templates=None)
    assert extract_on_ray([], out, nowhere).removed == 0
    site.write_text("start_urls: https://paper.example/\narticle: {title: h1}")
    assert has_work()
    site.write_text("start_urls: https://paper.example/")
    assert not has_work()
    whole = min(out.iterdir()).read_bytes()
    for damaged in (b"PAR1 and no more", whole[:-208] + b"\xff" * 200 + whole[-8:]):
        min(out.iterdir()).write_bytes(damaged)
        assert has_work()


@pytest.fixture
def bundle(trained, tmp_path):
    threshold = sum(extract(html).confidence["title"] for html in (UNSURE, SURE)) / 2
    Bundle(SHIPPED, trained[0].input("lora_adapter"), {"title": threshold}).save(tmp_path / "bundle")
    return tmp_path / "bundle"


def test_only_an_outage_of_the_language_model_leaves_a_file_unfinished(bundle, tiny_model):
    def outage(**settings):
        with model_server(tiny_model, **settings) as server:
            return outage_in(Extractor(model=bundle, llm=Llm(backend=server.url)).extract(UNSURE))

    assert "HTTP 503" in outage(status=503)
    assert outage(obeys_grammar=False) is None


def test_a_language_model_that_workers_could_not_use_is_refused_first(bundle, nowhere, tmp_path):
    source = warc(tmp_path / "a.warc.gz", "paper.example")
    for backend, message in [("auto", "is a vLLM server"), (f"http://{nowhere}", "did not answer")]:
        with pytest.raises(NewsloomError, match=message):
            extract_on_ray([source], tmp_path / "out", nowhere, model=bundle, llm=Llm(backend=backend))


def test_from_and_to_an_object_store_with_unsure_pages_going_to_a_server(cluster, s3, bundle, tiny_model, tmp_path):
    write_warc(tmp_path / "in" / "день 1?.warc.gz", [("https://a.example/", html) for html in (SURE, UNSURE, UNSURE)])
    parquet(tmp_path / "in" / "pages.parquet", [(None, UNSURE), (None, SURE)])
    s3.create_dir("news/in")
    fs.copy_files(str(tmp_path / "in"), "news/in", destination_filesystem=s3)
    with model_server(tiny_model) as server:
        options = ["s3://news", "--model", bundle, "--backend", server.url, "--kind", "article"]
        expected = local_rows(tmp_path, *options)
        newsloom("extract", *options, "--ray", cluster.address, "-o", "s3://news/records")
        assert (len(expected), server.completions) == (5, 3 + 3)
        assert rows("news/records", s3) == expected
        again = newsloom("extract", *options, "--ray", cluster.address, "-o", "s3://news/records")
    assert "0 written, 2 already finished" in again.stderr


def test_our_own_cluster_stays_on_loopback_and_a_page_that_hangs_costs_no_other(on_ray, serve, tmp_path, monkeypatch):
    proxy = serve({})
    for name, value in {"http_proxy": proxy.url, "https_proxy": proxy.url, "no_proxy": "127.0.0.1"}.items():
        monkeypatch.setenv(name, value)
    hanging = ("https://slow.example/story/0", ENDLESS)
    write_warc(tmp_path / "a.warc.gz", [*pages("one.example", 2), hanging, *pages("two.example", 2)])
    (tmp_path / "slow.yaml").write_text(SLOW_SITE)
    options = ["--templates", tmp_path / "slow.yaml", "--timeout", 4]
    before = psutil.Process().children(recursive=True)
    run = in_background(tmp_path / "a.warc.gz", *options, "--ray", "local", "-o", tmp_path / "out")
    wait_for(lambda: list((tmp_path / "out").iterdir()) if (tmp_path / "out").exists() else None, run)
    ours = [each for each in psutil.Process().children(recursive=True) if each not in before]
    listening = [ip for each in ours for ip in listening_on(each)]
    run.result()
    assert {ip_address(ip.removeprefix("::ffff:")).is_loopback for ip in listening} == {True}
    assert proxy.requests == []
    errors = {row["url"]: row["error"] for row in rows(tmp_path / "out")}
    assert (errors.pop(hanging[0]), list(errors.values())) == ("no answer within 4 s", [None] * 4)
    assert psutil.wait_procs(ours, timeout=30)[1] == []
    [stamp] = Output(Location.named(tmp_path / "out")).stamps().values()
    assert (stamp.is_finished(deadline=4), stamp.is_finished(deadline=5)) == (True, False)
