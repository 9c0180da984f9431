"""Which elements hold the posts' text: a series of like elements, and perhaps an opening post unlike them."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from heapq import nlargest
from itertools import pairwise, starmap, takewhile
from operator import add, attrgetter

from newsloom.page import Box
from newsloom.page.marks import marks
from newsloom.records.separators import separator_features
from newsloom.records.series import BYLINE_LINES, Repetition, Series, find_frames
from newsloom.records.tree import Tree, ancestors, box_words, look, mark_features, names, scale
from newsloom.records.weights import Features, Option, Weights

_MOST_SERIES, _MOST_LONE, _MOST_FINALISTS, _MOST_OPENINGS = 28, 6, 6, 8
_SAMPLE = 8
_NEAR = 12
_END, _INDEX = attrgetter("end"), attrgetter("index")
_OUT_OF_SIGHT = marks("hidden", "concealed", "overlay", "control")
_OUT_OF_THE_WAY = marks("navigation", "footer", "sidebar", "related", "quote")
_SELDOM_POSTS = marks("overlay", "hidden", "navigation", "footer")
_TEXT = marks("content")
_TRAITS = (
    *("size", "tiny", "lines", "text density", "punctuation", "linked", "dates", "people"),
    *("ends with repeat", "opens with heading", "cut short"),
    *("holds headline", "out of sight", "prose left beside"),
)


def best_series(tree: Tree, weights: Weights) -> Option[Series] | None:
    """A quick look sifts the series, and the few that are left are judged in full."""
    if tree.memo.get("series weights") is not weights:
        finalists = weights.rank("sift", outline_options(tree))[:_MOST_FINALISTS]
        ranked = weights.rank("posts", (in_detail(tree, option) for option in finalists))
        tree.memo.update({"series weights": weights, "series": next(iter(ranked), None)})
    return tree.memo["series"]


def outline_options(tree: Tree) -> list[Option[Series]]:
    """The series that are richest in prose, which leaves out navigation and adverts."""
    worth = {
        box: _worth(tree, box)
        for box in tree.boxes[1:]
        if box.tag != "a" and tree.has_own_lines(box)
        if not (box.context & _SELDOM_POSTS and tree.linked(box) > 0.9 * tree.size(box))
    }
    repetition = Repetition(tree, worth)
    found, sorts = _distinct(repetition.series), repetition.sorts
    richness, alike = {}, {}
    for series in found:
        alike[series] = list(map(sorts.__getitem__, series)).count(sorts[series[len(series) // 2]])
        richness[series] = sum(map(worth.__getitem__, series)) * alike[series] / len(series)
    repeated = nlargest(_MOST_SERIES, (series for series in found if len(series) > 1), key=richness.__getitem__)
    lone = nlargest(_MOST_LONE, (series for series in found if len(series) == 1), key=richness.__getitem__)
    richest = max((richness[series] for series in repeated + lone), default=0)
    options = []
    for series in repeated + lone:
        peers = repetition.by_sort[sorts[series[len(series) // 2]]]
        among = bisect(peers, series[-1].index, key=_INDEX) - bisect(peers, series[0].index - 1, key=_INDEX)
        standing = {
            "richness": richness[series] / richest,
            "uniform": alike[series] / len(series),
            "complete": alike[series] / len(peers),
            "all of its sort": alike[series] == len(peers),
            "skips its like": among > alike[series],
        }
        options.append(Option(series, standing | _outline(tree, series) | _place(tree, series)))
    return options


def in_detail(tree: Tree, option: Option[Series]) -> Option[Series]:
    series = option.value
    return Option(series, option.features | _content(tree, series) | _likeness(series) | _rhythm(tree, series))


def _worth(tree: Tree, box: Box) -> float:
    """Many middling texts are worth more than one long one, and prose more when nothing else comes with it."""
    size = tree.size(box)
    amount = tree.prose(box) + (size - 0.8 * tree.linked(box)) / 10
    purity = amount / (size + 10 * (box.end - box.first))
    return amount**0.7 * purity**0.6 * (0.4 if box.context & _SELDOM_POSTS else 1)


def _distinct(found: list[Series]) -> list[Series]:
    """Of the series that cover the same lines, the innermost that is more than a paragraph."""
    by_lines: dict[tuple[int, ...], Series] = {}
    for series in sorted(found, key=lambda series: (series[0].tag != "p", series[0].depth)):
        first, last = series[0], series[-1]
        by_lines[len(series), first.first, first.end, last.first, last.end, sum(map(_END, series))] = series
    return list(by_lines.values())


def _wrappers(box: Box) -> Iterator[Box]:
    """The element, and those around it that hold nothing more."""
    return takewhile(lambda around: around.end - around.first == box.end - box.first, ancestors(box))


def _words(box: Box) -> set[str]:
    return {word for wrapper in _wrappers(box) for word in box_words(wrapper)}


def _density(tree: Tree, box: Box) -> float:
    return tree.prose(box) / (box.end - box.first + 10)


def opening_options(tree: Tree, series: Series) -> list[Option[Box]]:
    first, headline = series[0], tree.page.headline
    start = find_frames(tree, series)[0].first
    above = [box for box in tree.boxes[1 : first.index - tree.root.index] if box.end <= start and tree.prose(box)]
    known = {block.text for block in tree.page.blocks[first.first : first.end]}
    words, named = set(box_words(first)), set(names(first))
    options = []
    for box in nlargest(_MOST_OPENINGS, above, key=partial(_density, tree)):
        own = set(box_words(box))
        features = _outline(tree, (box,)) | _content(tree, (box,))
        features |= {
            "like the replies": len(own & words) / (len(own | words) or 1),
            "named as the replies": bool(named.intersection(names(box))),
            "below headline": 0 <= headline < box.first,
            "from headline": scale(abs(box.first - headline)),
            "to replies": scale(start - box.end),
            "prose to replies": scale(tree.prose.between(box.end, start)),
            "prose from headline": scale(tree.prose.between(max(headline + 1, tree.root.first), box.first)),
            "share above": tree.prose(box) / tree.prose.between(tree.root.first, start),
            "date near": _is_near(tree, tree.dates.between, box, start),
            "person near": _is_near(tree, tree.people.between, box, start),
            "signed": all(_is_near(tree, sign.between, box, start) for sign in (tree.dates, tree.people)),
            "byline above": all(sign.between(max(box.first - 3, 0), box.first) for sign in (tree.dates, tree.people)),
            "share below headline": tree.prose(box) / (tree.prose.between(min(headline + 1, box.first), start) + 1),
            "is the first reply": all(line.text in known for line in tree.page.blocks[box.first : box.end][:3]),
        }
        options.append(Option(box, features | mark_features("replies in", first.context)))
    return options


def _is_near(tree: Tree, count: Callable[[int, int], float], box: Box, limit: int) -> bool:
    return bool(
        count(max(box.first - _NEAR, tree.root.first), box.first) or count(box.end, min(box.end + _NEAR, limit))
    )


def _outline(tree: Tree, series: Series) -> Features:
    """What the elements hold, as far as sums over their lines tell."""
    sample, blocks = _sample(series), tree.page.blocks
    count = len(sample)
    size = sum(map(tree.size, sample)) + 1
    shared_marks = context = -1
    for box in sample:
        shared_marks &= box.marks
        context &= box.context
    features = {
        "bias": 1.0,
        "prose share": sum(map(tree.prose, series)) / (tree.prose.total + 1),
        "link share": sum(map(tree.linked, sample)) / size,
        "mean size": scale(size / count),
        "mean lines": scale(sum([box.end - box.first for box in sample]) / count),
        "one depth": len({box.depth for box in series[1:]}) <= 1,
        "has paragraphs": sum([_has_paragraphs(tree, box) for box in sample]) / count,
        "opens with link": sum([blocks[box.first].link_share > 0.5 for box in sample]) / count,
        "ends with link": sum([blocks[box.end - 1].link_share > 0.5 for box in sample]) / count,
        f"tag:{sample[count // 2].tag}": 1.0,
        "named as text": bool(shared_marks & _TEXT),
        "out of the way": bool(context & _OUT_OF_THE_WAY),
    }
    for name, tally in (("repeats", tree.repeats), ("date", tree.dates), ("person", tree.people)):
        having = count - list(map(tally, sample)).count(0)
        features[f"has {name}"], features[f"all have {name}"] = having / count, having == count
    return features


def _place(tree: Tree, series: Series) -> Features:
    """Where the elements stand, and what stands between them: posts have a name and a time there, and little prose."""
    headline, prose = tree.page.headline, tree.prose
    features: Features = {
        "count": scale(len(series)),
        "above headline": series[-1].end <= headline,
        "from headline": scale(abs(series[0].first - headline)),
        "prose above": prose.between(max(headline + 1, tree.root.first), series[0].first) / (prose.total + 1),
        "prose below": prose.between(series[-1].end, tree.root.end) / (prose.total + 1),
    }
    if len(series) == 1:
        return features | {"lone": 1.0}
    gaps = [(one.end, other.first) for one, other in pairwise(series[: 2 * _SAMPLE])]
    dates = list(starmap(tree.dates.between, gaps))
    lengths = [end - first for first, end in gaps]
    between = sum(starmap(prose.between, gaps))
    return features | {
        "pair": len(series) == 2,
        "touching": lengths.count(0) / len(gaps),
        "any touching": 0 in lengths,
        "date between": 1 - dates.count(0) / len(gaps),
        "date always between": all(dates),
        "dates vary": (max(dates) - min(dates)) / (max(dates) + 1),
        "person between": 1 - list(starmap(tree.people.between, gaps)).count(0) / len(gaps),
        "prose between": between / (between + sum(map(prose, series[: len(gaps) + 1])) + 1),
        "gaps vary": scale(max(lengths) / (min(lengths) + 1)),
    }


def _content(tree: Tree, series: Series) -> Features:
    """How the elements' text reads, and what they are called."""
    sample, blocks = _sample(series), tree.page.blocks
    totals = [0.0] * len(_TRAITS)
    shared_marks = context = -1
    for box in sample:
        totals = list(map(add, totals, _traits(tree, box), strict=True))
        shared_marks &= box.marks
        context &= box.context
    features = {name: total / len(sample) for name, total in zip(_TRAITS, totals, strict=True)} | {
        "distinct": len({blocks[box.first].text for box in sample}) / len(sample),
    }
    words = _words(sample[0]) & _words(sample[-1])
    features |= {f"word:{word}": 1.0 for word in words}
    return features | mark_features("is", shared_marks) | mark_features("in", context)


