"""Cutting a byline into names, each with the role that the byline gives it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from newsloom.page.lexicon import any_of, lower, meanings, words
from newsloom.page.text import UNSPACED

LONGEST_BYLINE = 600

_OPENING, _CLOSING = meanings("credits"), meanings("closing_credits")
_PARTICLES = frozenset(words("particles"))
_NAMELIKE_WEEKDAYS, _MONTHS = frozenset(words("namelike_weekdays")), meanings("months")
_NEXT_WORD = re.compile(r"[.,\s]*(\d|[^\W\d]+)")
_DAY_AND_WORD = re.compile(r"(?<![\d:])(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?[ -](?:de |of )?(?P<word>[^\W\d]+)")
_WORD_AND_DAY = re.compile(r"\b(?P<word>[^\W\d]+)\.? (?P<day>\d\d?)(?![\d:]|[./-]\d)")
_SUFFIX = re.compile(rf"\s?{any_of(words('suffixes'))}\.?(?=$|,| [^\w]| and )")
_SURNAMES = frozenset("".join(words("surnames")))
_GIVEN_NAMES = frozenset(" ".join(words("given_names")).split())
_FAMILY_ENDINGS = tuple(words("family_endings"))
_PLACES = frozenset(" ".join(words("places")).split())
_HONORIFIC = re.compile(rf"(?:{any_of(words('honorifics'))}\.? )+(?=\S+ \S)")
_KINDS = {
    **dict.fromkeys([*words("clutter"), *_NAMELIKE_WEEKDAYS, *meanings("stamps")], "clutter"),
    **dict.fromkeys(words("prepositions"), "preposition"),
    **dict.fromkeys(words("and"), "and"),
    **dict.fromkeys(words("jobs"), "job"),
    **dict.fromkeys(_CLOSING, "closing"),
    **dict.fromkeys(_OPENING, "opening"),
}
_IDEOGRAPH = f"[{UNSPACED}\uac00-\ud7af]"
_DIVIDER = re.compile(
    r"(?P<clutter>https?://\S+|(?<![\w.-])[\w.-]*@[\w.-]+|(?<![a-z])\d[\d:./-]*(?:\s?[年月日]|\s?[ap]\.?m\b\.?|st|nd|rd|th)?)"
    rf"|(?P<word>{any_of(_KINDS)})"
    r"|(?P<comma>[,，、،&;；+])"
    r"|(?P<stop>[|｜丨/／╱:：︰=•·▪●■□◎©()（）\[\]【】〔〕<>«»《》“”\"。！？!?—–→*]|\s-+\s|^-|-$)"
)
CREDIT_WORD = re.compile(any_of([*_OPENING, *_CLOSING, *words("jobs")]))
OUTLET_WORD = re.compile(any_of(words("outlets")) + r"|\.(?:com|net|org|[a-z]{2})\b")
_UNSPACED_NAME = re.compile(rf"{_IDEOGRAPH}\s{_IDEOGRAPH}(?!\S)|\S+")
_IS_UNSPACED = re.compile(_IDEOGRAPH)
_KANA_OR_HANGUL = re.compile("[\u3040-\u30ff\uac00-\ud7af]")
_WORD = re.compile(r"\S+")
_LONGEST_RUN = 24
_TRIMMED = " .-_'’・\u200e\u200f"


@dataclass(slots=True)
class Mention:
    """What may be a name, at `start` to `end` of a byline."""

    start: int
    end: int
    role: str | None
    before: str
    """The kind of divider before it: "opening", "job", "and", "comma", "stop", "clutter", "edge" and so on."""
    after: str
    partial: bool = False
    """Whether it was cut out of a longer run of words."""


class _Divider(NamedTuple):
    start: int
    end: int
    kind: str
    word: str = ""


def split_names(text: str) -> list[str]:
    """The writers that a byline names, without role words, job titles, places or other credits."""
    text = " ".join(text[:LONGEST_BYLINE].split())
    names: dict[str, str] = {}
    end = 0
    for mention in find_mentions(text, _named_months(text)):
        job_title = bool(names) and mention.after == "job" and mention.before in ("job", "comma")
        job_title = job_title and (mention.before == "job" or " " not in text[mention.start : mention.end])
        if mention.role in (None, "author") and mention.start >= end and not job_title:
            name, end = text[mention.start : mention.end], mention.end
            # "Gazette reporter Ann Lee" names the paper first.
            if not (mention.after in ("opening", "job") and mention.role is None and is_outlet(name)):
                names.setdefault(name.casefold(), name)
    return list(names.values())


def _named_months(text: str) -> Iterator[tuple[int, int]]:
    """Each month that stands with its day. In "Ann May 4 June" the day is June's."""
    lowered, used = lower(text), set()
    for pattern in (_DAY_AND_WORD, _WORD_AND_DAY):
        for found in pattern.finditer(lowered):
            if found["word"] in _MONTHS and found.start("day") not in used:
                used.add(found.start("day"))
                yield found.span()


