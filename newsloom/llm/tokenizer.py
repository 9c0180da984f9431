"""A base model's tokenizer, as the ruler that outlines are cut to."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, cast

from newsloom.errors import InputError

Message = dict[str, str]

# Seconds. A huge timeout is how people say "never", and the hub's HTTP client overflows on one of 25 days.
_LONGEST_WAIT = 24 * 3600
# No token is longer, so a snippet never needs more of a long text than this for each token.
_MOST_CHARACTERS_A_TOKEN = 20
# Half of a pair, as a site leaves it when it cuts a JSON string short. No tokenizer takes one.
_SURROGATE = re.compile("[\ud800-\udfff]")


@contextmanager
def fetching(model: str) -> Iterator[None]:
    """Name the model in whatever goes wrong as its files are found and read."""
    from huggingface_hub import constants

    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, _LONGEST_WAIT)
    constants.HF_HUB_DOWNLOAD_TIMEOUT = min(constants.HF_HUB_DOWNLOAD_TIMEOUT, _LONGEST_WAIT)
    try:
        yield
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"The model {model!r} cannot be fetched or read: {cause}") from error


class Tokenizer:
    def __init__(self, model: str) -> None:
        # The Auto classes import torch, which would double the size of every worker that builds examples.
        from transformers import PreTrainedTokenizerFast
        from transformers.utils import cached_file

        self._model = model
        with fetching(model):
            cached_file(model, "tokenizer_config.json")  # Its errors say why a model is out of reach; the next do not.
            self.inner: Any = PreTrainedTokenizerFast.from_pretrained(model)
        if not self.inner.chat_template:
            raise InputError(f"The model {model!r} has no chat template; use its instruct version.")
        self.end: int = self.inner.eos_token_id
        self._control = re.compile("|".join(map(re.escape, self.inner.get_added_vocab())))

    @cached_property
    def context_tokens(self) -> int:
        from transformers import AutoConfig

        with fetching(self._model):
            return AutoConfig.from_pretrained(self._model).get_text_config().max_position_embeddings

    def encode(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """The tokens, and the characters that each covers."""
        encoding = self.inner.backend_tokenizer.encode(_SURROGATE.sub("\ufffd", text), add_special_tokens=False)
        return encoding.ids, encoding.offsets

    def count(self, text: str) -> int:
        return len(self.encode(text)[0])

    def clip(self, text: str, tokens: int) -> str:
        _, offsets = self.encode(text[: tokens * _MOST_CHARACTERS_A_TOKEN])
        return text[: offsets[tokens][0] if len(offsets) > tokens else tokens * _MOST_CHARACTERS_A_TOKEN].rstrip()

    def defuse(self, text: str) -> str:
        """Page text that spells a control token, such as the end of a turn, must stay text."""
        return self._control.sub(lambda token: f"{token[0][0]}\u2060{token[0][1:]}", _SURROGATE.sub("\ufffd", text))

    def prompt(self, messages: list[Message]) -> list[int]:
        """The chat as the model reads it, up to where its answer starts."""
        chat = self.inner.apply_chat_template(
            messages, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
        return self.encode(cast(str, chat))[0]


@cache
def load_tokenizer(model: str) -> Tokenizer:
    return Tokenizer(model)
