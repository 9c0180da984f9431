"""Which side of the split each clean page goes to, or why it stays out."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from newsloom.progress import progress
from newsloom.store.labels import Label
from newsloom.store.parquet import Row
from training.cleaning import read_clean_rows
from training.split.held_back import Corrected, hold_back
from training.split.near_duplicates import story_of, straddlers
from training.split.sides import SIDES, Side, side_of
from training.workspace import Workspace


@dataclass(frozen=True)
class Placing:
    """Both by snapshot."""

    sides: dict[str, Side]
    dropped: dict[str, str]


def place_pages(workspace: Workspace, labels: Mapping[str, Label]) -> Placing:
    """A corrected site trains, whichever side it hashed to, and no correction is dropped."""

    def pages(*columns: str) -> Iterator[tuple[Row, Label | None]]:
        rows = read_clean_rows(workspace, ["snapshot", "dropped", "site", *columns])
        return ((row, labels.get(row["snapshot"])) for row in rows if not row["dropped"])

    corrected = {
        row["snapshot"]: Corrected(
            row["snapshot"], row["site"], story_of(label.fields.body, row["text"]), label.benchmark
        )
        for row, label in pages("text")
        if label and label.origin == "correction"
    }
    held_back, corrected_sites = hold_back(workspace, [*corrected.values()]), {p.site for p in corrected.values()}

    sides: dict[str, Side] = {}
    dropped: dict[str, str] = {}
    fetches: dict[str, list[str]] = defaultdict(list)
    for row, label in pages("url"):
        snapshot = row["snapshot"]
        side: Side = "train" if row["site"] in corrected_sites else side_of(row["site"])
        if not label:
            dropped[snapshot] = "no label"
        elif label.origin == "extractor" and side != "train":
            dropped[snapshot] = "our own answer, on a held-out site"
        else:
            sides[snapshot] = "held-back" if snapshot in held_back else side
            if row["url"] and label.origin in ("site-rules", "correction"):
                fetches[row["url"]].append(snapshot)
    # A story that is crawled every day for a month is still one story.
    for snapshots in fetches.values():
        if by_rules := [snapshot for snapshot in snapshots if snapshot not in corrected]:
            is_corrected = len(by_rules) < len(snapshots)
            reason = "corrected in another fetch" if is_corrected else "fetched again later"
            dropped |= dict.fromkeys(by_rules if is_corrected else by_rules[:-1], reason)

    def claim(snapshot: str) -> int:
        """A correction keeps its story. After that test does, and then validation."""
        return len(SIDES) if snapshot in corrected else SIDES.index(sides[snapshot])

    stories = (
        (row["snapshot"], claim(row["snapshot"]), story_of(label.fields.body, row["text"]))
        for row, label in pages("text")
        if label and row["snapshot"] not in dropped
    )
    twins = straddlers(progress(stories, "Looking for near-duplicates"))
    dropped |= dict.fromkeys(twins, "near-duplicate of a held-out or corrected page")
    return Placing({snapshot: side for snapshot, side in sides.items() if snapshot not in dropped}, dropped)
