import pytest

from newsloom.page import parse_page
from newsloom.ranker import Ranker
from newsloom.selection import propose
from newsloom.store.labels import Fields, LabelledPage
from newsloom.store.snapshot import Snapshot
from tests.stories import row_of, stories, story, write_corpus
from training.alignment import align
from training.ranker import train_ranker, written
from training.ranker.__main__ import main
from training.ranker.calibration import Trial, calibrate, try_pages
from training.ranker.cross_validation import accuracy_at, calibration_error
from training.ranker.examples import make_example
from training.ranker.recall import best_possible

STORY = story("paper.example", paragraphs=8)


@pytest.fixture
def few_written_pages(monkeypatch):
    monkeypatch.setattr(written, "_PAGES_FOR_EACH_LANGUAGE", 4)


def relabelled(page, **fields):
    return LabelledPage(page.snapshot, page.fields.model_copy(update=fields))


def rights(ranker, pages):
    return [trial.judgement.right for trial in try_pages(ranker, pages)]


def quirky(number):
    """A page of a site that files its writer as a tag, and ends every story with a paragraph about itself."""
    page = story("quirky.example", number)
    paragraphs = "".join(f"<p>{text}</p>" for text in page.fields.body.split("\n"))
    plug = f'<p class="box">{"The paper has served the valley since 1902, and belongs to its readers. " * 4}</p>'
    html = f"""<title>{page.fields.title}</title><table><tr><td><h2>{page.fields.title}</h2>
        <div class="byline">By Night Wire</div><div>{paragraphs}{plug}</div>
        <div class="tags">{page.fields.authors[0]}</div></table>"""
    return LabelledPage(Snapshot(html.encode(), "quirky.example"), page.fields.model_copy(update={"published": None}))


def test_labels_are_aligned_to_the_spans_that_give_them():
    page = parse_page(STORY.snapshot.html)
    aligned = align(page, propose(page), STORY.fields)
    assert {title.text for title in aligned.title} == {STORY.fields.title}
    assert [person.text for person in aligned.authors] == STORY.fields.authors
    assert [time.role for time in aligned.published] == ["published"]
    assert "\n".join(page.sources[number].text for number in aligned.body) == STORY.fields.body


def test_a_missing_label_differs_from_an_empty_one():
    page = parse_page(STORY.snapshot.html)
    aligned = align(page, propose(page), Fields(title="Not on the page", authors=[]))
    assert (aligned.title, aligned.authors, aligned.published) == (None, [], None)


def test_labels_that_would_teach_the_wrong_thing_are_left_out():
    opening = "\n".join(STORY.fields.body.split("\n")[:2])
    assert "blocks" in make_example(STORY).truths
    assert "blocks" not in make_example(relabelled(STORY, body=opening)).truths
    [update] = [time for time in propose(parse_page(STORY.snapshot.html)).published if time.role == "modified"]
    assert "day" in make_example(STORY).truths
    assert "day" not in make_example(relabelled(STORY, published=update.moment.isoformat())).truths


def test_recall_counts_only_what_the_candidates_can_give():
    [judgement] = best_possible([relabelled(STORY, authors=["Nobody Here"])])
    assert judgement.right == {"title": True, "authors": False, "published": True, "body": True}


def test_written_pages_are_the_same_every_time(few_written_pages):
    first, second = ([page.snapshot.digest for page in written.written_pages()] for _ in range(2))
    assert first == second
    assert len(set(first)) == 44


def test_a_ranker_from_scratch_reads_unseen_sites(few_written_pages):
    unreadable = LabelledPage(Snapshot(b"%PDF-1.4", "broken.example"), Fields(title="Lost"))
    train, unseen = stories(20, 0, 0), stories(0, 3, 0)
    training = train_ranker([*train, unreadable], unseen)
    assert all(all(right.values()) for right in rights(training.ranker, unseen))
    assert training.curves["body/validation"][-1] < training.curves["body/validation"][0]
    assert training.ranker.has_seen(train[0].snapshot.digest)
    assert not training.ranker.has_seen(unseen[0].snapshot.digest)


def test_continuing_fixes_a_site_and_leaves_others_alone(few_written_pages):
    shipped, later = Ranker.shipped(), [quirky(number) for number in range(10, 14)]
    tuned = train_ranker(map(quirky, range(5)), [], start_from=shipped).ranker
    assert not any(right["authors"] or right["body"] for right in rights(shipped, later))
    assert all(all(right.values()) for right in rights(tuned, later))
    others = [*written.written_pages(), *stories()]
    changed = sum(old != new for old, new in zip(rights(shipped, others), rights(tuned, others), strict=True))
    assert changed <= len(others) // 20
    assert tuned.seen > shipped.seen


def test_calibration_brings_confidence_to_the_rate_of_being_right():
    right, wrong = try_pages(Ranker.shipped(), [STORY, relabelled(STORY, title="Another")])
    sure = dict.fromkeys(right.scores, 0.99)
    trials = [Trial(right.judgement, sure)] * 70 + [Trial(wrong.judgement, sure)] * 30
    assert calibrate(trials)["title"](0.99) == pytest.approx(0.7, abs=0.02)
    assert calibrate(trials[:10]) == {}


def test_coverage_figures():
    answers = [(0.9, True)] * 10 + [(0.5, False)] * 10
    assert (accuracy_at(0.5, answers), accuracy_at(1, answers)) == (100, 50)
    assert calibration_error(answers) == pytest.approx(30)


def test_the_command_prints_its_figures_and_saves_a_ranker(few_written_pages, tmp_path, capsys):
    pages = stories(12, 2, 2)
    main(write_corpus(tmp_path / "corpus.jsonl", map(row_of, pages)), tmp_path / "ranker", folds=2)
    printed = capsys.readouterr().out
    assert all(heading in printed for heading in ("32 pages", "Right among the surest", "among the candidates"))
    assert all(Ranker.load(tmp_path / "ranker").has_seen(page.snapshot.digest) for page in pages)


def test_the_command_names_a_corpus_that_is_missing(few_written_pages, tmp_path):
    with pytest.raises(SystemExit, match=r"missing\.jsonl"):
        main(tmp_path / "missing.jsonl", tmp_path / "ranker")
