"""One rank's model and optimiser, under DDP or FSDP.

transformers' Trainer is not used, since asked for FSDP on a CPU it silently runs DDP.
"""

from collections.abc import Sequence
from contextlib import nullcontext
from itertools import batched
from pathlib import Path
from typing import Any

import torch
import torch.distributed as dist
from peft import LoraConfig, get_peft_model
from peft.optimizers import create_loraplus_optimizer
from torch.distributed.checkpoint.state_dict import StateDictOptions, get_optimizer_state_dict, set_optimizer_state_dict
from torch.distributed.device_mesh import init_device_mesh
from torch.distributed.fsdp import fully_shard
from torch.distributed.tensor import DTensor
from torch.nn.functional import cross_entropy
from torch.nn.parallel import DistributedDataParallel
from transformers import get_linear_schedule_with_warmup

from newsloom.files import replacing
from newsloom.llm.backends.transformers import load_base
from newsloom.store.parquet import Row
from training.cot.tokens import NO_LOSS
from training.lora.batches import collate
from training.recipe import Recipe

_WARM_UP_SHARE = 0.05
_LARGEST_GRADIENT = 1.0
_WHOLE = StateDictOptions(full_state_dict=True)


class Learner:
    """Every rank must make the same calls in the same order, since most of them are collective."""

    def __init__(self, recipe: Recipe, steps: int, device: torch.device, checkpoint: Path) -> None:
        self._recipe, self._device, self._checkpoint = recipe, device, checkpoint
        saved = torch.load(checkpoint, map_location="cpu", weights_only=True) if checkpoint.exists() else None
        torch.manual_seed(recipe.seed)
        lora = LoraConfig(
            r=recipe.lora_rank, lora_alpha=recipe.lora_rank, target_modules="all-linear", task_type="CAUSAL_LM"
        )
        base = load_base(recipe.base_model)
        self._in_bf16_on_a_gpu = device.type == "cuda" and base.dtype == torch.bfloat16
        self._model: Any = get_peft_model(base, lora)
        if recipe.gradient_checkpointing:
            self._model.gradient_checkpointing_enable({"use_reentrant": False})
        if saved:
            self._model.load_state_dict(saved["weights"], strict=False)
        self._parallel = self._shard() if recipe.strategy == "fsdp" else self._replicate()
        self._optimizer = create_loraplus_optimizer(
            self._model, torch.optim.AdamW, lr=recipe.learning_rate, loraplus_lr_ratio=recipe.loraplus_ratio
        )
        # peft leaves groups empty, which a saved state cannot name.
        self._optimizer.param_groups = [group for group in self._optimizer.param_groups if group["params"]]
        self._schedule = get_linear_schedule_with_warmup(self._optimizer, int(_WARM_UP_SHARE * steps), steps)
        if saved:
            set_optimizer_state_dict(self._model, self._optimizer, saved["optimizer"], options=_WHOLE)
            self._schedule.load_state_dict(saved["schedule"])

    @property
    def steps_done(self) -> int:
        return int(self._schedule.last_epoch)

    @property
    def weights_held(self) -> int:
        """How many of the model's weights this rank stores."""
        return sum((p.to_local() if isinstance(p, DTensor) else p).numel() for p in self._model.parameters())

    def train(self, examples: Sequence[Row]) -> float:
        """Take one step on all ranks' examples, and return their mean loss for each token."""
        self._parallel.train()
        targets, batches = _targets(examples), self._own_batches(examples)
        total = torch.zeros((), device=self._device)
        for batch in batches:
            can_wait = batch is not batches[-1] and isinstance(self._parallel, DistributedDataParallel)
            with self._parallel.no_sync() if can_wait else nullcontext():
                loss = self._summed_loss(batch) / targets
                # The ranks' gradients are averaged, and it is their sum that is wanted.
                (loss * dist.get_world_size()).backward()
            total += loss.detach()
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), _LARGEST_GRADIENT)
        self._optimizer.step()
        self._schedule.step()
        self._optimizer.zero_grad()
        dist.all_reduce(total)
        return float(total)

    @torch.no_grad()
    def evaluate(self, examples: Sequence[Row]) -> float:
        self._parallel.eval()
        # Under FSDP a rank with nothing to do must still take part.
        fillers = [{"input_ids": [0, 0], "labels": [NO_LOSS] * 2}] * (-len(examples) % dist.get_world_size())
        total = torch.stack([self._summed_loss(batch) for batch in self._own_batches([*examples, *fillers])]).sum()
        dist.all_reduce(total)
        return float(total) / _targets(examples)

    def save_checkpoint(self) -> None:
        state = {
            "weights": self._adapter_weights(),
            "optimizer": get_optimizer_state_dict(self._model, self._optimizer, options=_WHOLE),
            "schedule": self._schedule.state_dict(),
        }
        if dist.get_rank() == 0:
            with replacing(self._checkpoint) as scratch:
                torch.save(state, scratch)

    def save_adapter(self, folder: Path) -> None:
        weights = self._adapter_weights()
        if dist.get_rank() == 0:
            self._model.save_pretrained(folder, state_dict=weights, save_embedding_layers=False)

    def _replicate(self) -> Any:
        return DistributedDataParallel(self._model.to(self._device), forward_sync_buffers=False)

    def _shard(self) -> Any:
        mesh = init_device_mesh(self._device.type, (dist.get_world_size(),))
        for layer in self._model.get_decoder().layers:
            fully_shard(layer, mesh=mesh)
        return fully_shard(self._model, mesh=mesh, reshard_after_forward=True)

    def _own_batches(self, examples: Sequence[Row]) -> list[Sequence[Row]]:
        own, size = examples[dist.get_rank() :: dist.get_world_size()], self._recipe.batch_size
        # Every rank has as many examples, and so as many batches.
        return list(batched(own, size))

    def _summed_loss(self, batch: Sequence[Row]) -> torch.Tensor:
        tokens, labels = collate(batch, self._device)
        # Logits are the largest tensor by far, and only those that predict the response are needed.
        targets = labels[:, 1:]
        needed = (targets != NO_LOSS).any(dim=0).nonzero().flatten()
        # The adapter's weights are float32. On a GPU, multiplying by them in bf16 saves a fifth of the time.
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._in_bf16_on_a_gpu):
            logits = self._parallel(input_ids=tokens[:, :-1], logits_to_keep=needed, use_cache=False).logits
        return cross_entropy(logits.flatten(0, 1).float(), targets[:, needed].flatten(), reduction="sum")

    def _adapter_weights(self) -> dict[str, torch.Tensor]:
        return {
            name: (weight.full_tensor() if isinstance(weight, DTensor) else weight).detach().cpu()
            for name, weight in self._model.named_parameters()
            if weight.requires_grad
        }


def _targets(examples: Sequence[Row]) -> int:
    return sum(label != NO_LOSS for example in examples for label in example["labels"])
