"""Which elements hold the posts' text: a series of like elements, and perhaps an opening post unlike them."""

from collections import Counter
from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import pairwise

from newsloom.page import Box
from newsloom.records.separators import separator_features
from newsloom.records.series import Series, find_frames, find_series, names
from newsloom.records.tree import Tree, box_words, mark_features, scale
from newsloom.records.weights import Features, Option

_MOST_SERIES, _MOST_LONE, _MOST_OPENINGS = 40, 12, 20
_SAMPLE = 12
_NEAR = 12


def series_options(tree: Tree) -> list[Option[Series]]:
    """The series that are richest in prose, which leaves out navigation and adverts."""
    prose = tree.prose
    members = [box for box in tree.boxes[1:] if box.tag != "a" and tree.has_own_lines(box)]
    found = find_series(tree, members)
    richness = {series: sum([(prose(box) + tree.size(box) / 20) ** 0.7 for box in series]) for series in found}
    repeated = nlargest(_MOST_SERIES, (series for series in found if len(series) > 1), key=richness.__getitem__)
    lone = nlargest(
        _MOST_LONE,
        (series for series in found if len(series) == 1),
        key=lambda series: prose(series[0]) / (series[0].end - series[0].first + 10),
    )
    richest = max((richness[series] for series in repeated + lone), default=0)
    looks = Counter(map(_look, members))
    options = []
    for series in repeated + lone:
        look, alike = Counter(map(_look, series)).most_common(1)[0]
        standing = {
            "richness": richness[series] / richest,
            "uniform": alike / len(series),
            "complete": alike / looks[look],
            "one tag": len({box.tag for box in series}) == 1,
            "one depth": len({box.depth for box in series[1:]}) <= 1,
        }
        options.append(Option(series, _content(tree, series) | _rhythm(tree, series) | standing))
    return options


def _look(box: Box) -> tuple[object, ...]:
    return box.tag, names(box)[:1] or box.depth


def opening_options(tree: Tree, series: Series) -> list[Option[Box]]:
    first, headline = series[0], tree.page.headline
    start = find_frames(tree, series)[0].first
    above = [box for box in tree.boxes[1 : first.index - tree.root.index] if box.end <= start and tree.prose(box)]
    words, named = set(box_words(first)), set(names(first))
    options = []
    for box in nlargest(_MOST_OPENINGS, above, key=lambda box: tree.prose(box) / (box.end - box.first + 10)):
        own = set(box_words(box))
        features = _content(tree, (box,)) | {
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
        }
        options.append(Option(box, features | mark_features("replies in", first.context)))
    return options


def _is_near(tree: Tree, count: Callable[[int, int], float], box: Box, limit: int) -> bool:
    return bool(
        count(max(box.first - _NEAR, tree.root.first), box.first) or count(box.end, min(box.end + _NEAR, limit))
    )


