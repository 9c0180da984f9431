import pytest

from evaluation.benchmarks import extraction
from tests.stories import row_of, stories, story, thread, write_corpus

ROWS = {
    "articles": list(map(row_of, stories())),
    "threads": [{"html": thread(posts), "site": "forum.example", "posts": []} for posts in (2, 3, 4)],
}


def test_every_tool_is_timed_on_every_page_even_if_it_crashes():
    snapshots = [story("paper.example", number).snapshot for number in range(60)]
    times = extraction.time_tools(
        {"ours": extraction.JOBS["articles"].tools["newsloom"], "broken": lambda *_: 1 / 0}, snapshots
    )
    assert {name: len(each) for name, each in times.items()} == {"ours": 60, "broken": 60}


@pytest.mark.parametrize("kind", ROWS)
def test_the_command_prints_every_tool(kind, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(extraction, "_LENGTHS", (5, 50))
    monkeypatch.setattr(extraction, "_REPEATS", 1)
    extraction.main(write_corpus(tmp_path / "corpus.jsonl", ROWS[kind]), pages=2)
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("2 pages", *extraction.JOBS[kind].tools, extraction.JOBS[kind].parts))


def test_a_corpus_without_benchmark_pages_is_refused(tmp_path):
    corpus = write_corpus(tmp_path / "corpus.jsonl", [row_of(story("paper.example"), benchmark=False)])
    with pytest.raises(SystemExit, match="no benchmark pages"):
        extraction.main(corpus)
