"""What runs the model. Every back end gets the same tokens and the same grammar, and decodes greedily."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from newsloom.errors import NewsloomError


class BackendDownError(NewsloomError):
    """The model cannot be reached just now."""


@dataclass(frozen=True)
class Request:
    prompt: list[int]
    # A regular expression for the whole answer.
    grammar: str
    max_tokens: int


class Backend(Protocol):
    def complete(self, requests: Sequence[Request]) -> list[str]: ...