def _content(tree: Tree, series: Series) -> Features:
    """What the elements hold, and what they are called."""
    sample = _sample(series)
    count = len(sample)
    sizes = [tree.size(box) + 1 for box in sample]
    lines = [box.end - box.first for box in sample]
    middle = sample[count // 2]
    blocks = tree.page.blocks
    shared_marks = context = -1
    for box in sample:
        shared_marks &= box.marks
        context &= box.context

    def share(values: list[bool] | list[float]) -> float:
        return sum(values) / count

    features = {
        "bias": 1.0,
        "prose share": sum([tree.prose(box) for box in series]) / (tree.prose.total + 1),
        "size": share([scale(size) for size in sizes]),
        "tiny": share([size < 25 for size in sizes]),
        "lines": share([scale(number) for number in lines]),
        "text density": share(
            [scale(size / (tree.last[box] - box.index + 1)) for box, size in zip(sample, sizes, strict=True)]
        ),
        "punctuation": share([tree.sentences(box) / (box.end - box.first) for box in sample]),
        "link share": share([tree.linked(box) / size for box, size in zip(sample, sizes, strict=True)]),
        "has repeats": share([tree.repeats(box) > 0 for box in sample]),
        "all have repeats": all(tree.repeats(box) for box in sample),
        "has date": share([tree.dates(box) > 0 for box in sample]),
        "all have date": all(tree.dates(box) for box in sample),
        "dates": share([scale(tree.dates(box) - 1) for box in sample]),
        "people": share([scale(tree.people(box) - 1) for box in sample]),
        "has person": share([tree.people(box) > 0 for box in sample]),
        "all have person": all(tree.people(box) for box in sample),
        "opens with link": share([blocks[box.first].link_share > 0.5 for box in sample]),
        "ends with link": share([blocks[box.end - 1].link_share > 0.5 for box in sample]),
        "ends with repeat": share([tree.repeats.between(box.end - 1, box.end) for box in sample]),
        "opens with heading": share([blocks[box.first].name[0] == "h" for box in sample]),
        "cut short": share([blocks[box.end - 1].text.endswith(("...", "…")) for box in sample]),
        "distinct": len({blocks[box.first].text for box in sample}) / count,
        "holds headline": any(box.first <= tree.page.headline < box.end for box in sample),
        "prose left beside": share([_prose_beside(tree, box) for box in sample]),
        "has paragraphs": share([_has_paragraphs(tree, box) for box in sample]),
        f"tag:{middle.tag}": 1.0,
    }
    words = set(box_words(sample[0])).intersection(box_words(sample[-1]))
    features |= {f"word:{word}": 1.0 for word in words}
    return features | mark_features("is", shared_marks) | mark_features("in", context)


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
    """How the elements recur, and what stands between them: posts have a name and a time there, and little prose."""
    headline = tree.page.headline
    cores = series[:_SAMPLE]
    frames = find_frames(tree, cores)
    pairs = list(zip(cores, frames, strict=True))
    features: Features = {
        "count": scale(len(series)),
        "above headline": series[-1].end <= headline,
        "from headline": scale(abs(series[0].first - headline)),
        "prose above": tree.prose.between(max(headline + 1, tree.root.first), series[0].first) / (tree.prose.total + 1),
        "prose below": tree.prose.between(series[-1].end, tree.root.end) / (tree.prose.total + 1),
        "frame has date": sum([tree.dates(frame) > tree.dates(core) for core, frame in pairs]) / len(pairs),
        "frame has person": sum([tree.people(frame) > tree.people(core) for core, frame in pairs]) / len(pairs),
        "share of frame": sum([(tree.prose(core) + 9) / (tree.prose(frame) + 9) for core, frame in pairs]) / len(pairs),
        "is frame": sum([core is frame for core, frame in pairs]) / len(pairs),
    }
    features |= {f"frame word:{word}": 1.0 for word in box_words(frames[-1])}
    if len(series) == 1:
        return features | {"lone": 1.0}
    gaps = [(one.end, other.first) for one, other in pairwise(_sample(series, spread=False))]
    dates = [tree.dates.between(*gap) for gap in gaps]
    between = sum([tree.prose.between(*gap) for gap in gaps])
    return (
        features
        | separator_features(tree, cores, frames)
        | {
            "pair": len(series) == 2,
            "touching": sum([end <= first for first, end in gaps]) / len(gaps),
            "any touching": any(end <= first for first, end in gaps),
            "date between": sum(map(bool, dates)) / len(gaps),
            "date always between": all(dates),
            "dates vary": (max(dates) - min(dates)) / (max(dates) + 1),
            "person between": sum([tree.people.between(*gap) > 0 for gap in gaps]) / len(gaps),
            "repeats between": sum([tree.repeats.between(*gap) > 0 for gap in gaps]) / len(gaps),
            "prose between": between / (between + sum([tree.prose(box) for box in series[: len(gaps) + 1]]) + 1),
            "gaps vary": scale(max(end - first for first, end in gaps) / (min(end - first for first, end in gaps) + 1)),
        }
    )


def _sample(series: Sequence[Box], spread: bool = True) -> Sequence[Box]:
    """A bounded number of the elements, so that a long thread costs no more to judge."""
    return series[:: len(series) // _SAMPLE + 1] if spread else series[: 4 * _SAMPLE]
