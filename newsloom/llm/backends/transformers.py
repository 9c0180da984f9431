"""transformers, for machines without a GPU."""

from collections.abc import Sequence
from itertools import batched
from typing import Any, cast

import llguidance.hf
import llguidance.numpy
import torch
from llguidance import LLMatcher
from peft import PeftModel
from transformers import (
    AttentionInterface,
    AttentionMaskInterface,
    AutoModelForCausalLM,
    GenerationConfig,
    LogitsProcessor,
    LogitsProcessorList,
    PreTrainedModel,
)
from transformers.integrations.sdpa_attention import sdpa_attention_forward
from transformers.masking_utils import sdpa_mask
from transformers.utils.logging import disable_progress_bar

from newsloom.llm.adapter import Adapter
from newsloom.llm.backends import Request
from newsloom.llm.tokenizer import fetching, load_tokenizer

_BF16_INSTRUCTIONS = ("bf16", "amx_bf16", "avx512_bf16")
_CPU_ATTENTION = "sdpa_in_float32"


def _attend_in_float32(
    module: torch.nn.Module, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, *more: Any, **options: Any
) -> tuple[torch.Tensor, None]:
    """On a CPU, attention in bf16 is slow: with SDPA, slow enough to pass for a hang."""
    output, _ = sdpa_attention_forward(module, query.float(), key.float(), value.float(), *more, **options)
    return output.to(query.dtype), None


AttentionInterface.register(_CPU_ATTENTION, _attend_in_float32)
AttentionMaskInterface.register(_CPU_ATTENTION, sdpa_mask)


def load_base(model: str, device_map: str | None = None) -> PreTrainedModel:
    """In bf16 only where the hardware has it."""
    if torch.cuda.is_available():
        bf16, attention = torch.cuda.is_bf16_supported(including_emulation=False), "sdpa"
    else:
        bf16, attention = any(torch.cpu.get_capabilities().get(name) for name in _BF16_INSTRUCTIONS), _CPU_ATTENTION
    disable_progress_bar()
    with fetching(model):
        dtype = torch.bfloat16 if bf16 else torch.float32
        return AutoModelForCausalLM.from_pretrained(
            model, dtype=dtype, attn_implementation=attention, device_map=device_map
        )


class TransformersBackend:
    def __init__(self, base_model: str, adapter: Adapter | None, batch_size: int) -> None:
        self._batch_size = batch_size
        self._tokenizer = load_tokenizer(base_model)
        # A model that is too large for one GPU is spread over them all.
        model: Any = load_base(base_model, "auto" if torch.cuda.is_available() else None)
        if adapter:
            model = PeftModel.from_pretrained(model, adapter.folder).merge_and_unload()
        self._model = model.eval()
        # The model's own settings may sample or punish repeats, and an answer repeats what it has read.
        self._model.generation_config = GenerationConfig(
            eos_token_id=self._tokenizer.end, pad_token_id=self._tokenizer.end
        )
        self._vocabulary = llguidance.hf.from_tokenizer(self._tokenizer.inner)

    def complete(self, requests: Sequence[Request]) -> list[str]:
        by_length = sorted(range(len(requests)), key=lambda number: len(requests[number].prompt))
        answers: dict[int, str] = {}
        for batch in batched(by_length, self._batch_size):
            answers.update(zip(batch, self._complete_batch([requests[number] for number in batch]), strict=True))
        return [answers[number] for number in range(len(requests))]

    def _complete_batch(self, requests: list[Request]) -> list[str]:
        width = max(len(request.prompt) for request in requests)
        padding = [width - len(request.prompt) for request in requests]
        tokens = [[self._tokenizer.end] * gap + request.prompt for gap, request in zip(padding, requests, strict=True)]
        matchers = [LLMatcher(self._vocabulary, LLMatcher.grammar_from_regex(r.grammar), log_level=0) for r in requests]
        output = self._model.generate(
            torch.tensor(tokens, device=self._model.device),
            attention_mask=torch.tensor(
                [[0] * gap + [1] * (width - gap) for gap in padding], device=self._model.device
            ),
            max_new_tokens=max(request.max_tokens for request in requests),
            logits_processor=LogitsProcessorList([_Constraint(matchers, width, self._vocabulary.vocab_size)]),
        )
        return self._tokenizer.inner.batch_decode(output[:, width:], skip_special_tokens=True)


class _Constraint(LogitsProcessor):
    """Forbids, in each row of a batch, the tokens that its own grammar does not allow next."""

    def __init__(self, matchers: list[LLMatcher], prompt_width: int, vocabulary_size: int) -> None:
        self._matchers = matchers
        self._prompt_width = prompt_width
        self._allowed = llguidance.numpy.allocate_token_bitmask(len(matchers), vocabulary_size)

    def __call__(self, input_ids: torch.LongTensor, scores: torch.FloatTensor) -> torch.FloatTensor:
        for row, matcher in enumerate(self._matchers):
            if input_ids.shape[1] > self._prompt_width and not matcher.is_stopped():
                matcher.consume_token(int(input_ids[row, -1]))
            llguidance.numpy.fill_next_token_bitmask(matcher, self._allowed, row)
        masked = scores.cpu()
        llguidance.numpy.apply_token_bitmask_inplace(masked.numpy(), self._allowed)
        return cast(torch.FloatTensor, masked.to(scores.device))
