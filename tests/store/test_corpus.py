import json
from datetime import UTC, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from newsloom.errors import InputError
from newsloom.store.corpus import read_corpus
from newsloom.store.labels import Fields
from tests.stories import write_corpus

ROW = {"html": "<h1>Мост</h1>", "url": "https://www.news.example.co.uk/a", "title": "Мост", "authors": []}


def test_parquet_and_jsonl_give_the_same_page(tmp_path):
    moment = datetime(2024, 3, 5, 9, 30, tzinfo=UTC)
    pq.write_table(
        pa.Table.from_pylist([ROW | {"html": ROW["html"].encode(), "published": moment}]), tmp_path / "c.parquet"
    )
    [page] = read_corpus(tmp_path / "c.parquet")
    assert page.snapshot.site == "example.co.uk"
    assert page.fields == Fields(title="Мост", authors=[], published="2024-03-05T09:30:00+00:00", body=None)
    assert list(read_corpus(write_corpus(tmp_path / "c.jsonl", [ROW | {"published": moment.isoformat()}]))) == [page]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it_gives_the_clean_result(tmp_path, encoding):
    clean = list(read_corpus(write_corpus(tmp_path / "clean.jsonl", [ROW, ROW])))
    line = json.dumps({name.upper(): value for name, value in ROW.items()}, ensure_ascii=False)
    (tmp_path / "SAVED.JSONL").write_bytes(f"{line}\r\n\r\n{{}}\r\n{line}\r\n".encode(encoding))
    assert list(read_corpus(tmp_path / "SAVED.JSONL")) == clean


def test_a_tables_empty_rows_and_cells_say_nothing(tmp_path):
    blank = {"lang": "", "fetched_at": "", "benchmark": "", "site": "", "body": float("nan")}
    rows = [ROW | blank, dict.fromkeys(ROW) | blank]
    pq.write_table(pa.Table.from_pylist(rows), tmp_path / "c.parquet")
    assert list(read_corpus(tmp_path / "c.parquet")) == list(read_corpus(write_corpus(tmp_path / "c.jsonl", [ROW])))


@pytest.mark.parametrize(
    ("field", "written", "read"),
    [
        ("published", "2024-03-04 09:30", "2024-03-04T09:30"),
        ("published", "2024/03/04", "2024-03-04"),
        ("published", "20240304", "2024-03-04"),
        ("published", "04.03.2024", "2024-03-04"),
        ("published", "3/14/2024", "2024-03-14"),
        ("published", "04-Mar-2024", "2024-03-04"),
        ("published", "March 4, 2024 9:30 PM", "2024-03-04T21:30"),
        ("published", "Mon, 04 Mar 2024 09:30:00 +0100", "2024-03-04T09:30:00+01:00"),
        ("published", "2024-03-04 09:30:00 +01:00", "2024-03-04T09:30:00+01:00"),
        ("published", "2024年3月4日", "2024-03-04"),
        ("published", 1709544600000, "2024-03-04T09:30:00+00:00"),
        ("published", " ", ""),
        ("authors", "Ada Quill; Bram Olsen", ["Ada Quill", "Bram Olsen"]),
        ("authors", "Ada Quill, Bram Olsen and Cleo Marsh", ["Ada Quill", "Bram Olsen", "Cleo Marsh"]),
        ("authors", "Staff reporter", ["Staff reporter"]),
        ("authors", [" "], []),
        ("authors", "", []),
        ("body", "One.\r\nTwo.\r\n", "One.\nTwo."),
    ],
)
def test_labels_in_other_spellings(tmp_path, field, written, read):
    [page] = read_corpus(write_corpus(tmp_path / "c.jsonl", [ROW | {field: written}]))
    assert getattr(page.fields, field) == read


@pytest.mark.parametrize(("written", "read"), [("zh-CN", "zh-Hans"), ("zh_TW", "zh-Hant"), ("EN-gb", "en")])
def test_languages_are_spelled_one_way(tmp_path, written, read):
    [page] = read_corpus(write_corpus(tmp_path / "c.jsonl", [ROW | {"lang": written}]))
    assert page.snapshot.language == read


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"url": ROW["url"], "text": "x"}, "no `html`; the row has url, text"),
        ({"html": "<p>x", "title": "x"}, "needs a `url` or a `site`"),
        (ROW | {"published": "03/04/2024"}, "'03/04/2024' could have the day or the month first"),
        (ROW | {"published": "13/04/24"}, "not one time with its full year"),
        (ROW | {"published": "4 March"}, "not one time with its full year"),
        (ROW | {"published": "4 March 2024 or 6 March 2024"}, "not one time"),
        (ROW | {"fetched_at": 45355}, "fetched_at: '45355' is not one time"),
        (ROW | {"authors": [{"name": "Jo"}]}, "authors"),
        (["html"], "expected an object"),
    ],
)
def test_a_bad_row_is_named_with_its_cause(tmp_path, row, cause):
    with pytest.raises(InputError, match=f"c.jsonl, row 2: .*{cause}"):
        list(read_corpus(write_corpus(tmp_path / "c.jsonl", [ROW, row])))


@pytest.mark.parametrize("name", ["missing.parquet", "cut.parquet", "table.csv"])
def test_a_bad_file_is_named(tmp_path, name):
    (tmp_path / "cut.parquet").write_bytes(b"PAR1 and no more")
    with pytest.raises(InputError, match=name):
        list(read_corpus(tmp_path / name))


VALUES = st.recursive(st.none() | st.booleans() | st.integers() | st.text(), lambda inner: st.lists(inner, max_size=2))
COLUMNS = st.sampled_from(["html", "url", "site", "lang", "fetched_at", "title", "authors", "published", "benchmark"])


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.dictionaries(COLUMNS, VALUES | st.sampled_from(["http://[", "2024-13-01", "//"]), max_size=2))
def test_any_row_is_a_page_or_a_clear_error(tmp_path_factory, changes):
    path = write_corpus(tmp_path_factory.getbasetemp() / "fuzz.jsonl", [ROW | changes])
    try:
        [page] = read_corpus(path)
    except InputError as error:
        assert "fuzz.jsonl, row 1" in str(error)
    else:
        assert page.snapshot.site
