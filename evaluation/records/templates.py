"""Templates against the ranker: learned from some pages of each site, and scored on the others."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from time import process_time
from typing import cast

from evaluation.scores import judge
from newsloom.page import Page, parse_page
from newsloom.ranker import Ranker
from newsloom.selection import Selection
from newsloom.store.labels import FIELDS, Fields, LabelledPage
from newsloom.templates import Templates
from newsloom.templates.learning import learn_layouts
from newsloom.templates.rules import RuleValues, read_values
from newsloom.templates.site_file import Site

_FEWEST_PAGES, _MOST_LEARNED = 5, 5


def sites_with_several(pages: Iterable[LabelledPage]) -> dict[str, list[LabelledPage]]:
    by_site = defaultdict(list)
    for page in pages:
        if page.fields.title and page.fields.body:
            by_site[page.snapshot.site].append(page)
    # In order of digest, which has nothing to do with a page's age or section.
    return {
        site: sorted(own, key=lambda page: page.snapshot.digest)
        for site, own in by_site.items()
        if len(own) >= _FEWEST_PAGES
    }


def compare_templates(sites: Mapping[str, Sequence[LabelledPage]], ranker: Ranker) -> dict[str, float]:
    """`ranker` must not have been trained on these sites. Rates are percentages of the labelled fields, pooled."""
    counts = Counter[str]()
    seconds: dict[str, float] = defaultdict(float)
    for pages in sites.values():
        cut = min((len(pages) + 1) // 2, _MOST_LEARNED)
        taught, unaided = (learn_site(pages[:cut], ranker, with_labels) for with_labels in (True, False))
        for labelled in pages[cut:]:
            ranked, seconds_ranking = _timed(ranker.select, labelled)
            pointed, seconds_pointing = _timed(taught.select, labelled)
            counts.update(pages=1, fitted=pointed is not None)
            if pointed is not None:
                seconds["ranker"] += seconds_ranking
                seconds["template"] += seconds_pointing
            answers = {
                "ranker": ranked,
                "template": pointed,
                "unlabelled template": _timed(unaided.select, labelled)[0],
            }
            for name, answer in answers.items():
                vouched = answer.model_dump(exclude_none=True) if answer else {}
                for field, right in judge((ranked or Fields()).model_copy(update=vouched), labelled).right.items():
                    counts.update({f"{name}/{field}": right, f"{name}/accuracy": right})
                    counts.update({f"{name}/vouched": field in vouched, f"{name}/right": right and field in vouched})
            counts.update([*labelled.fields.labelled(), *["accuracy"] * len(labelled.fields.labelled())])
    figures = {"sites": len(sites), "pages": counts["pages"], "fitted": _percent(counts["fitted"], counts["pages"])}
    for name in ("ranker", "template", "unlabelled template"):
        figures |= {
            f"{name}/{part}": _percent(counts[f"{name}/{part}"], counts[part]) for part in ("accuracy", *FIELDS)
        }
        figures[f"{name}/vouched"] = _percent(counts[f"{name}/vouched"], counts["accuracy"])
        figures[f"{name}/right where vouched"] = _percent(counts[f"{name}/right"], counts[f"{name}/vouched"])
    return figures | {"template/time against ranker": _percent(seconds["template"], seconds["ranker"])}


def learn_site(pages: Sequence[LabelledPage], ranker: Ranker, with_labels: bool) -> Templates:
    labels = {_parse(page): cast(RuleValues, page.fields.model_dump()) for page in pages}
    site = Site(start_urls=("https://example.org/",))
    proposals = learn_layouts(site, list(labels), labels if with_labels else None, "article", ranker)
    return _OneSite([site.model_copy(update={"article": tuple(p.layout for p in proposals if p.layout)})])


class _OneSite(Templates):
    """A corpus says which site a page is of, whatever its URL."""

    def site(self, page: Page) -> Site:
        return self._sites[0]


def _timed(select: Callable[[Page], Selection | None], labelled: LabelledPage) -> tuple[Fields | None, float]:
    """Each extractor gets a page of its own, so that neither profits from what the other worked out."""
    page = _parse(labelled, fold_menus=True)
    start = process_time()
    selection = select(page)
    seconds = process_time() - start
    return selection and Fields(**read_values(page, selection)), seconds


def _parse(labelled: LabelledPage, fold_menus: bool = False) -> Page:
    return parse_page(labelled.snapshot.html, labelled.snapshot.url, fold_menus=fold_menus)


def _percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else float("nan")
