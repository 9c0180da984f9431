"""The cascade: only the fields that the ranker is unsure of go to the language model."""

from collections.abc import Mapping

from newsloom.llm.options import Field


def unsure_fields(confidence: Mapping[str, float], thresholds: Mapping[Field, float]) -> list[Field]:
    return [field for field, threshold in thresholds.items() if confidence.get(field, threshold) < threshold]
