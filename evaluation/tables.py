"""The comparison as tables of text, for the terminal, Dagster and the HTML report alike."""

from collections.abc import Mapping
from dataclasses import dataclass

from rich.console import Console
from rich.markdown import Markdown

from evaluation.comparison import Comparison, Result
from evaluation.records import RecordScores
from evaluation.scores import Figures, summarise_sites
from newsloom.selection import FIELDS

_NO_FIGURE = "–"
_LEAST_WIDTH = 140


@dataclass(frozen=True)
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]

    def markdown(self) -> str:
        lines = [self.header, ["---", *["--:"] * (len(self.header) - 1)], *self.rows]
        return f"**{self.title}**\n\n" + "\n".join(f"| {' | '.join(line)} |" for line in lines)


def show_markdown(markdown: str) -> None:
    console = Console()
    # A narrow terminal may wrap the lines, but must not cut a figure short.
    console.width = max(console.width, _LEAST_WIDTH)
    console.print(Markdown(markdown))


def of_figures(title: str, rows: Mapping[str, str], figures: Mapping[str, Figures]) -> Table:
    """A row for each named figure, and a column for each owner of figures."""
    cells = [[name, *(_number(owned.get(figure), 1) for owned in figures.values())] for name, figure in rows.items()]
    return Table(title, ["", *figures], cells)


def overview(comparison: Comparison) -> Table:
    columns = (
        {field.capitalize(): f"{field}/accuracy" for field in FIELDS}
        | {"All four": "all_four", "F1": "f1"}
        | {group: f"{group}/accuracy" for group in comparison.groups}
        | {"ms": "milliseconds"}
    )
    rows = [
        [name, _cell(result, "accuracy", with_interval=True), *(_cell(result, figure) for figure in columns.values())]
        for name, result in comparison.results.items()
    ]
    return Table(f"Accuracy on {comparison.scope}", ["Extractor", "Accuracy (95%)", *columns], rows)


def of_records(scores: Mapping[str, RecordScores]) -> Table:
    """A row for each figure of each named corpus."""
    rows = [
        [
            figure.replace("/", " ").replace("_", " ").capitalize().replace("f1", "F1"),
            _cell(corpus, figure, with_interval=True),
            *(f"{corpus.figures[count]:,.0f}" for count in ("pages", "sites")),
            name,
        ]
        for name, corpus in scores.items()
        for figure in corpus.figures
        if figure.startswith(("post/", "entry/", "next_page"))
    ]
    return Table("Threads, listings and pagination", ["", "% (95%)", "Pages", "Sites", "Corpus"], rows)


def accuracy_by_group(comparison: Comparison) -> Table:
    figures = {group: f"{group}/accuracy" for group in comparison.groups} | {"All": "accuracy"}
    return _by_extractor("Accuracy by language group", "Sites", figures, comparison)


def precision_recall_f1(comparison: Comparison) -> Table:
    figures = {"Precision": "precision", "Recall": "recall", "F1": "f1"}
    return _by_extractor("Precision, recall and F1", "", figures, comparison)


def by_field(comparison: Comparison) -> Table:
    figures = {
        f"{field.capitalize()}, {measure}": f"{field}/{measure.lower()}"
        for field in FIELDS
        for measure in ("accuracy", "precision", "recall", "F1")
    } | {
        "Authors, on credited pages": "authors/credited",
        "Authors, on uncredited pages": "authors/uncredited",
        "Published, to the minute": "published/to_the_minute",
        "Body, mean shingle F1": "body/shingle_f1",
        "All four right": "all_four",
        "Pages answered without failure": "answered",
        "Milliseconds a page": "milliseconds",
        "Tokens written a page": "output_tokens",
    }
    return _by_extractor("By field", "", figures, comparison)


def by_group(comparison: Comparison) -> Table:
    measures = {field: f"{field}/accuracy" for field in FIELDS} | {
        "precision": "precision",
        "recall": "recall",
        "F1": "f1",
    }
    figures = {
        f"{group}, {name}": f"{group}/{figure}" for group in comparison.groups for name, figure in measures.items()
    }
    return _by_extractor("By language group", "", figures, comparison)


def by_site(comparison: Comparison) -> Table:
    sites = [summarise_sites(result.judgements) for result in comparison.results.values()]
    measures = ("accuracy", "precision", "recall", "f1")
    rows = [
        [site, *(" / ".join(_number(figures[site].get(measure), 0) for measure in measures) for figures in sites)]
        for site in sites[0]
    ]
    return Table("By site: accuracy / precision / recall / F1", ["Site", *comparison.results], rows)


def _by_extractor(title: str, corner: str, figures: Mapping[str, str], comparison: Comparison) -> Table:
    rows = [
        [name, *(_cell(result, figure, with_interval=True) for result in comparison.results.values())]
        for name, figure in figures.items()
    ]
    return Table(title, [corner, *comparison.results], rows)


def _cell(result: Result | RecordScores, figure: str, *, with_interval: bool = False) -> str:
    value = _number(result.figures.get(figure), 1)
    if with_interval and figure in result.intervals:
        return "{} ({:.0f}–{:.0f})".format(value, *result.intervals[figure])
    return value


def _number(value: float | None, decimals: int) -> str:
    return _NO_FIGURE if value is None else f"{value:.{decimals}f}"
