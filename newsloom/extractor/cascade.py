"""The cascade: only the fields that the ranker is unsure of go to the language model."""

import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from newsloom.extractor.llm_setup import LlmSetup, Thresholds
from newsloom.extractor.reader import RawPage, Reader, Result, finish_article
from newsloom.llm.backends import BackendDownError
from newsloom.llm.model import LanguageModel
from newsloom.llm.question import Question
from newsloom.progress import log
from newsloom.ranker.ranking import rank
from newsloom.selection import Article, FieldName, Selection

# A server that hangs would otherwise cost every batch its whole timeout.
_SECONDS_BEFORE_TRYING_AGAIN = 30


def unsure_fields(confidence: Mapping[str, float], thresholds: Thresholds) -> list[FieldName]:
    return [field for field, threshold in thresholds.items() if confidence.get(field, threshold) < threshold]


def is_unsure(result: Result, thresholds: Thresholds) -> bool:
    return isinstance(result, Article) and bool(unsure_fields(result.confidence, thresholds))


class Cascade:
    def __init__(self, reader: Reader, setup: LlmSetup) -> None:
        self.thresholds = setup.thresholds
        self.batch_size = setup.engine.batch_size
        self._reader = reader
        self._model = LanguageModel(setup.dialect, setup.adapter, setup.engine)
        self._one_at_a_time = threading.Lock()
        self._outage, self._resting_until = "", 0.0

    def reconsider(self, raws: Sequence[RawPage]) -> list[Article]:
        """The pages' articles, with the model's answer for each unsure field, in one batch."""
        pages = [raw.parse() for raw in raws]
        with self._one_at_a_time:
            answers = self._ask([Question.about(p, rank(self._reader.ranker, p), self._model.dialect) for p in pages])
        return [
            finish_article(page, self._merged(self._reader.select(page), answer))
            for page, answer in zip(pages, answers, strict=True)
        ]

    def _ask(self, questions: list[Question]) -> list[Selection | str]:
        """For each, the model's selection, or why there is none."""
        if time.monotonic() >= self._resting_until:
            try:
                return [reply.selection or "its answer was not valid" for reply in self._model.answer(questions)]
            except BackendDownError as error:
                log.warning("The language model is down, so the ranker's answers stand: %s", error)
                self._outage, self._resting_until = str(error), time.monotonic() + _SECONDS_BEFORE_TRYING_AGAIN
        return [self._outage] * len(questions)

    def _merged(self, selection: Selection, answer: Selection | str) -> Selection:
        unsure = unsure_fields(selection.rounded_confidence(), self.thresholds)
        if isinstance(answer, Selection):
            return selection.with_fields(answer, unsure)
        return replace(selection, notes=dict.fromkeys(unsure, f"The language model was not used: {answer}."))
