"""Having a language model answer pages alone, and the control that it must beat."""

import resource
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

from evaluation.answers import Answer, Answers, answer_of
from evaluation.own_process import in_own_process
from newsloom.llm.adapter import Adapter
from newsloom.llm.dialect import Dialect
from newsloom.llm.model import Engine, LanguageModel
from newsloom.llm.question import Question, selection_of
from newsloom.llm.tokenizer import load_tokenizer
from newsloom.page import Page
from newsloom.progress import progress
from newsloom.ranker import Ranker
from newsloom.ranker.ranking import rank
from newsloom.selection import render_article
from newsloom.store.snapshot import Snapshot

_BATCHES_AT_ONCE = 4


@dataclass(frozen=True)
class Sitting:
    answers: Answers
    peak_megabytes: float
    """Of the answering process's own memory; a GPU's or a server's is not counted."""


def model_answers(
    dialect: Dialect, adapter: Adapter | None, engine: Engine, ranker: Path, snapshots: Sequence[Snapshot]
) -> Sitting:
    """In a process of its own, so that one model's memory is measured alone, and is free before the next loads."""
    return in_own_process(_sit, dialect, adapter, engine, ranker, snapshots)


def first_candidate_answers(dialect: Dialect, ranker: Path, snapshots: Sequence[Snapshot]) -> Answers:
    answers = {}
    for snapshot, page, question in _questions(dialect, Ranker.load(ranker), snapshots):
        first = {field: options[:1] for field, options in question.outline.options.items()}
        answers[snapshot.digest] = answer_of(render_article(page, selection_of(first, question.outline, "control")))
    return answers


def _sit(
    dialect: Dialect, adapter: Adapter | None, engine: Engine, ranker: Path, snapshots: Sequence[Snapshot]
) -> Sitting:
    answers = _answers(LanguageModel(dialect, adapter, engine), Ranker.load(ranker), snapshots, engine.batch_size)
    doing = "The adapter answering" if adapter else f"{dialect.base_model} answering, untuned"
    given = dict(progress(answers, doing, len(snapshots)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Sitting(given, peak / (2**20 if sys.platform == "darwin" else 2**10))


def _answers(
    model: LanguageModel, ranker: Ranker, snapshots: Sequence[Snapshot], batch_size: int
) -> Iterator[tuple[str, Answer]]:
    tokenizer, size = load_tokenizer(model.dialect.base_model), batch_size * _BATCHES_AT_ONCE
    for batch in batched(snapshots, size):
        started = time.perf_counter()
        asked = list(_questions(model.dialect, ranker, batch))
        replies = model.answer([question for _, _, question in asked])
        seconds = (time.perf_counter() - started) / len(asked)
        for (snapshot, page, question), reply in zip(asked, replies, strict=True):
            answer = answer_of(render_article(page, reply.selection)) if reply.selection else Answer(failure="invalid")
            tokens = {"input_tokens": len(question.request().prompt), "output_tokens": tokenizer.count(reply.text)}
            yield snapshot.digest, answer.model_copy(update={"costs": {"milliseconds": 1000 * seconds, **tokens}})


def _questions(
    dialect: Dialect, ranker: Ranker, snapshots: Sequence[Snapshot]
) -> Iterator[tuple[Snapshot, Page, Question]]:
    for snapshot in snapshots:
        page = snapshot.parse()
        yield snapshot, page, Question.about(page, rank(ranker, page), dialect)
