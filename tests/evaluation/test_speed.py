import pytest

from evaluation import speed
from tests.stories import row_of, stories, story, write_corpus


def test_every_tool_is_timed_on_every_page_even_if_it_crashes():
    snapshots = [story("paper.example", number).snapshot for number in range(60)]
    times = speed.time_tools({"ours": speed.TOOLS["newsloom"], "broken": lambda *_: 1 / 0}, snapshots)
    assert {name: len(each) for name, each in times.items()} == {"ours": 60, "broken": 60}


def test_the_command_prints_every_tool(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(speed, "_PARAGRAPHS", (5, 50))
    monkeypatch.setattr(speed, "_REPEATS", 1)
    speed.main(write_corpus(tmp_path / "corpus.jsonl", map(row_of, stories())), pages=2)
    printed = capsys.readouterr().out
    assert all(words in printed for words in ("2 pages", *speed.TOOLS, "Paragraphs", "first page"))


def test_a_corpus_without_benchmark_pages_is_refused(tmp_path):
    corpus = write_corpus(tmp_path / "corpus.jsonl", [row_of(story("paper.example"), benchmark=False)])
    with pytest.raises(SystemExit, match="no benchmark pages"):
        speed.main(corpus)
