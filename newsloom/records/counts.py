"""Numbers as sites display them: 1,234 and 1 234, 1.2k and 3万."""

import re
from decimal import Decimal

from newsloom.page.lexicon import any_of, lower, meanings

_MULTIPLIERS = {word: int(factor) for word, factor in meanings("multipliers").items()}
_COUNTED = meanings("counts")
_GROUPED = r"\d{1,3}(?:(?:,\d\d){1,3},\d{3}|(?:[,.'’٬\s]\d{3}){1,4})(?!\d)"  # India groups by twos: 1,23,456.

COUNT = re.compile(
    rf"(?<![\d.,:/])(?P<sign>(?<!\w)[-−])?(?:(?P<amount>\d{{1,9}}(?:[.,]\d{{1,3}})?)\s?(?P<multiplier>{any_of(_MULTIPLIERS)})"
    rf"|(?P<whole>{_GROUPED}|\d{{1,12}}(?![\d:]|[.,]\d)))"
)
COUNTED = re.compile(any_of(_COUNTED))


def read_count(text: str) -> int | None:
    """The first count in a short text."""
    found = COUNT.search(lower(text))
    if found is None:
        return None
    if found["whole"]:
        count = int("".join(filter(str.isdecimal, found["whole"])))
    else:
        count = int(Decimal(found["amount"].replace(",", ".")) * _MULTIPLIERS[found["multiplier"]])
    return -count if found["sign"] else count


def what_is_counted(text: str) -> list[str]:
    """Which of "replies", "views" and "likes" a text names, in order."""
    return [_COUNTED[word] for word in COUNTED.findall(lower(text))]
