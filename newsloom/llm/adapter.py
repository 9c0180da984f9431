"""An adapter's folder: peft's files, and a card that says what it was trained to read and write."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from newsloom.errors import InputError
from newsloom.files import read_yaml
from newsloom.llm.dialect import Dialect
from newsloom.llm.outline import OUTLINE_VERSION
from newsloom.llm.prompts import library

CARD = "newsloom.json"

_VLLM_RANKS = (8, 16, 32, 64, 128, 256, 320, 512)


class Card(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: Literal[1] = 1
    dialect: Dialect
    prompt_version: int
    outline_version: int
    rank: int = Field(le=max(_VLLM_RANKS))
    weights_digest: str


@dataclass(frozen=True)
class Adapter:
    folder: Path
    card: Card

    @classmethod
    def load(cls, folder: Path) -> Adapter:
        """Refuses an adapter that was trained on other prompts or outlines, since it would point at random."""
        card = read_yaml(folder / CARD, Card)
        for part, trained, current in [
            ("prompt", card.prompt_version, library().version),
            ("outline", card.outline_version, OUTLINE_VERSION),
        ]:
            if trained != current:
                raise InputError(
                    f"{folder}: trained on {part} version {trained}, but this is version {current}; retrain it."
                )
        return cls(folder.resolve(), card)

    @property
    def name(self) -> str:
        """What a server calls it. The name follows the weights, so a server never answers with an older adapter."""
        return f"newsloom-{self.card.weights_digest[:12]}"

    @property
    def vllm_rank(self) -> int:
        """The least `max_lora_rank` that holds it, of the few that vLLM takes."""
        return min(rank for rank in _VLLM_RANKS if rank >= self.card.rank)
