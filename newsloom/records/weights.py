"""The finder's choices. Each is among options with named features, and is made by a weighted sum."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from newsloom.files import read_yaml

Features = dict[str, float]
Choice = Literal["sift", "posts", "opening", "author", "date", "entries", "more entries", "doubt", "kind"]

DIGEST_LENGTH = 8
SHIPPED = Path(__file__).with_name("weights.json")


@dataclass(slots=True, eq=False)
class Option[Value]:
    value: Value
    features: Features


class Weights(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = 1
    choices: dict[Choice, dict[str, float]]
    seen: tuple[str, ...] = ()
    """The start of each training page's digest, so that a score on those pages is not taken for one on new sites."""

    def has_seen(self, digest: str) -> bool:
        return digest[:DIGEST_LENGTH] in self.seen

    def score(self, choice: Choice, features: Features) -> float:
        """Log odds against choosing nothing."""
        weight = self.choices[choice].get
        return sum([weight(name, 0.0) * value for name, value in features.items()])

    def rank[Value](self, choice: Choice, options: Iterable[Option[Value]]) -> list[Option[Value]]:
        """The options, the best first."""
        return sorted(options, key=lambda option: -self.score(choice, option.features))

    def best[Value](self, choice: Choice, options: Iterable[Option[Value]], floor: float = 0.0) -> Value | None:
        """The option with the highest score above `floor`."""
        chosen = None
        for option in options:
            if (score := self.score(choice, option.features)) > floor:
                chosen, floor = option.value, score
        return chosen


@cache
def shipped_weights() -> Weights:
    return read_yaml(SHIPPED, Weights)
