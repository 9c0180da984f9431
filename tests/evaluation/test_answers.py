from dataclasses import replace

from evaluation.answers import Answer, answer_pages, peer_answers
from evaluation.baselines import PEERS
from evaluation.comparison import compare
from evaluation.report import write_report
from newsloom.page import parse_page
from newsloom.store.labels import Fields
from tests.stories import stories, story
from tests.unruly_peer import unruly


def test_the_real_peers_answer():
    page = story("paper.example", paragraphs=8)
    answers = peer_answers(lambda: iter([page.snapshot]))
    assert list(answers) == list(PEERS)
    for given in answers.values():
        fields = given[page.snapshot.digest].fields
        assert page.fields.title in fields.title
        assert page.fields.body.splitlines()[3] in fields.body


def test_a_page_that_hangs_crashes_or_kills_is_an_empty_answer_and_costs_no_other():
    snapshots = [story(site).snapshot for site in ("hangs", "raises", "dies", "fine")]
    answers = list(answer_pages("unruly", unruly, snapshots, deadline=2).values())
    assert [answer.failure for answer in answers] == ["timeout", "error", "died", None]
    assert [answer.fields for answer in answers] == [Fields(), Fields(), Fields(), Fields(title="fine")]


def test_the_report_has_the_tables_and_shows_page_text_as_text(tmp_path):
    pages = stories(train=3, validation=0, test=0)
    pages[0] = replace(pages[0], fields=pages[0].fields.updated_by(Fields(title="<script>alert(1)</script>")))
    perfect = {page.snapshot.digest: Answer(fields=page.fields) for page in pages}
    silent = dict.fromkeys(perfect, Answer(failure="error"))
    write_report(compare(pages, {"perfect": perfect, "silent": silent}), tmp_path / "report.html", ["silent"], {})
    report = parse_page((tmp_path / "report.html").read_bytes()).document
    accuracy, f1, *_ = report.tables()
    assert accuracy[-1] == ["All", "100.0 (100–100)", "0.0 (0–0)"]
    assert [row[0] for row in f1[1:]] == ["Precision", "Recall", "F1"]
    assert all(image.attr("src").startswith("data:image/png") for image in report.select("img"))
    assert "<script>alert(1)</script>" in report.text
    assert not report.select("script")
