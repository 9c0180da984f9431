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


def test_a_file_as_windows_saves_it_gives_the_clean_result(tmp_path):
    clean = list(read_corpus(write_corpus(tmp_path / "clean.jsonl", [ROW, ROW])))
    line = json.dumps({name.upper(): value for name, value in ROW.items()}, ensure_ascii=False)
    (tmp_path / "SAVED.JSONL").write_bytes(f"{line}\r\n\r\n{line}\r\n".encode("utf-8-sig"))
    assert list(read_corpus(tmp_path / "SAVED.JSONL")) == clean


@pytest.mark.parametrize(("written", "read"), [("zh-CN", "zh-Hans"), ("zh_TW", "zh-Hant"), ("EN-gb", "en")])
def test_languages_are_spelled_one_way(tmp_path, written, read):
    [page] = read_corpus(write_corpus(tmp_path / "c.jsonl", [ROW | {"lang": written}]))
    assert page.snapshot.language == read


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"url": ROW["url"], "text": "x"}, "no `html`; the row has url, text"),
        ({"html": "<p>x", "title": "x"}, "needs a `url` or a `site`"),
        (ROW | {"published": "03/04/2024"}, "'03/04/2024' is not an ISO 8601 time"),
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
