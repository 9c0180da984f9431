from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from newsloom import InputError, NewsloomError
from newsloom.cluster.archives import Part
from newsloom.cluster.ledger import Ledger
from newsloom.cluster.locations import Location
from newsloom.cluster.output import Output, output_name
from newsloom.cluster.run import extract_on_ray
from tests.cluster.inputs import pages, parquet, warc


def jobs(path, *share):
    return list(Part(Location.named(path), *share).jobs())


@pytest.mark.parametrize("count", [1, 2, 3, 9])
def test_the_parts_of_a_parquet_file_hold_each_page_once(tmp_path, count):
    path = parquet(tmp_path / "a.parquet", saved := pages("paper.example", 9), row_group_size=2)
    assert [(job.page.url, job.page.html) for number in range(count) for job in jobs(path, number, count)] == saved


def test_a_bad_row_costs_only_itself(tmp_path):
    columns = {"HTML": ["<p>Één</p>", "<p>Two</p>", None], "Fetched_At": ["2026-03-04T18:05Z", "Tuesday", None]}
    pq.write_table(pa.table(columns), tmp_path / "a.parquet")
    good, bad, empty = jobs(tmp_path / "a.parquet")
    assert (good.page.html, good.page.fetched_at) == ("<p>Één</p>", datetime(2026, 3, 4, 18, 5, tzinfo=UTC))
    assert (bad.problem.startswith("fetched_at: "), bad.is_unread_input, empty.page.html) == (True, False, b"")


@pytest.mark.parametrize("written", ["20260304", "4 March 2026", 1772625600, date(2026, 3, 4)])
def test_the_time_of_fetching_may_be_spelled_in_any_clear_way(tmp_path, written):
    pq.write_table(pa.table({"html": ["<p>"], "fetched_at": [written]}), tmp_path / "a.parquet")
    assert jobs(tmp_path / "a.parquet")[0].page.fetched_at.date() == date(2026, 3, 4)


def test_only_the_scratch_folders_of_a_runs_own_files_are_swept(tmp_path):
    ours, theirs = (output_name(Part(Location.named(name))) for name in ("a.warc", "b.warc"))
    for name in (ours, theirs):
        (tmp_path / f".{name}.x1_y.partial").mkdir()
    Output(Location.named(tmp_path)).sweep({ours})
    assert [path.name for path in tmp_path.iterdir()] == [f".{theirs}.x1_y.partial"]


def test_damage_keeps_the_pages_before_it(tmp_path):
    path = parquet(tmp_path / "a.parquet", pages("paper.example", 32), row_group_size=16, use_dictionary=False)
    with path.open("r+b") as file:
        file.seek(pq.read_metadata(path).row_group(1).column(1).data_page_offset)
        file.write(b"\xff" * 64)
    assert [job.is_unread_input for job in jobs(path)] == [False] * 16 + [True]


def test_a_table_without_pages_is_named(tmp_path):
    pq.write_table(pa.table({"url": ["a"], "text": ["b"]}), tmp_path / "a.parquet")
    assert [job.problem for job in jobs(tmp_path / "a.parquet")] == ["no `html` column; it has url, text"]


@pytest.mark.parametrize("on_s3", [False, True])
def test_a_file_is_replaced_whole_or_not_at_all(s3, tmp_path, on_s3):
    file = Location.named("s3://news" if on_s3 else tmp_path) / "a.gz"
    with file.replacing() as scratch:
        scratch.write_bytes(b"whole")
    with pytest.raises(KeyboardInterrupt), file.replacing() as scratch:
        scratch.write_bytes(b"ha")
        raise KeyboardInterrupt
    with file.on_disk() as path:
        assert path.read_bytes() == b"whole"


def test_a_task_is_given_up_after_it_has_killed_three_workers_and_its_batch_is_not_done_twice():
    ledger = Ledger()
    assert ledger.begin("sound") is None
    ledger.end("sound", "")
    assert [(ledger.begin("sound"), ledger.begin("deadly")) for _ in range(4)] == [
        *[("", None)] * 3,
        ("", "3 workers died on it, perhaps for lack of memory"),
    ]


@pytest.mark.parametrize(
    ("source", "output", "message"),
    [
        ("gone", "out", "gone: No such file or directory"),
        ("a.html", "out", "a.html: expected .warc, .warc.gz, .parquet files"),
        ("crawl", "a.html", "is a file; on Ray the output is a folder"),
        ("crawl/a.warc.gz", "crawl", "lies in the output folder"),
        ("crawl", "s3://no-such-bucket/out", "no-such-bucket"),
        ("s3://news/gone", "out", "s3://news/gone: No such file or directory"),
        ("s3://key:secret@news/in", "out", "^s3://…: every record would repeat the keys"),
        ("tape://news/in", "out", "tape://news/in: Unrecognized filesystem"),
    ],
)
def test_a_wrong_place_is_named_before_ray_is_needed(s3, nowhere, tmp_path, monkeypatch, source, output, message):
    monkeypatch.chdir(tmp_path)
    warc(tmp_path / "crawl" / "a.warc.gz", "paper.example")
    (tmp_path / "a.html").write_text("<p>A page</p>")
    with pytest.raises(InputError, match=message):
        extract_on_ray([source], output, nowhere)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.html", "crawl"]


def test_a_wrong_address_is_refused_at_once(nowhere, tmp_path):
    source = warc(tmp_path / "a.warc.gz", "paper.example")
    for address, message in [(nowhere, "Connection refused"), (f"ray://{nowhere}", "HOST:PORT"), ("", "HOST:PORT")]:
        with pytest.raises(NewsloomError, match=message):
            extract_on_ray([source], tmp_path / "out", address)
