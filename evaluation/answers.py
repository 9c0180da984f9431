"""Having the CPU extractors answer pages, each page under a deadline."""

import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import redirect_stderr, suppress
from functools import cache, partial
from io import StringIO
from pathlib import Path

from pydantic import BaseModel

from evaluation.baselines import PEERS, require_peers
from newsloom.extractor.extractor import Extractor
from newsloom.extractor.workers import DEADLINE, Failure, map_with_deadline
from newsloom.page import decode
from newsloom.progress import progress
from newsloom.selection import Article
from newsloom.store.labels import Fields
from newsloom.store.snapshot import Snapshot

_WARM_UP = Snapshot("<h1>港口 News</h1><p>新桥今天通车。 The bridge is open.</p>".encode(), "", language="zh-Hans")


class Answer(BaseModel):
    """A crash or a missed deadline is an empty answer, with its `failure`."""

    fields: Fields = Fields()
    confidence: dict[str, float] = {}
    # Such as "milliseconds" and "output_tokens".
    costs: dict[str, float] = {}
    failure: str | None = None


# By the snapshot's digest.
Answers = dict[str, Answer]
Extract = Callable[[str, Snapshot], Fields | Article]

_load_extractor = cache(Extractor)


def answer_of(article: Article) -> Answer:
    fields = Fields(title=article.title, authors=article.authors, published=article.published, body=article.body)
    return Answer(fields=fields, confidence=article.confidence)


def answer_pages(name: str, extract: Extract, snapshots: Iterable[Snapshot], deadline: float = DEADLINE) -> Answers:
    outcomes = map_with_deadline(
        partial(_timed, extract), snapshots, deadline=deadline, warm_up=partial(_warm_up, extract)
    )
    return {
        snapshot.digest: Answer(failure=outcome.kind) if isinstance(outcome, Failure) else outcome
        for snapshot, outcome in progress(outcomes, f"{name} answering")
    }


def peer_answers(snapshots: Callable[[], Iterator[Snapshot]], deadline: float = DEADLINE) -> dict[str, Answers]:
    require_peers()
    return {name: answer_pages(name, peer, snapshots(), deadline) for name, peer in PEERS.items()}


def ranker_answers(folder: Path, snapshots: Iterable[Snapshot], templates: Path | None = None) -> Answers:
    # A folder that does not load must be an error here, and not an empty answer to every page.
    Extractor(model=folder, templates=templates)
    return answer_pages("The ranker", partial(_ranker, folder, templates), snapshots)


def _ranker(folder: Path, templates: Path | None, html: str, snapshot: Snapshot) -> Article:
    return _load_extractor(model=folder, templates=templates).extract(html, snapshot.url, snapshot.fetched_at)


def _timed(extract: Extract, snapshot: Snapshot) -> Answer:
    html = decode(snapshot.html)
    started = time.process_time()
    found = extract(html, snapshot)
    costs = {"milliseconds": 1000 * (time.process_time() - started)}
    return (Answer(fields=found) if isinstance(found, Fields) else answer_of(found)).model_copy(update={"costs": costs})


def _warm_up(extract: Extract) -> None:
    """Keep imports and dictionaries out of the first page's time, and the peers' chatter off the terminal."""
    warnings.simplefilter("ignore")
    with suppress(Exception), redirect_stderr(StringIO()):
        _timed(extract, _WARM_UP)