def _traits(tree: Tree, box: Box) -> tuple[float, ...]:
    size, lines = tree.size(box) + 1, box.end - box.first
    first, last = tree.page.blocks[box.first], tree.page.blocks[box.end - 1]
    return (
        scale(size),
        size < 25,
        scale(lines),
        scale(size / (tree.last[box] - box.index + 1)),
        tree.sentences(box) / lines,
        tree.linked(box) / size,
        scale(tree.dates(box) - 1),
        scale(tree.people(box) - 1),
        tree.repeats.between(box.end - 1, box.end),
        first.name[0] == "h",
        last.text.endswith(("...", "…")),
        box.first <= tree.page.headline < box.end,
        bool(box.context & _OUT_OF_SIGHT),
        _prose_beside(tree, box),
    )


def _likeness(series: Series) -> Features:
    """Whether the elements are all of one kind."""
    sample = _sample(series)
    return {
        "like markup": max(Counter(map(look, sample)).values()) / len(sample),
        "one tag": len({box.tag for box in series}) == 1,
        "like surroundings": max(Counter([box.context for box in series]).values()) / len(series),
        "like parents": max(Counter([look(box.parent) for box in sample]).values()) / len(sample),
    }


def _prose_beside(tree: Tree, box: Box) -> float:
    """The share of prose that is in the paragraphs right before and after a box, which a whole post would include."""
    blocks, root = tree.page.blocks, tree.root
    beside = [number for number in (box.first - 1, box.end) if root.first <= number < root.end]
    return any(tree.prose.between(n, n + 1) > 40 and blocks[n].group is box.group for n in beside)


