"""The 9:1 split. It goes by a hash of the site's name, so that a site never changes side as data grows."""

import hashlib
from collections.abc import Mapping
from typing import Literal

# A few corrections of a training site are "held-back", to check its fix. The other three are whole sites.
Side = Literal["train", "validation", "test", "held-back"]
SIDES: tuple[Side, ...] = ("train", "validation", "test")

_TEST_SHARE = 0.1
_VALIDATION_SHARE = 0.1 * (1 - _TEST_SHARE)


def site_fraction(site: str) -> float:
    """The site's fixed place in [0, 1)."""
    return int.from_bytes(hashlib.sha256(site.encode()).digest()[:6]) / 2**48


def side_of(site: str) -> Side:
    fraction = site_fraction(site)
    if fraction < _TEST_SHARE:
        return "test"
    return "validation" if fraction < _TEST_SHARE + _VALIDATION_SHARE else "train"


def shortage(sites: Mapping[Side, int]) -> str | None:
    """What is missing and what would supply it, given the number of sites on each side."""
    costs = {
        "train": "nothing can be trained",
        "validation": "there is no evaluation loss, and promotion waits for `newsloom promote`",
        "test": "there are no figures for unseen sites",
    }
    if not (empty := [side for side in SIDES if not sites.get(side)]):
        return None
    counts = ", ".join(f"{sites.get(side, 0)} {side}" for side in SIDES)
    consequences = " ".join(f"Without a {side} site {costs[side]}." for side in empty)
    return (
        f"Too few labelled sites for a 9:1 split by site: {counts}. {consequences} "
        "Each side needs at least one site. About one site in ten goes to test and one in eleven to validation, "
        "so label more sites: 30 fill every side nine times in ten."
    )
