"""`python -m evaluation.benchmarks.drift CORPUS`: how often site health sees a change that is there, or is not."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from evaluation.benchmarks.harness import show, table_of
from newsloom.extractor.reader import Reader
from newsloom.monitor.drift import Observation, find_changes
from newsloom.processing.reading import Signs, signs_of
from newsloom.ranker import Ranker
from newsloom.store.corpus import read_corpus

_FEWEST_PAGES, _NEW_PAGES, _DRAWS = 10, 4, 10


def main(corpus: Annotated[Path, typer.Argument(help="A corpus of articles.")]) -> None:
    """After a crawl of a site's pages come four more: its own, or another site's, which stand for a redesign."""
    sites = _signs_by_site(corpus)
    if len(sites) < 2:
        raise SystemExit(f"{corpus}: two sites of {_FEWEST_PAGES} articles or more are needed")
    chance, alarms = random.Random(0), Counter[str]()
    for name, own in list(sites.items()) * _DRAWS:
        shuffled = chance.sample(own, len(own))
        earlier, later = shuffled[_NEW_PAGES:], shuffled[:_NEW_PAGES]
        foreign = sites[chance.choice([other for other in sites if other != name])]
        alarms["Its own"] += _raises_alarm(earlier, later)
        alarms["Another site's"] += _raises_alarm(earlier, chance.sample(foreign, _NEW_PAGES))
    table = table_of(f"New pages, on {len(sites)} sites", "Alarms")
    for pages, count in alarms.items():
        table.add_row(pages, f"{count} of {_DRAWS * len(sites)}")
    show(table)


def _signs_by_site(corpus: Path) -> Mapping[str, list[Signs]]:
    sizes = Counter(row.snapshot.site for row in read_corpus(corpus))
    reader, sites = Reader(Ranker.shipped()), defaultdict(list)
    for snapshot in (row.snapshot for row in read_corpus(corpus) if sizes[row.snapshot.site] >= _FEWEST_PAGES):
        page = snapshot.parse()
        if signs := signs_of(page, reader.as_found(page), reader, probe=True):
            sites[snapshot.site].append(signs)
    return {name: own for name, own in sites.items() if len(own) >= _FEWEST_PAGES}


def _raises_alarm(*crawls: Sequence[Signs]) -> bool:
    pages = [(crawl, signs) for crawl, own in enumerate(crawls) for signs in own]
    seen = [Observation(number, "", "", crawl, True, "article", signs) for number, (crawl, signs) in enumerate(pages)]
    return bool(find_changes(seen))


if __name__ == "__main__":
    typer.run(main)
