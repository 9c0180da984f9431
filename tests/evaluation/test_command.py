import re

from tests.command import newsloom
from tests.stories import board, row_of, stories, write_corpus


def rows(done):
    """The printed table's cells, by the first in each row."""
    lines = (re.split(r"\s{2,}", line.strip()) for line in done.stdout.splitlines())
    return {cells[0]: cells[1:] for cells in lines}


def test_newsloom_is_scored_beside_its_peers_on_the_rows_that_count(tmp_path):
    labelled = [row_of(page) for page in stories(2, 0, 0)]
    labelled[0]["title"] = "<script>Another headline</script>"
    labelled.append({"html": "<p>For training only", "site": "x.example", "title": "No", "benchmark": False})
    done = newsloom("evaluate", write_corpus(tmp_path / "c.jsonl", labelled), "--report", tmp_path / "report.html")
    table = rows(done)
    assert "Accuracy on 4 pages of 2 sites" in table
    assert {"GNE", "Newspaper3k", "trafilatura"} < set(table)
    assert table["newsloom"][1:5] == ["75.0", "100.0", "100.0", "100.0"]
    assert "en" in table["Extractor"]
    assert "&lt;script&gt;Another headline" in (tmp_path / "report.html").read_text()


def test_an_adapter_can_be_scored_alone(tmp_path, trained):
    corpus = write_corpus(tmp_path / "c.jsonl", map(row_of, stories(3, 0, 0)))
    table = rows(
        newsloom("evaluate", corpus, "--adapter", trained[0].input("lora_adapter"), "--no-peers", "--pages", 2)
    )
    assert {"Accuracy on 2 pages of 2 sites", "newsloom", "newsloom, llm alone"} < set(table)
    assert "GNE" not in table


def test_a_corpus_of_listings_is_known_by_its_columns(tmp_path):
    entries = [{"href": f"/topic/{number}"} for number in range(6)]
    corpus = write_corpus(tmp_path / "c.jsonl", [{"html": board(), "url": "https://f.example/", "entries": entries}])
    table = rows(newsloom("evaluate", corpus))
    assert (table["Entry precision"][0], table["Entry recall"][0]) == ("50.0", "100.0")


def test_the_report_never_replaces_the_corpus(tmp_path):
    corpus = write_corpus(tmp_path / "c.jsonl", map(row_of, stories(1, 0, 0)))
    before = corpus.read_bytes()
    assert "is the corpus" in newsloom("evaluate", corpus, "--report", corpus, status=1).stderr
    assert corpus.read_bytes() == before


def test_a_corpus_without_labels_is_named(tmp_path):
    corpus = write_corpus(tmp_path / "c.jsonl", [{"html": "<p>Hello", "site": "a.example"}])
    assert "c.jsonl: no row has a label" in newsloom("evaluate", corpus, status=1).stderr
