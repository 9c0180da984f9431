"""vLLM in this process."""

import os
from collections.abc import Sequence
from multiprocessing.util import Finalize
from typing import Any

from newsloom.llm.adapter import Adapter
from newsloom.llm.backends import Request

# Read on import. By default vLLM logs to standard output, among the records.
os.environ.setdefault("VLLM_LOGGING_STREAM", "ext://sys.stderr")

from vllm import LLM, SamplingParams
from vllm.lora.request import LoRARequest
from vllm.sampling_params import StructuredOutputsParams


class VllmBackend:
    def __init__(self, base_model: str, adapter: Adapter | None, context_tokens: int, options: dict[str, Any]) -> None:
        """`options` go to `vllm.LLM`, for such settings as `tensor_parallel_size`."""
        settings: dict[str, Any] = {"enable_prefix_caching": True, "max_model_len": context_tokens}
        self._lora = None
        if adapter:
            settings |= {"enable_lora": True, "max_lora_rank": adapter.vllm_rank}
            self._lora = LoRARequest(adapter.name, 1, str(adapter.folder))
        self._engine = LLM(base_model, **(settings | options))
        # At exit, multiprocessing can wait for the engine's process before vLLM's own finalizer has stopped it.
        Finalize(self, self._engine.llm_engine.engine_core.shutdown, exitpriority=0)

    def complete(self, requests: Sequence[Request]) -> list[str]:
        outputs = self._engine.generate(
            [{"prompt_token_ids": request.prompt} for request in requests],
            [
                SamplingParams(
                    temperature=0,
                    max_tokens=request.max_tokens,
                    structured_outputs=StructuredOutputsParams(regex=request.grammar),
                )
                for request in requests
            ],
            lora_request=self._lora,
            use_tqdm=False,
        )
        return [output.outputs[0].text for output in outputs]
