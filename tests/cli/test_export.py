import csv
import json
from datetime import date

import pyarrow.parquet as pq
import pytest

from newsloom.errors import InputError
from newsloom.store.query import Query, find_records
from newsloom.store.record import StoredPost
from newsloom.store.records import Records
from tests.command import newsloom
from tests.databases import on_sqlite
from tests.sites import sentence, stored


@pytest.fixture
def filled(file):
    posts = [StoredPost("Паром ушёл", "Ада", "2024-01-01"), StoredPost("=1+1", "Брам", "2024-06-01T10:00", position=2)]
    file("/en", "a", language="en", title="Ferry returns", published="2024-03-04T23:30-05:00", body="The north quay.")
    file(
        "/zh",
        "b",
        language="zh-Hans",
        title="=cmd()",
        published="2024-03-05",
        body="北码头的渡轮复航了。",
        extra={"n": 1},
    )
    file("/ru", "b", kind="thread", language="ru", title="Расписание", posts=posts)
    file("/undated", "c", language="en", authors=["Ada Quill"], body="North of the quay, 100% of ferries.")


def test_records_are_found_by_every_condition(home, filled):
    for query, expected in [
        ({"sites": ["A", "c"]}, "/en /undated"),
        ({"languages": ["zh", "RU"]}, "/zh /ru"),
        ({"kind": "thread"}, "/ru"),
        ({"since": date(2024, 3, 4), "until": date(2024, 3, 4)}, "/en /ru"),
        ({"since": date(2024, 6, 2)}, "/undated"),
        ({"words": "QUAY north"}, "/en /undated"),
        ({"words": '"north quay"'}, "/en"),
        ({"words": "ferr"}, ""),
        ({"words": "ferr*"}, "/en /undated"),
        ({"words": "渡轮"}, "/zh"),
        ({"words": "轮渡"}, ""),
        ({"words": "ПАРОМ брам"}, "/ru"),
        ({"words": "quill 100%", "languages": ["en"]}, "/undated"),
    ]:
        assert list(stored(home, **query)) == expected.split(), query
    with pytest.raises(InputError, match="No site named 'aa' has been crawled; did you mean a"):
        stored(home, sites=["aa"])


def test_a_reader_that_goes_on_misses_nothing_after_the_last_record_was_merged_away(database, file):
    file("/kept", body="Kept.")
    file("/merged", body="Merged away.")
    *_, (last, record) = find_records(database, Query())
    with database.writing() as connection:
        Records(connection).delete(record)
    file("/new", body="New.")
    assert [record.body for _, record in find_records(database, Query(), after=last)] == ["New."]


def test_more_records_than_one_batch_come_once_each(home, file):
    for number in range(205):
        file(f"/{number}", body=sentence(number, 10))
    assert list(stored(home)) == [f"/{number}" for number in range(205)]


@on_sqlite
def test_the_three_formats_hold_the_same_records_and_cells_stay_text(home, filled, file, tmp_path):
    file("/en", "a", language="en", title="Ferry is back", body="The north quay.", published="2024-03-04")
    lines = list(map(json.loads, newsloom("export").stdout.splitlines()))
    assert [line["title"] for line in lines] == ["Ferry is back", "=cmd()", "Расписание", None]
    earlier = newsloom("export", "--revisions", "--site", "a", "--since", "2024-03-01").stdout.splitlines()
    assert [json.loads(line)["title"] for line in earlier] == ["Ferry returns", "Ferry is back"]

    newsloom("export", "-o", tmp_path / "out.parquet")
    for line, row in zip(lines, pq.read_table(tmp_path / "out.parquet").to_pylist(), strict=True):
        assert json.loads(row["extra"]) == line.pop("extra")
        assert line.keys() <= row.keys()
        assert all(row[key] == value for key, value in line.items() if value)
    newsloom("export", "-o", tmp_path / "out.csv", "--language", "zh", "--language", "ru")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as table:
        cells = [(row["title"], row["body"], row["weight"]) for row in csv.DictReader(table)]
    assert cells == [
        ("'=cmd()", "北码头的渡轮复航了。", ""),
        ("Расписание", "Паром ушёл", "1.0"),
        ("Расписание", "'=1+1", "1.0"),
    ]


@on_sqlite
def test_mistakes_are_named_and_write_nothing(home, tmp_path, request):
    assert "Nothing has been crawled" in newsloom("export", status=1).stderr
    assert not home.root.exists()
    request.getfixturevalue("filled")
    assert "the day or the month first" in newsloom("export", "--since", "01/02/2024", status=1).stderr
    backwards = newsloom("export", "--since", "2024/3/9", "--until", "4 March 2024", status=1).stderr
    assert "The first day, 2024-03-09, is after the last, 2024-03-04" in backwards
    assert "would be overwritten" in newsloom("export", "-o", *home.database_files, status=1).stderr
    assert "No site named" in newsloom("export", "--site", "z", "-o", tmp_path / "out.csv", status=1).stderr
    assert not (tmp_path / "out.csv").exists()
