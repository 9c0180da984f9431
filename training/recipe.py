"""A recipe: every choice behind one adapter, as a small typed YAML file."""

import os
from pathlib import Path
from typing import Literal, Self

from pydantic import ConfigDict, Field, field_validator, model_validator

from newsloom.errors import InputError
from newsloom.files import read_yaml
from newsloom.llm.dialect import Dialect
from newsloom.llm.model import Engine

DEFAULT_RECIPE = "quick"
_SHIPPED = Path(__file__).with_name("recipes")


class Training(Dialect):
    """The part of a recipe that decides the adapter. A killed run resumes only while it is unchanged."""

    model_config = ConfigDict(allow_inf_nan=False)

    training_examples: int | None = Field(None, gt=0, description="A cap, balanced by language group.")
    validation_examples: int = Field(64, gt=0, description="Examples behind each point of the evaluation loss.")
    epochs: float = Field(1, gt=0, description="Passes over the examples; more if ten steps need them.")
    learning_rate: float = Field(1e-4, gt=0, description="For LoRA's A matrices.")
    loraplus_ratio: float = Field(16, ge=1, description="LoRA+: how many times faster the B matrices learn.")
    lora_rank: int = Field(16, gt=0, le=512, description="The adapter's rank; alpha is the same.")
    batch_size: int = Field(1, gt=0, description="Examples in each process at once.")
    accumulation: int = Field(1, gt=0, description="Batches in each optimiser step.")
    processes: int = Field(1, gt=0, description="On each machine: one for each GPU, or for each CPU core.")
    machines: int = Field(1, gt=0, description="They must all see the home folder at the same path.")
    seed: int = Field(0, description="For the adapter's first weights and the order of examples.")

    @property
    def dialect(self) -> Dialect:
        return Dialect(**self.model_dump(include=set(Dialect.model_fields)))

    @property
    def total_batch(self) -> int:
        return self.batch_size * self.accumulation * self.processes * self.machines


class Recipe(Training):
    version: Literal[1] = 1

    strategy: Literal["ddp", "fsdp"] = Field("ddp", description="Copy the base model to every process, or shard it.")
    gradient_checkpointing: bool = Field(False, description="Saves memory on long examples, for a third more time.")
    rendezvous: str | None = Field(None, pattern=r"^.+:\d+$", description="HOST:PORT of the first of several machines.")

    backend: str = Field("auto", description="transformers, vllm, a vLLM server's URL, or auto.")
    answer_batch: int = Field(16, gt=0, description="Pages that the model answers at once.")
    evaluation_pages: int = Field(1000, gt=0, description="A cap on test pages, balanced by language group.")
    threshold_pages: int = Field(1000, gt=0, description="A cap on the validation pages that the cascade is fitted on.")
    candidate_models: list[str] = Field([], description="Base models to compare with this one, untuned.")
    comparison_pages: int = Field(200, gt=0, description="A cap on the validation pages that they answer.")

    @model_validator(mode="before")
    @classmethod
    def _keys_in_any_case(cls, given: object) -> object:
        if not isinstance(given, dict):
            raise ValueError("expected settings, such as `base_model: NAME`")
        settings = {str(key).lower().replace("-", "_"): value for key, value in given.items()}
        if len(settings) < len(given):
            raise ValueError("a key is given twice, in two spellings")
        return settings

    @field_validator("base_model")
    @classmethod
    def _found_from_anywhere(cls, model: str) -> str:
        """The adapter's card repeats it, and is read in other working folders."""
        return str(folder.absolute()) if (folder := Path(model).expanduser()).is_dir() else model

    @field_validator("style", "strategy", mode="before")
    @classmethod
    def _in_any_case(cls, choice: object) -> object:
        return choice.strip().lower() if isinstance(choice, str) else choice

    @model_validator(mode="after")
    def _machines_can_meet(self) -> Self:
        if self.machines > 1 and not self.rendezvous:
            raise ValueError("several machines need a `rendezvous`, the first one's HOST:PORT")
        return self

    @property
    def engine(self) -> Engine:
        # A model that had to be sharded to train does not fit one GPU to answer either.
        spread = {"tensor_parallel_size": self.processes} if self.strategy == "fsdp" else {}
        return Engine(self.backend, self.answer_batch, vllm_options=spread)


def chosen_recipe(name: str | None) -> str:
    return name or os.environ.get("NEWSLOOM_RECIPE") or DEFAULT_RECIPE


def load_recipe(name: str) -> Recipe:
    """A shipped recipe by its name, or any other by its path."""
    shipped = {path.stem: path for path in sorted(_SHIPPED.glob("*.yaml"))}
    path = shipped.get(name.lower(), Path(name).expanduser())
    if not path.is_file():
        raise InputError(f"Unknown recipe {name!r}: it is neither a file nor one of {', '.join(shipped)}.")
    return read_yaml(path, Recipe)
