"""From answers to figures: each a percentage, made within a language group and then averaged over the groups."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from evaluation.matching import body_f1, has_time_of_day, is_right, same_minute
from newsloom.selection import FIELDS, FieldName
from newsloom.store.labels import Fields, LabelledPage

GROUPS = ("zh-Hans", "zh-Hant", "en", "ru", "other")
_RESAMPLES = 1000

Figures = dict[str, float]
_Array = NDArray[np.float64]


def language_group(language: str | None) -> str:
    return language if language in GROUPS else "other"


@dataclass(frozen=True)
class Judgement:
    """One extractor's answer to one page, beside the label."""

    site: str
    group: str
    answer: Fields
    label: Fields
    right: dict[FieldName, bool]
    # The page's part in each rate. A rate that does not apply to the page is left out.
    marks: dict[str, float]


def judge(answer: Fields, page: LabelledPage) -> Judgement:
    label = page.fields
    right = {field: is_right(field, getattr(answer, field), getattr(label, field)) for field in label.labelled()}
    marks: dict[str, float] = {}
    for field, is_correct in right.items():
        marks[f"{field}/accuracy"] = is_correct
        if getattr(answer, field):
            marks[f"{field}/precision"] = is_correct
        if getattr(label, field):
            marks[f"{field}/recall"] = is_correct
    if len(right) == len(FIELDS):
        marks["all_four"] = all(right.values())
    if label.authors is not None:
        marks["authors/credited" if label.authors else "authors/uncredited"] = right["authors"]
    if label.published and has_time_of_day(label.published):
        marks["published/to_the_minute"] = same_minute(answer.published or "", label.published)
    if label.body is not None:
        marks["body/shingle_f1"] = body_f1(answer.body or "", label.body)
    return Judgement(page.snapshot.site, language_group(page.snapshot.language), answer, label, right, marks)


def summarise(judgements: Sequence[Judgement]) -> Figures:
    """Every figure, named like `accuracy`, `title/f1`, `ru/accuracy` or `ru/title/f1`."""
    figures = _figures(judgements, np.ones((1, len(judgements))))
    return {name: float(value[0]) for name, value in figures.items() if not np.isnan(value[0])}


def summarise_sites(judgements: Sequence[Judgement]) -> dict[str, Figures]:
    by_site = defaultdict(list)
    for judgement in judgements:
        by_site[judgement.site].append(judgement)
    return {site: summarise(pages) for site, pages in sorted(by_site.items())}


def intervals(judgements: Sequence[Judgement]) -> dict[str, tuple[float, float]]:
    """95% intervals from resampling whole sites, since pages of one site succeed and fail together."""
    sites, site_of_page = np.unique([judgement.site for judgement in judgements], return_inverse=True)
    if len(sites) < 2:
        return {}
    draws = np.random.default_rng(0).multinomial(len(sites), np.full(len(sites), 1 / len(sites)), _RESAMPLES)
    resampled = _figures(judgements, draws[:, site_of_page].astype(float))
    # One site resamples to itself, which would pass for certainty.
    lone = tuple(f"{group}/" for group in GROUPS if len({j.site for j in judgements if j.group == group}) < 2)
    return {
        name: (float(np.nanpercentile(values, 2.5)), float(np.nanpercentile(values, 97.5)))
        for name, values in resampled.items()
        if not name.startswith(lone) and not np.isnan(values).all()
    }


def _figures(judgements: Sequence[Judgement], weights: _Array) -> dict[str, _Array]:
    """The figures under each row of page weights; NaN where no page counts."""
    figures: dict[str, _Array] = {}
    over_groups = defaultdict(list)
    for group in GROUPS:
        if members := [number for number, judgement in enumerate(judgements) if judgement.group == group]:
            for name, values in _group_figures([judgements[n] for n in members], weights[:, members]).items():
                figures[f"{group}/{name}"] = values
                over_groups[name].append(values)
    return {name: _mean(values) for name, values in over_groups.items()} | figures


def _group_figures(judgements: Sequence[Judgement], weights: _Array) -> dict[str, _Array]:
    def tally(*names: str) -> tuple[_Array, _Array]:
        marks = np.array([[judgement.marks.get(name, np.nan) for name in names] for judgement in judgements])
        return weights @ np.nansum(marks, axis=1), weights @ (~np.isnan(marks)).sum(axis=1)

    names = sorted({name for judgement in judgements for name in judgement.marks})
    figures = {name: _percent(*tally(name)) for name in names}
    figures["accuracy"] = _mean([_percent(*tally(f"{field}/accuracy")) for field in FIELDS])
    for prefix, fields in [("", FIELDS), *((f"{field}/", (field,)) for field in FIELDS)]:
        right, answered = tally(*(f"{field}/precision" for field in fields))
        _, labelled = tally(*(f"{field}/recall" for field in fields))
        # Silence where there were labels to find counts as no precision, not as no data.
        figures[f"{prefix}precision"] = _percent(right, np.where(answered > 0, answered, labelled))
        figures[f"{prefix}recall"] = _percent(right, labelled)
        figures[f"{prefix}f1"] = _percent(2 * right, answered + labelled)
    return figures


def _percent(part: _Array, whole: _Array) -> _Array:
    return np.divide(100 * part, whole, out=np.full(len(part), np.nan), where=whole > 0)


def _mean(rows: list[_Array]) -> _Array:
    table = np.stack(rows)
    return _percent(np.nansum(table, axis=0) / 100, np.isfinite(table).sum(axis=0, dtype=np.float64))
