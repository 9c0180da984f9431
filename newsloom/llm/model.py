"""A language model as an extractor."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import Any

from newsloom.errors import InputError, NewsloomError
from newsloom.install_line import install_line
from newsloom.llm.adapter import Adapter
from newsloom.llm.backends import Backend
from newsloom.llm.dialect import Dialect
from newsloom.llm.question import Question, selection_of
from newsloom.llm.tokenizer import load_tokenizer
from newsloom.selection import Selection

# Beside the outline: the prompt, and the reasoning at its longest.
_OTHER_TOKENS = 2048


@dataclass(frozen=True)
class Engine:
    """Where the model runs."""

    backend: str = "auto"
    """"transformers", "vllm", a vLLM server's URL, or "auto" for vLLM where it is installed."""
    batch_size: int = 16
    """Pages at once, for transformers and a server. vLLM in this process makes its own batches."""
    timeout: float = 120
    """Seconds to wait for a server's answer."""
    vllm_options: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.batch_size < 1 or not self.timeout > 0:
            raise InputError("The language model's batch_size and timeout must be above 0.")

    @property
    def is_server(self) -> bool:
        return self.backend.startswith(("http://", "https://"))

    def start(self, dialect: Dialect, adapter: Adapter | None) -> Backend:
        backend = ("vllm" if find_spec("vllm") else "transformers") if self.backend == "auto" else self.backend
        if not self.is_server and backend not in ("transformers", "vllm"):
            # It is not repeated, since a mistyped URL may hold a password.
            raise InputError("Unknown back end: use transformers, vllm, auto, or a URL such as http://host:8000.")
        if not find_spec("transformers" if self.is_server else backend):
            raise NewsloomError(f"The language model needs: {install_line('vllm' if backend == 'vllm' else 'llm')}")
        if self.is_server:
            from newsloom.llm.backends.server import ServerBackend

            return ServerBackend(backend, dialect.base_model, adapter, _context(dialect), self.batch_size, self.timeout)
        if backend == "vllm":
            from newsloom.llm.backends.vllm import VllmBackend

            return VllmBackend(dialect.base_model, adapter, _context(dialect), self.vllm_options)
        from newsloom.llm.backends.transformers import TransformersBackend

        return TransformersBackend(dialect.base_model, adapter, self.batch_size)


def _context(dialect: Dialect) -> int:
    """The tokens that vLLM must have room for: an answer that is written out may be as long as the page."""
    return min(2 * dialect.outline_tokens + _OTHER_TOKENS, load_tokenizer(dialect.base_model).context_tokens)


@dataclass(frozen=True)
class Reply:
    text: str
    selection: Selection | None
    """None if the text is not a whole answer, as from a server that ignores the grammar."""


class LanguageModel:
    def __init__(self, dialect: Dialect, adapter: Adapter | None = None, engine: Engine | None = None) -> None:
        """Without an adapter, the untuned base model answers, under the same grammar."""
        if adapter and adapter.card.dialect != dialect:
            raise InputError(f"{adapter.folder}: trained with {adapter.card.dialect}, not with {dialect}.")
        self.dialect = dialect
        self._backend = (engine or Engine()).start(dialect, adapter)

    def answer(self, questions: Sequence[Question]) -> list[Reply]:
        texts = self._backend.complete([question.request() for question in questions])
        choices = map(Question.read, questions, texts, strict=True)
        return [
            Reply(text, selection_of(choice, question.outline, "llm") if choice else None)
            for question, text, choice in zip(questions, texts, choices, strict=True)
        ]
