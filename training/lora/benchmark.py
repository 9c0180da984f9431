"""`python -m training.lora.benchmark RECIPE`: the time and memory that a recipe needs on one GPU, before it is run."""

import gc
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
import torch.distributed as dist
import typer

from newsloom.llm.backends import Request
from newsloom.llm.backends.transformers import TransformersBackend
from training.cot.tokens import NO_LOSS
from training.lora.learner import Learner
from training.recipe import Recipe, load_recipe

# Beside the outline, in the longest examples of real pages.
_PROMPT_TOKENS, _RESPONSE_TOKENS = 150, 550
_REPEATS = 3


def main(recipe: str) -> None:
    """Train on the longest examples that the recipe allows, and then answer as many, with transformers."""
    if not torch.cuda.is_available():
        raise SystemExit("There is no GPU here.")
    settings = load_recipe(recipe)
    prompt = torch.randint(1000, (_PROMPT_TOKENS + settings.outline_tokens,)).tolist()
    typer.echo(f"{torch.cuda.get_device_name()}; {len(prompt):,} tokens read and {_RESPONSE_TOKENS} written a page")
    _time_training(settings, prompt)
    _time_answering(settings, prompt)


def _time_training(recipe: Recipe, prompt: list[int]) -> None:
    response = prompt[-1:] * _RESPONSE_TOKENS
    batch = [{"input_ids": prompt + response, "labels": [NO_LOSS] * len(prompt) + response}] * recipe.batch_size
    dist.init_process_group("nccl", store=dist.HashStore(), rank=0, world_size=1)
    with TemporaryDirectory() as folder:
        learner = Learner(recipe, 1 + _REPEATS, torch.device("cuda", 0), Path(folder, "checkpoint"))
        _report("Training", lambda: learner.train(batch), len(batch))
    dist.destroy_process_group()


def _time_answering(recipe: Recipe, prompt: list[int]) -> None:
    backend = TransformersBackend(recipe.base_model, None, recipe.answer_batch)
    # A grammar that cannot end, so that every answer has the same length.
    requests = [Request(prompt, "[a-z ]{99999}", _RESPONSE_TOKENS)] * recipe.answer_batch
    _report("Answering", lambda: backend.complete(requests), len(requests))


def _report(doing: str, work: Callable[[], object], pages: int) -> None:
    gc.collect()
    torch.cuda.reset_peak_memory_stats()
    held = torch.cuda.memory_allocated()
    seconds = []
    for _ in range(_REPEATS):
        started = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - started)
    typer.echo(
        f"{doing} {pages} at once: {min(seconds) / pages:.2f} s a page; "
        f"at most {torch.cuda.max_memory_allocated() / 1e9:.1f} GB, of which {held / 1e9:.1f} are weights"
    )


if __name__ == "__main__":
    typer.run(main)
