"""From what a user says about the language model to what will run."""

import math
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from newsloom.errors import InputError
from newsloom.extractor.bundle import Bundle
from newsloom.llm.adapter import Adapter
from newsloom.llm.dialect import Dialect
from newsloom.llm.model import Engine
from newsloom.progress import log
from newsloom.selection import FIELDS, FieldName

Thresholds = Mapping[FieldName, float]
Mode = Literal["cascade", "alone", "untuned", "off"]


@dataclass(frozen=True)
class LlmSetup:
    mode: Mode
    dialect: Dialect
    adapter: Adapter | None
    thresholds: Thresholds
    engine: Engine


@dataclass(frozen=True)
class Llm:
    """How an `Extractor` uses a language model."""

    adapter: Path | str | None = None
    """An adapter's folder, in place of the bundle's."""
    mode: Mode | None = None
    """"cascade" sends it the fields that the ranker is unsure of, "alone" every field, and "untuned" every field to
    the adapter's base model. The default is "cascade" for a bundle's adapter, and "alone" for one given here."""
    backend: str = "auto"
    """"transformers", "vllm" or a vLLM server's URL. "auto" is NEWSLOOM_BACKEND, or else vLLM if installed."""
    thresholds: Thresholds | None = None
    """For the cascade, in place of those that were fitted for the bundle."""
    batch_size: int = Engine.batch_size
    timeout: float = Engine.timeout
    vllm_options: Mapping[str, object] | None = None

    def setup(self, bundle: Bundle) -> LlmSetup | None:
        """None if no field can go to a model."""
        if self.mode not in (None, *get_args(Mode)):
            raise InputError(f"Unknown mode {self.mode!r}: use one of {', '.join(get_args(Mode))}.")
        folder = Path(self.adapter) if self.adapter else bundle.adapter
        if self.mode == "off":
            return None
        if folder is None:
            if self.mode or self.thresholds:
                raise InputError("The language model needs an adapter: name its folder, or a bundle that has one.")
            # No error, so that a service with a back end can be rolled back to a champion that has no adapter.
            if self.backend != Llm.backend:
                log.warning("The bundle has no adapter, so the language model's back end is not used.")
            return None
        mode: Mode = self.mode or ("alone" if self.adapter and self.thresholds is None else "cascade")
        thresholds = self._cascade_thresholds(bundle) if mode == "cascade" else dict.fromkeys(FIELDS, math.inf)
        if not thresholds:
            return None
        adapter = Adapter.load(folder)
        backend = (self.backend == "auto" and os.environ.get("NEWSLOOM_BACKEND")) or self.backend
        engine = Engine(backend, self.batch_size, self.timeout, dict(self.vllm_options or {}))
        return LlmSetup(mode, adapter.card.dialect, None if mode == "untuned" else adapter, thresholds, engine)

    def _cascade_thresholds(self, bundle: Bundle) -> Thresholds:
        if self.thresholds is None and self.adapter:
            raise InputError(f"{self.adapter}: a cascade needs thresholds, so name the bundle that holds this adapter.")
        if unknown := set(self.thresholds or ()) - set(FIELDS):
            raise InputError(f"Thresholds are for {', '.join(FIELDS)}; not for {', '.join(sorted(unknown))}.")
        return bundle.thresholds if self.thresholds is None else self.thresholds
