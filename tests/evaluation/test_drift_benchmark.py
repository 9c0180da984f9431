import re

import pytest

from evaluation.benchmarks import drift
from tests.stories import row_of, story, write_corpus


def pages_of(site):
    return [story(site, number) for number in range(10)]


def in_a_table_layout(page):
    cells = "".join(f"<tr><td class='cell'><font>{line}</font></td></tr>" for line in page.fields.body.splitlines())
    return row_of(page, html=f"<title>{page.fields.title}</title><h2>{page.fields.title}</h2><table>{cells}</table>")


def test_another_layout_raises_an_alarm_and_the_same_one_does_not(tmp_path, capsys):
    rows = [*map(row_of, pages_of("paper.example")), *map(in_a_table_layout, pages_of("gazette.example"))]
    drift.main(write_corpus(tmp_path / "corpus.jsonl", rows))
    assert re.findall(r"\d+ of \d+", capsys.readouterr().out) == ["0 of 20", "20 of 20"]


def test_a_corpus_of_one_site_is_refused(tmp_path):
    with pytest.raises(SystemExit, match="two sites"):
        drift.main(write_corpus(tmp_path / "corpus.jsonl", map(row_of, pages_of("paper.example"))))
