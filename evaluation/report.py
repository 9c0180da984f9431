"""The comparison as one HTML file that needs nothing else."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from jinja2 import Environment

from evaluation import plots, tables
from evaluation.comparison import Comparison
from evaluation.scores import Judgement
from newsloom.files import replacing

_TEMPLATE = Path(__file__).with_name("report.html.jinja")
_WORST_PAGES = 8


def write_report(
    comparison: Comparison,
    path: Path,
    ours: Sequence[str],
    more_pictures: Mapping[str, bytes] | None = None,
    more_tables: Sequence[tables.Table] = (),
    notes: Sequence[str] = (),
) -> None:
    """`ours` names the extractors whose worst pages are shown."""
    pictures = {
        "Accuracy by language group": plots.group_plot(comparison),
        "Accuracy by field": plots.field_plot(comparison),
        **(more_pictures or {}),
    }
    template = Environment(autoescape=True, trim_blocks=True).from_string(_TEMPLATE.read_text(encoding="utf-8"))
    html = template.render(
        scope=comparison.scope,
        headline=[tables.accuracy_by_group(comparison), tables.precision_recall_f1(comparison), *more_tables],
        notes=notes,
        pictures={title: plots.data_url(png) for title, png in pictures.items()},
        details=[tables.by_field(comparison), tables.by_group(comparison), tables.by_site(comparison)],
        worst={extractor: _worst(comparison, extractor) for extractor in ours},
    )
    with replacing(path) as scratch:
        scratch.write_text(html, encoding="utf-8")


def _worst(comparison: Comparison, extractor: str) -> list[tuple[str, Judgement]]:
    pages = zip(comparison.pages, comparison.results[extractor].judgements, strict=True)
    wrong = [(name, judgement) for name, judgement in pages if not all(judgement.right.values())]
    return sorted(wrong, key=lambda page: -list(page[1].right.values()).count(False))[:_WORST_PAGES]
