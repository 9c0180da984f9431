import json
import re
from dataclasses import replace

import pytest
from datasets import DatasetDict

from newsloom.errors import InputError
from newsloom.llm.dialect import Dialect
from newsloom.llm.question import Question
from newsloom.llm.tokenizer import load_tokenizer
from newsloom.page import parse_page
from newsloom.ranker import Ranker
from newsloom.ranker.ranking import rank
from tests.stories import sites_on, story
from training.checks.dataset import check_dataset
from training.cot.dataset import build_dataset, open_dataset
from training.cot.examples import build_example
from training.cot.tokens import NO_LOSS, tokenize
from training.snapshot_rows import snapshot_row

PAGE = story(sites_on("train", 1)[0])


@pytest.fixture
def build(dataset_home, tiny_recipe):
    def built(page=PAGE, side="train", dialect=None, **labels):
        row = snapshot_row(page.snapshot) | dict(page.fields) | {"side": side, "benchmark": True} | labels
        return build_example(dataset_home.input("ranker_model"), tiny_recipe.dialect.model_copy(update=dialect), row)

    return built


def line_of(example, option):
    return next(line for line in example["messages"][1]["content"].splitlines() if line.startswith(f"{option} "))


def learnt(example, model):
    tokenizer = load_tokenizer(model)
    return tokenizer.inner.decode([label for label in tokenize(example, tokenizer)["labels"] if label != NO_LOSS])


def test_a_response_reasons_from_the_pages_facts_and_points_at_the_labels(build):
    example = build().example
    *steps, answer = example["messages"][2]["content"].splitlines()
    pointers = json.loads(answer)
    assert [step[:2] for step in steps] == ["1.", "2.", "3.", "4.", "5."]
    assert PAGE.fields.authors[0] in line_of(example, pointers["authors"][0])
    assert PAGE.fields.published[:10] in line_of(example, pointers["published"])
    editor, update = re.search(r"(A\d)[^;]* editor: no", steps[2]), re.search(r"(D\d)[^;]* modified: no", steps[3])
    assert "Gwen Harlow" in line_of(example, editor[1])
    assert line_of(example, update[1])[-10:] > PAGE.fields.published[:10]


def test_the_loss_is_on_the_whole_response_and_nothing_else(build, tiny_model):
    example = build().example
    assert learnt(example, tiny_model) == example["messages"][2]["content"] + "<|im_end|>"


def test_a_field_with_no_label_gives_no_loss_and_an_absent_one_does(build, tiny_model):
    unlabelled, absent = learnt(build(authors=None).example, tiny_model), learnt(build(authors=[]).example, tiny_model)
    assert "3. Authors:4. Time:" in unlabelled
    assert "[]" not in unlabelled
    assert '"authors":[]' in absent


def test_the_writing_style_reads_html_and_writes_the_fields_out(build):
    example = build(dialect={"style": "writing", "reasoning": False, "outline_tokens": 2000}).example
    assert f">{PAGE.fields.title}</h1>" in example["messages"][1]["content"]
    assert json.loads(example["messages"][2]["content"]) == dict(PAGE.fields) | {"body": PAGE.fields.body + "\n"}


def test_only_in_training_is_a_lost_answer_put_back(build, tiny_recipe):
    # No ranker takes a reader's comment for the story, so this label is lost from the outline.
    body = "First comment of the day, and what a story it is."
    page = parse_page(PAGE.snapshot.html, PAGE.snapshot.url)
    as_served = Question.about(page, rank(Ranker.shipped(), page), tiny_recipe.dialect).messages
    held_out, training = build(side="test", body=body), build(body=body)
    assert held_out.example["messages"][:2] == as_served
    assert "body" not in held_out.example["fields"]
    assert "body" in training.example["fields"]
    assert "body" not in training.reachable


def test_a_label_that_is_not_on_the_page_does_not_align(build):
    built = build(replace(PAGE, fields=PAGE.fields.model_copy(update={"title": "Some other headline"})))
    assert built.aligned == ["authors", "published", "body"]


def test_the_dataset_reports_its_alignment_and_passes_its_checks(dataset_home):
    dataset, manifest = open_dataset(dataset_home)
    assert dataset.num_rows == {"train": 12, "validation": 4, "test": 4}
    assert ["en", *["100.0% of 20"] * 4] in manifest.share("aligned", "labelled").rows
    assert not check_dataset(dataset_home).faults


@pytest.mark.parametrize(
    ("side", "change", "rule"),
    [
        ("train", {"tokens": 5000}, "fit the model's 4,096 tokens"),
        ("train", {"parses": False}, "must be whole"),
        ("train", {"language": "ru"}, "trained language group"),
        ("test", {"site": PAGE.snapshot.site}, "No site may be on two sides"),
    ],
)
def test_a_bad_dataset_fails_its_check(copy_of_dataset_home, dataset_home, side, change, rule):
    home, (dataset, _) = copy_of_dataset_home(), open_dataset(dataset_home)
    DatasetDict(dataset | {side: dataset[side].map(lambda _: change, keep_in_memory=True)}).save_to_disk(
        home.input("cot_dataset")
    )
    [fault] = check_dataset(home).faults
    assert rule in fault
    assert "https://paper-" in fault


def test_a_model_that_cannot_be_fetched_is_named_and_the_last_dataset_stays(dataset_home, tmp_path):
    with pytest.raises(InputError, match=r"no-such-model' cannot be fetched"):
        build_dataset(dataset_home, Dialect(base_model=str(tmp_path / "no-such-model")))
    assert open_dataset(dataset_home)[0].num_rows["train"] == 12
