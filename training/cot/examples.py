"""One labelled page as one example."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from newsloom.llm.dialect import Dialect
from newsloom.llm.question import Question
from newsloom.llm.tokenizer import load_tokenizer
from newsloom.ranker import Ranker
from newsloom.ranker.ranking import rank
from newsloom.selection import propose
from newsloom.store.parquet import Row
from training.alignment import align
from training.cot.choice import put_back, right_choice
from training.cot.response import respond
from training.cot.tokens import tokenize
from training.folds import unseen_ranker
from training.labelling import row_page

_load_ranker = cache(Ranker.load)


@dataclass(frozen=True)
class Built:
    """The fields that got through each stage, and the example if any did."""

    labelled: list[str]
    aligned: list[str]
    reachable: list[str]
    example: Row | None


def build_example(rankers: Path, dialect: Dialect, row: Row) -> Built:
    labelled = row_page(row)
    snapshot, label = labelled.snapshot, labelled.fields
    page = snapshot.parse()
    ranking = rank(_load_ranker(rankers / unseen_ranker(snapshot.site, row["side"])), page)
    alignment = align(page, propose(page), label)
    aligned = [field for field in label.labelled() if getattr(alignment, field) is not None]

    question = Question.about(page, ranking, dialect)
    choice = right_choice(question.outline, label, alignment)
    reachable = [field for field in aligned if field in choice]
    if row["side"] == "train" and (lost := [field for field in aligned if field not in choice]):
        question = Question.about(page, put_back(page, ranking, alignment, lost), dialect)
        choice = right_choice(question.outline, label, alignment)

    example = None
    if choice:
        response = respond(question, choice)
        example = {name: row[name] for name in ("snapshot", "site", "url", "language")} | {
            "messages": [*question.messages, {"role": "assistant", "content": response.text}],
            "unlabelled": response.unlabelled,
            "fields": list(choice),
            "parses": question.read(response.text) is not None,
        }
        tokenizer = load_tokenizer(dialect.base_model)
        example["tokens"] = len(tokenize(example, tokenizer)["input_ids"])
        example["answer_tokens"] = tokenizer.count(response.text) + 1
    return Built([*label.labelled()], [*aligned], [*reachable], example)
