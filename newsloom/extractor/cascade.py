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
_WAS_DOWN = "The language model was down"
_NOT_VALID = "The language model was not used: its answer was not valid."


def unsure_fields(confidence: Mapping[str, float], thresholds: Thresholds) -> list[FieldName]:
    return [field for field, threshold in thresholds.items() if confidence.get(field, threshold) < threshold]


def is_unsure(result: Result, thresholds: Thresholds) -> bool:
    return isinstance(result, Article) and bool(unsure_fields(result.confidence, thresholds))


def outage_in(result: Result) -> str | None:
    """The note that the language model was down, in which case the page is worth reading again."""
    notes = (evidence.note or "" for evidence in result.evidence.values()) if isinstance(result, Article) else ()
    return next((note for note in notes if note.startswith(_WAS_DOWN)), None)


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
        """For each, the model's selection, or a note on why there is none."""
        if time.monotonic() >= self._resting_until:
            try:
                return [reply.selection or _NOT_VALID for reply in self._model.answer(questions)]
            except BackendDownError as error:
                log.warning("The language model is down, so the ranker's answers stand: %s", error)
                self._outage = f"{_WAS_DOWN}: {error}."
                self._resting_until = time.monotonic() + _SECONDS_BEFORE_TRYING_AGAIN
        return [self._outage] * len(questions)

    def _merged(self, selection: Selection, answer: Selection | str) -> Selection:
        unsure = unsure_fields(selection.rounded_confidence(), self.thresholds)
        if isinstance(answer, Selection):
            return selection.with_fields(answer, unsure)
        return replace(selection, notes=dict.fromkeys(unsure, answer))
