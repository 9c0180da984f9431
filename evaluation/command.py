"""`newsloom evaluate`. It imports what it needs as it runs, so that the command starts quickly."""

from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option, echo

from newsloom.cli.options import AdapterOption, BackendOption, LlmOption, ModelOption, TemplatesOption
from newsloom.progress import show_progress


def evaluate(
    corpus: Annotated[Path, Argument(help="A Parquet or JSONL file of labelled pages.")],
    templates: TemplatesOption = None,
    model: ModelOption = None,
    adapter: AdapterOption = None,
    llm: LlmOption = None,
    backend: BackendOption = "auto",
    pages: Annotated[int | None, Option(min=1, help="Score only this many, balanced by language and site.")] = None,
    peers: Annotated[bool, Option(help="Score GNE, Newspaper3k and trafilatura too.")] = True,
    report: Annotated[Path | None, Option(help="Also write an HTML report here.", metavar="FILE")] = None,
) -> None:
    """Score newsloom on your own labelled pages: articles beside its peers, or threads, listings or pagination."""
    from evaluation import tables
    from evaluation.records import corpus_kind, score_corpus
    from evaluation.side_by_side import Lineup, side_by_side
    from newsloom.extractor.llm_setup import Llm

    show_progress()
    if (kind := corpus_kind(corpus)) != "articles":
        if templates or model or adapter or llm or pages or report:
            raise BadParameter(f"a corpus of {kind} is scored whole, by the shipped finder, and takes no options")
        scores = score_corpus(corpus)
        table, caveat = tables.of_records({corpus.name: scores}), scores.caveat
    else:
        lineup = Lineup(templates, model, Llm(adapter, llm, backend), peers)
        comparison, caveat = side_by_side(corpus, lineup, pages, report)
        table = tables.overview(comparison)
    tables.show_markdown(table.markdown())
    if caveat:
        echo(caveat)
