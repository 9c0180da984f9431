"""What a site's crawls say of it, where there are no new pages to judge by."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from newsloom.crawl.report import SiteReport

_FEWEST_FAILURES = 5
_SHORTEST_SILENCE = timedelta(days=7)
_TIMES_ITS_LONGEST_PAUSE = 3
_FEWEST_PAUSES = 3


def find_outages(crawls: Sequence[tuple[datetime, SiteReport]]) -> Iterator[str]:
    """`crawls` are oldest first, each with the time at which it ended."""
    if not crawls:
        return
    now, last = crawls[-1]
    if last.error:
        yield f"the last crawl got no page: {last.error}"
    elif last.failures >= max(_FEWEST_FAILURES, last.pages / 2):
        yield f"{last.failures} of the last crawl's {last.pages} requests failed"
    elif not last.links and any(report.links for _, report in crawls):
        yield "its start pages and feeds no longer link to anything"
    with_news = [time for time, report in crawls if report.new or report.changed]
    if len(with_news) > _FEWEST_PAUSES:
        longest = max(later - earlier for earlier, later in pairwise(with_news))
        if (silence := now - with_news[-1]) > max(_SHORTEST_SILENCE, _TIMES_ITS_LONGEST_PAUSE * longest):
            yield f"nothing has been new for {silence.days} days, which is unlike it"
