import pytest

from evaluation.records import score_corpus
from newsloom import extract_thread
from newsloom.records.weights import Weights
from tests.stories import board, row_of, stories, story, thread, write_corpus
from training.records import __main__ as refit
from training.records.study import FOLDS, Study, fold_of
from training.scoring import templates


@pytest.fixture
def corpora(tmp_path):
    threads, listings = [], []
    for number in range(3, 13):
        url, html = f"https://forum-{number}.example/", thread(number)
        threads.append({"html": html, "url": url, "posts": extract_thread(html).to_dict()["posts"]})
        listings.append(
            {"html": board(number), "url": url, "entries": [{"href": f"/topic/{n}"} for n in range(number)]}
        )
    rows = {"threads": threads, "listings": listings, "articles": map(row_of, stories())}
    return [write_corpus(tmp_path / f"{name}.jsonl", own) for name, own in rows.items()]


def test_no_fold_learns_from_its_own_sites(corpora):
    study = Study()
    study.read(corpora[0])
    folds = study.folds()
    assert score_corpus(corpora[0], lambda site: folds[fold_of(site)]).figures["pages_seen_in_training"] == 0
    assert sum(len(weights.seen) for weights in folds) == 10 * (FOLDS - 1)


def test_the_command_learns_weights_that_find_the_posts(corpora, tmp_path, capsys):
    refit.main(corpora, tmp_path / "weights.json")
    assert "entry/f1" in capsys.readouterr().out
    weights = Weights.model_validate_json((tmp_path / "weights.json").read_bytes())
    scores = score_corpus(corpora[0], lambda site: weights)
    assert (scores.figures["post/f1"], scores.figures["post/author"]) == (100, 100)
    assert "trained on 10 of these pages" in scores.caveat


def test_the_command_says_which_corpus_is_missing(corpora, tmp_path):
    with pytest.raises(SystemExit, match="listings"):
        refit.main([corpora[0], corpora[2]], tmp_path / "weights.json")


def test_templates_are_scored_on_pages_that_they_did_not_learn_from(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("training.ranker.written._PAGES_FOR_EACH_LANGUAGE", 4)
    pages = [*stories(), *(story("regular.example", number) for number in range(8))]
    templates.main(write_corpus(tmp_path / "corpus.jsonl", map(row_of, pages)))
    rows = {cells[1]: cells[2:5] for cells in map(cells_of, capsys.readouterr().out.splitlines()) if len(cells) > 4}
    assert rows["pages"] == ["4.0"] * 3
    assert rows["pages that it fits"] == ["0.0", "100.0", "100.0"]


def cells_of(line):
    return [cell.strip() for cell in line.split("|")]