def _has_paragraphs(tree: Tree, box: Box) -> bool:
    """Whether text lies right in it, and not only in a wrapper further down."""
    blocks = tree.page.blocks
    return any(
        block.box is box or (block.name == "p" and block.box.parent is box) or block.holder is box
        for block in (blocks[box.first], blocks[box.end - 1])
    )


def _rhythm(tree: Tree, series: Series) -> Features:
    """How the records around the elements recur."""
    cores = series[:_SAMPLE]
    frames = find_frames(tree, series[: _SAMPLE + 1])[:_SAMPLE]
    pairs = list(zip(cores, frames, strict=True))
    features: Features = {
        "frame has date": sum([tree.dates(frame) > tree.dates(core) for core, frame in pairs]) / len(pairs),
        "frame has person": sum([tree.people(frame) > tree.people(core) for core, frame in pairs]) / len(pairs),
        "share of frame": sum([(tree.prose(core) + 9) / (tree.prose(frame) + 9) for core, frame in pairs]) / len(pairs),
        "is frame": sum([core is frame for core, frame in pairs]) / len(pairs),
        "opens with byline": sum([_opens_with_byline(tree, core, frame) for core, frame in pairs]) / len(pairs),
        "repeats between": sum([tree.repeats.between(a.end, b.first) > 0 for a, b in pairwise(cores)]) / len(pairs),
    }
    features |= {f"frame word:{word}": 1.0 for word in box_words(frames[-1])}
    return features | separator_features(tree, cores, frames)


def _opens_with_byline(tree: Tree, core: Box, frame: Box) -> bool:
    """Whether the record's only time heads the element, and no smaller element holds the text alone."""
    head = min(core.first + BYLINE_LINES, core.end - 1)
    is_headed = tree.dates.between(core.first, head) and tree.dates(frame) == tree.dates(core)
    return bool(is_headed) and has_loose_text(tree, core)


def has_loose_text(tree: Tree, box: Box) -> bool:
    """Whether its longest line, or that line's paragraph, lies right in it."""
    longest = max(tree.page.blocks[box.first : min(box.end, box.first + 20)], key=lambda block: len(block.text))
    return longest.box is box or (longest.name == "p" and longest.box.parent is box)


def _sample(series: Sequence[Box]) -> Sequence[Box]:
    """A bounded number of the elements, so that a long thread costs no more to judge."""
    return series[:: len(series) // _SAMPLE + 1]
