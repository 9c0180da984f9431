"""Features of headline candidates: above all, whether what is displayed and the metadata agree."""

from collections import Counter

from newsloom.page import Block, Page
from newsloom.page.names import is_outlet
from newsloom.page.text import fingerprint, utf8_size
from newsloom.ranker.options import SOURCE_KINDS, Options
from newsloom.selection import Candidate

_LONGEST_BRAND = 24
_MOST_LINES_TO_LEAD = 25


def read_titles(page: Page, candidates: list[Candidate]) -> Options:
    keys = [fingerprint(candidate.text) for candidate in candidates]
    sources = [page.sources[candidate.span.source] for candidate in candidates]
    stated = {
        name: fingerprint(page.stated(*names) or "")
        for name, names in {
            "title": ["title"],
            "social": ["og:title", "twitter:title"],
            "headline": ["article.headline", "headline", "page.name"],
        }.items()
    }
    site = fingerprint(page.site_name or "")
    shown = Counter(key for key, source in zip(keys, sources, strict=True) if source.kind == "block")
    unseen = Counter(key for key, source in zip(keys, sources, strict=True) if source.kind != "block")
    h1s = [key for key, source in zip(keys, sources, strict=True) if source.name == "h1"]
    guess = fingerprint(page.blocks[page.headline].text) if page.headline >= 0 else ""
    if h1s == [guess] and guess in (stated["social"], stated["headline"]) and _is_plain(page, guess, site):
        return Options.of(page, candidates, keys, [], [], settled=guess)
    longest_agreed = max((len(key) for key in shown if any(key in title for title in stated.values())), default=0)
    footer = fingerprint(" ".join([block.text[:200] for block in page.blocks[-4:] if block.index > page.lead + 1]))
    of_value: dict[str, dict[str, float]] = {}
    for key in set(keys):
        of_value[key] = {
            "shown": shown[key],
            "unseen": unseen[key],
            "h1s": len(h1s),
            "h1s_before": h1s.index(key) if key in h1s else -1,
            "like_guess": _likeness(key, guess),
            "like_site": _likeness(key, site),
            "in_footer": key in footer,
            "beside_longest_agreed": len(key) / longest_agreed if longest_agreed else -1,
            "around_shown": max([len(other) / len(key) for other in shown if other in key and key != other], default=0),
        }
        for name, title in stated.items():
            of_value[key][f"like_{name}"] = _likeness(key, title)
            of_value[key][f"offset_in_{name}"] = title.find(key)
            of_value[key][f"beside_{name}"] = len(key) / len(title) if title else -1
    rows, marks = [], []
    for candidate, source, key in zip(candidates, sources, keys, strict=True):
        span, text = candidate.span, candidate.text
        row: dict[str, float] = {
            "source": SOURCE_KINDS[source.kind],
            "is_social": source.name in ("og:title", "twitter:title"),
            "bytes": utf8_size(text),
            "cut_before": span.start,
            "cut_after": len(source.text) - span.end,
            "share_of_source": len(text) / len(source.text),
            "separators": sum(map(text.count, "|｜_>»")),
            "dashes": sum(map(text.count, (" - ", " – ", " — ", "--", "::"))),
            "opens_with_bracket": text[0] in "[【《◤〔(（",
            "is_outlet": len(text) < 2 * _LONGEST_BRAND and is_outlet(text),
            "is_guess": source.index == page.headline,
        }
        rows.append(row | of_value[key])
        marks.append(_marks_at(source, span.start) if isinstance(source, Block) else 0)
    return Options.of(page, candidates, keys, rows, marks)


def _is_plain(page: Page, headline: str, site: str) -> bool:
    """Whether the headline is surely not the site's name: it is long, and a story follows it closely."""
    is_long = utf8_size(headline) > _LONGEST_BRAND
    return is_long and headline not in site and 0 < page.lead - page.headline <= _MOST_LINES_TO_LEAD


def _marks_at(block: Block, offset: int) -> int:
    return block.box.marks | block.box_at(offset).marks


def _likeness(key: str, other: str) -> float:
    """From 0 to 1 where one holds the other, below 0 for a partial overlap; -2 if there is nothing to compare."""
    if not (key and other):
        return -2
    if key in other or other in key:
        return min(len(key), len(other)) / max(len(key), len(other))
    probes = [key[start : start + 4] for start in range(0, len(key), 4)]
    return sum([probe in other for probe in probes]) / len(probes) - 1
