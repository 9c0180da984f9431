from dataclasses import replace
from datetime import UTC, datetime

import pytest

from newsloom.crawl.warc import read_snapshots, warc_files
from newsloom.monitor.archived import archive_page
from newsloom.store.database import Database
from newsloom.store.label_store import LabelStore
from newsloom.store.labels import Label
from newsloom.templates.site_file import Site
from tests.stories import story
from training.cleaning import CleaningSummary, clean_pages, clean_rows, read_clean_rows
from training.page_cleaning import clean, is_garbled

PAGE = story("paper.example")
RUSSIAN = "Совет одобрил строительство нового моста через гавань."


def test_noise_is_cut_and_no_labelled_field_with_it():
    cleaned = clean(PAGE.snapshot)
    assert set(cleaned.blocks_cut) == {"navigation", "comments", "footer"}
    assert all(
        value in cleaned.text for value in (PAGE.fields.title, PAGE.fields.authors[0], PAGE.fields.body, "09:30")
    )
    assert not any(noise in cleaned.text for noise in ("Front page", "First comment", "All rights"))


def test_every_dropped_page_has_a_counted_reason():
    garbled = f"<p>{RUSSIAN.encode().decode('latin-1')}</p>".encode()
    bodies = [PAGE.snapshot.html, PAGE.snapshot.html, b" ", b"<html><body></body></html>", b"%PDF-1.7\n\0\1\2", garbled]
    snapshots = [replace(PAGE.snapshot, html=html) for html in bodies] + [replace(PAGE.snapshot, status=404)]
    summary = CleaningSummary()
    assert len(list(clean_rows(snapshots, summary))) == len(snapshots)
    assert summary.kept == 1
    assert summary.dropped == {"duplicate": 1, "empty": 2, "not HTML": 1, "garbled": 1, "error page": 1}


def test_a_crawled_page_is_parsed_only_if_it_has_a_label_or_its_site_has_rules(workspace):
    ruled, labelled, neither = story("ruled.example"), story("plain.example"), story("plain.example", 1)
    with Database(workspace) as database:
        for page in (ruled, labelled, neither):
            archive_page(workspace, database, replace(page.snapshot, fetched_at=datetime.now(UTC)))
        LabelStore(database).add(
            [Label(snapshot=labelled.snapshot.digest, origin="correction", fields=labelled.fields)]
        )
    rules = Site(start_urls="https://ruled.example/", article={"title": "h1"})
    clean_pages(workspace, [rules, Site(start_urls="https://plain.example/")])
    assert [row["url"] for row in read_clean_rows(workspace)] == [ruled.snapshot.url, labelled.snapshot.url]

    next(path for path in warc_files(workspace.snapshots) if next(read_snapshots(path)).site == rules.name).unlink()
    assert clean_pages(workspace, [rules]).kept == 1


@pytest.mark.parametrize(
    "text", [RUSSIAN, "新桥今天通车", "Brücke für Fußgänger geöffnet", "«L’été est arrivé» à São Tomé", "الجسر الجديد"]
)
def test_garbled_text_is_told_from_sound_text(text):
    assert not is_garbled(text)
    assert is_garbled(text.encode().decode("cp1252", errors="replace"))