def opening_role(line: str) -> str | None:
    """The role that a line gives to the next, if it is nothing but a role word."""
    return _OPENING.get(line.rstrip(":： ").lower()) if len(line) < 24 else None


@lru_cache(maxsize=256)  # Each name is asked about several times.
def is_outlet(name: str) -> bool:
    return bool(OUTLET_WORD.search(lower(name)))


def starts_with_surname(name: str) -> bool:
    return name[0] in _SURNAMES


def is_place(name: str) -> bool:
    return lower(name) in _PLACES


@lru_cache(maxsize=256)
def name_likeness(name: str) -> int:
    """From 0 to 3: how much a name is formed like a person's."""
    if _IS_UNSPACED.match(name):
        return (len(name) <= 4 or " " in name or "·" in name) * (1 + starts_with_surname(name) * (1 + (len(name) == 3)))
    parts = lower(name).split()
    is_full = 2 <= len(parts) <= 4
    return (
        is_full
        + (parts[0] in _GIVEN_NAMES or parts[-1] in _GIVEN_NAMES)
        + (is_full and parts[-1].endswith(_FAMILY_ENDINGS))
    )


def find_mentions(text: str, cuts: Iterable[tuple[int, int]] = (), role: str | None = None) -> list[Mention]:
    """Every stretch of a byline that may be a name; of overlapping readings, the likelier comes first.

    `cuts` are stretches known to be no part of a name, such as dates and the empty gaps between elements.
    `role` is what the line above gave to the first names.
    """
    dividers = sorted([*_dividers(text), *(_Divider(a, b, "clutter" if b > a else "edge") for a, b in cuts)])
    dividers.append(_Divider(len(text), len(text), "edge"))
    mentions: list[Mention] = []
    credited = role  # The role that "and" returns to after a place or a job title.
    before, position, listed = "edge", 0, 0
    for number, divider in enumerate(dividers):
        if divider.start > position and not text[position : divider.start].isspace():
            after = _telling_kind(text, dividers, number)
            for start, end, is_partial in _names(text, position, divider.start):
                # A source is one outlet, and a person named after it is its writer.
                is_writer = role == "source" and len(mentions) > listed and not is_partial and start > mentions[-1].end
                mentions.append(
                    Mention(
                        start,
                        end,
                        None if is_writer and name_likeness(text[start:end]) > 1 else role,
                        before,
                        after,
                        is_partial,
                    )
                )
            before = "edge"
        if divider.end < position:
            continue
        position, kind = divider.end, divider.kind
        if kind == "opening":
            role = credited = _OPENING[divider.word]
            listed = len(mentions)
        elif kind == "closing":
            for mention in mentions[listed:]:
                mention.role = mention.role or _CLOSING[divider.word]
            if _CLOSING[divider.word] != "author" and mentions[listed:]:
                mentions[-1].role = _CLOSING[divider.word]
            role, listed = None, len(mentions)
        elif kind == "preposition" and mentions:
            role = "place"
        elif kind == "and":
            role = credited
        elif kind in ("stop", "clutter") and len(mentions) > listed:
            role = credited = None
        if kind not in ("stop", "edge") or before == "edge":
            before = kind
    return mentions


def _telling_kind(text: str, dividers: list[_Divider], number: int) -> str:
    """The kind of a divider, or of the word right behind it, as in "Ann Lee / Reporter"."""
    divider = dividers[number]
    if divider.kind in ("stop", "edge") and number + 1 < len(dividers):
        following = dividers[number + 1]
        if not text[divider.end : following.start].strip() and following.kind != "edge":
            return following.kind
    return divider.kind


def _dividers(text: str) -> Iterator[_Divider]:
    lowered = lower(text)
    for found in _DIVIDER.finditer(lowered):
        start, end = found.span()
        word = found["word"]
        if word is None:
            if found.lastgroup == "comma" and (suffix := _SUFFIX.match(lowered, end)):
                yield _Divider(start, suffix.end(), "comma")
            elif not _joins_name(text, start, end):
                yield _Divider(start, end, found.lastgroup or "stop")
        elif _divides(text, word, start, end):
            yield _Divider(start, end, _KINDS[word], word)


