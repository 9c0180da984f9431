"""`newsloom template`: writing a site's rules from a few of its pages, and seeing what they take."""

from pathlib import Path
from typing import Annotated, Literal

import typer

template = typer.Typer(help="Learn and check a site file's templates.", no_args_is_help=True, rich_markup_mode=None)

_PAGES = "HTML files, folders, WARC files or URLs."
UrlOption = Annotated[str | None, typer.Option(help="The address of saved pages that state none.")]
EncodingOption = Annotated[str | None, typer.Option(help="The charset of saved pages, if you are sure of it.")]


@template.command()
def learn(
    site_file: Annotated[Path, typer.Argument(help="The YAML file to write, or to add to.")],
    inputs: Annotated[list[str] | None, typer.Argument(help=_PAGES)] = None,
    labels: Annotated[
        Path | None, typer.Option(help="A Parquet or JSON Lines corpus with labelled articles of the site.")
    ] = None,
    kind: Annotated[
        Literal["auto", "article", "thread", "listing"], typer.Option(help="What to read unlabelled pages as.")
    ] = "auto",
    url: UrlOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Group a few pages of one site by layout, and add a template for each layout that the site file lacks.

    The file's rules and comments stay as they are. The exit status is 1 if some page is left without a template.
    """
    from newsloom.cli.template_inputs import open_site, read_labelled, read_pages
    from newsloom.templates.learning import learn_layouts
    from newsloom.templates.writing import add_layouts

    names = read_pages(inputs or [], url, encoding)
    site, labelled = open_site(site_file, list(names), labels, url), {}
    for name, page, values in read_labelled(labels, site) if labels else ():
        names[page], labelled[page] = name, values
    proposals = learn_layouts(site, list(names), labelled, None if kind == "auto" else kind)
    if learned := [(proposal.kind, proposal.layout) for proposal in proposals if proposal.layout]:
        add_layouts(site_file, site, learned)
    if fitted := len(names) - sum(len(proposal.pages) for proposal in proposals):
        typer.echo(f"Pages that a template already fits: {fitted}")
    for proposal in proposals:
        outcome = f"Added a template for {proposal.kind}s" if proposal.layout else f"No rules found ({proposal.kind})"
        typer.echo("\n  ".join([f"{outcome}:", *(names[page] for page in proposal.pages)]))
    typer.echo(f"Wrote {site_file}" if learned else "Nothing was written.")
    if len(learned) < len(proposals):
        raise typer.Exit(1)


@template.command()
def check(
    site_file: Annotated[Path, typer.Argument(help="The site's YAML file.")],
    inputs: Annotated[list[str], typer.Argument(help=_PAGES)],
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each page, with whole texts.")] = False,
    url: UrlOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Show what each rule takes from each page, and where the ranker or the record finder disagrees.

    The exit status is 1 if no template fits some page.
    """
    from newsloom.cli.template_inputs import read_pages, site_with_templates
    from newsloom.cli.template_report import as_json_line, as_text
    from newsloom.ranker import Ranker
    from newsloom.templates.checking import check_page

    site, unfit = site_with_templates(site_file), 0
    for page, name in read_pages(inputs, url, encoding).items():
        checks = check_page(site, page, Ranker.shipped())
        unfit += not checks[0].fits
        typer.echo((as_json_line if as_json else as_text)(name, checks))
    if unfit:
        raise typer.Exit(1)
