"""From a site's corrections to its article layouts, and what those make of its other pages. This runs in a worker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, cast

from pydantic import BaseModel, ConfigDict, NonNegativeInt

from newsloom.extractor.reader import Reader
from newsloom.page import Page, PageError
from newsloom.selection import FIELDS, FieldName
from newsloom.store.labels import Fields, LabelledPage
from newsloom.templates.agreement import agrees
from newsloom.templates.article_induction import Example, induce_article
from newsloom.templates.layouts import ArticleLayout
from newsloom.templates.learning import fits, learn_layouts
from newsloom.templates.rules import RuleValues, read_values
from newsloom.templates.site_file import Site
from newsloom.templates.templates import fit_article


class Draft(BaseModel):
    model_config = ConfigDict(extra="forbid")

    place: NonNegativeInt | None = None
    """Which of the site file's layouts it stands for, from 0; None for a new one."""
    rules: ArticleLayout


@dataclass(frozen=True)
class Trial:
    """One field of one page, under the layouts."""

    value: str | list[str] | None
    """None where the field is left to the ranker."""
    expected: str | list[str] | None
    is_corrected: bool
    """Whether `expected` is a person's value, and not the ranker's."""
    agrees: bool
    doubt: str | None


def propose_layouts(site: Site, samples: Sequence[LabelledPage], reader: Reader) -> list[Draft]:
    """The site's layouts, each mended where a correction speaks against it, and then new ones for other pages."""
    pages = {page: sample.fields for sample, page in _parsed(samples)}
    labels = {page: cast(RuleValues, dict(fields)) for page, fields in pages.items() if fields.labelled()}
    drafts = [Draft(place=place, rules=_mended(site, layout, labels)) for place, layout in enumerate(site.article)]
    # Beside corrections, the ranker's answers on other pages would outvote them with the very mistake they correct.
    proposals = learn_layouts(site, list(labels or pages), labels, "article", reader.ranker)
    return drafts + [Draft(rules=each.layout) for each in proposals if isinstance(each.layout, ArticleLayout)]


def preview(site: Site, samples: Sequence[LabelledPage], reader: Reader) -> list[dict[str, Any]]:
    rows = []
    for sample, page in _parsed(samples):
        fit = fit_article(site, page)
        ranked = read_values(page, reader.ranker.select(page))
        found, doubts = (read_values(page, fit[1]), fit[2]) if fit else (cast(RuleValues, dict(Fields())), {})
        rows.append(
            {
                "snapshot": sample.snapshot.digest,
                "url": sample.snapshot.url,
                "language": page.language,
                "layout": site.article.index(fit[0]) if fit else None,
                "fields": {name: _trial(name, found, ranked, sample.fields, doubts.get(name)) for name in FIELDS},
            }
        )
    return rows


def _trial(field: FieldName, found: RuleValues, ranked: RuleValues, label: Fields, doubt: str | None) -> Trial:
    is_corrected = field in label.labelled()
    value, expected = None if doubt else found[field], getattr(label, field) if is_corrected else ranked[field]
    served = ranked[field] if value is None else value
    return Trial(value, expected, is_corrected, agrees(field, served, expected), doubt)


def _mended(site: Site, layout: ArticleLayout, labels: dict[Page, RuleValues]) -> ArticleLayout:
    """Only the rules that get a corrected page wrong are learned anew."""
    examples, wrong = [], set[FieldName]()
    for page, label in labels.items():
        if fits(site, "article", page) and (fit := fit_article(site, page)) and fit[0] == layout:
            found = read_values(page, fit[1])
            wanted = {field: found[field] if label[field] is None else label[field] for field in FIELDS}
            examples.append(Example(page, cast(RuleValues, wanted)))
            wrong.update(field for field in FIELDS if not agrees(field, found[field], wanted[field]))
    if not wrong or not (learned := induce_article(examples)):
        return layout
    changes: dict[str, Any] = {field: rule for field in wrong if (rule := getattr(learned, field))}
    # Where no rule gives a byline or a time as corrected, the ranker is better than a rule that is known to be wrong.
    changes |= dict.fromkeys(wrong - changes.keys() - {"title", "body"})
    for key in ("may_lack", "trust"):
        kept = (field for field in getattr(layout, key) if field not in wrong)
        changes[key] = (*kept, *(field for field in getattr(learned, key) if field in wrong))
    for key in ("drop", "drop_text") if "body" in changes else ():
        changes[key] = tuple(dict.fromkeys(getattr(layout, key) + getattr(learned, key)))
    return layout.model_copy(update=changes)


def _parsed(samples: Sequence[LabelledPage]) -> Iterator[tuple[LabelledPage, Page]]:
    for sample in samples:
        try:
            yield sample, sample.snapshot.parse().unfolded
        except PageError:
            continue