def _joins_name(text: str, start: int, end: int) -> bool:
    """Chinese writes a foreign name with a dot between its parts."""
    return (
        text[start] == "·" and start > 0 and bool(_IS_UNSPACED.match(text, start - 1) and _IS_UNSPACED.match(text, end))
    )


def _divides(text: str, word: str, start: int, end: int) -> bool:
    """Whether a listed word is meant as such here, and not as part of a name."""
    left, right = text[max(start - 1, 0) : start], text[end : end + 1]
    if len(word) == 1 and _IS_UNSPACED.match(word):
        return not right.isalpha() and (not left.isalpha() or _KINDS[word] == "closing")
    if "-" in (left, right) and not _IS_UNSPACED.match(word):
        return False
    if word in _PARTICLES:  # "von" opens a byline, and is also in "Ursula von Berg".
        previous = "".join(text[:start].split()[-1:])
        if lower(previous) in _KINDS:
            return not (lower(previous) in _OPENING and text[start:end].istitle())  # By Di Wang
        return not (previous.istitle() and previous.isalpha())
    if word in _NAMELIKE_WEEKDAYS:
        following = _NEXT_WORD.match(text, end)
        return following is not None and (following[1].isdigit() or lower(following[1]) in _MONTHS)
    if _KINDS[word] in ("and", "preposition"):
        return text[start:end].islower() or not text[start].isupper() or (len(word) > 2 and text[start:end].isupper())
    return True


def _names(text: str, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    """The readings of a stretch between dividers, each with whether it is only a part of the stretch."""
    stretch = text[start:end]
    start += len(stretch) - len(stretch.lstrip(_TRIMMED))
    stretch = stretch.strip(_TRIMMED)
    if len(stretch) < 2 or not any(map(str.isalpha, stretch)):
        return
    end = start + len(stretch)
    if _IS_UNSPACED.search(stretch):
        yield from _unspaced_names(text, start, end)
        return
    if honorific := _HONORIFIC.match(lower(stretch)):
        start += honorific.end()
    spans = [found.span() for found in _WORD.finditer(text, start, end)]
    capitalised = [not text[a].islower() or text[a:b] in _PARTICLES or "-" in text[a:b] for a, b in spans]
    if all(capitalised) or (len(spans) <= 2 and not capitalised[0] and not capitalised[-1]):
        if len(spans) <= 6:
            yield start, end, False
        return
    leading, trailing = capitalised.index(False), capitalised[::-1].index(False)
    if 2 <= leading <= 4:
        yield start, spans[leading - 1][1], True
    if 2 <= trailing <= 4:
        yield spans[-trailing][0], end, True
    if len(spans) <= 3 and capitalised[0] and leading < 2:
        yield start, end, False


def _unspaced_names(text: str, start: int, end: int) -> Iterator[tuple[int, int, bool]]:
    parts = list(_UNSPACED_NAME.finditer(text, start, end))
    # Japanese may put a space between the family name and the given name.
    if len(parts) == 2 and end - start <= 6 and not all(len(p[0]) > 1 and starts_with_surname(p[0]) for p in parts):
        yield start, end, False
    for part in parts:
        name, (first, last) = part[0], part.span()
        # A dateline runs the place into the writer's name.
        if place := next((length for length in (4, 3, 2) if name[-length:] in _PLACES and len(name) > length + 1), 0):
            name, last = name[:-place], last - place
        if 2 <= len(name) <= 12:
            yield first, last, False
        if len(name) > 3 and not _KANA_OR_HANGUL.search(name):
            yield from _run_together(name, first)


def _run_together(run: str, start: int) -> Iterator[tuple[int, int, bool]]:
    """Chinese names that follow an outlet or each other with no gap; failing that, whatever a surname may start."""
    outlet_end = max([found.end() for found in OUTLET_WORD.finditer(run)], default=0)
    if (outlet_end or len(run) > 4) and len(run) < _LONGEST_RUN and (lengths := _name_lengths(run[outlet_end:])):
        for first, last in pairwise(accumulate(lengths, initial=start + outlet_end)):
            yield first, last, False
        return
    for length in (3, 2):
        if starts_with_surname(run):
            yield start, start + length, True
        if starts_with_surname(run[-length]):
            yield start + len(run) - length, start + len(run), True


def _name_lengths(run: str) -> list[int]:
    """A way to cut the whole run into names of two or three characters, or []."""
    if len(run) < 2 or not starts_with_surname(run):
        return []
    if len(run) <= 3:
        return [len(run)]
    return next(([length, *rest] for length in (3, 2) if (rest := _name_lengths(run[length:]))), [])
