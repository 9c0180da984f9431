"""The chain of filters, as filters.yaml in the home names it."""

import sys
from dataclasses import dataclass
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from newsloom.errors import InputError, NewsloomError
from newsloom.files import describe, read_yaml
from newsloom.processing.filters.duplicates import Duplicates
from newsloom.processing.filters.interface import Context, Drop, Filter
from newsloom.processing.filters.validity import Validity
from newsloom.processing.filters.weights import Weights
from newsloom.store.record import Record

_BUILT_IN: dict[str, type[Filter]] = {"validity": Validity, "duplicates": Duplicates, "weights": Weights}


def _as_mapping(named: Any) -> Any:
    """People also write a list, of names and of names with their settings."""
    if not isinstance(named, list | str):
        return named or {}
    entries = [named] if isinstance(named, str) else named
    return {k: v for entry in entries for k, v in (entry if isinstance(entry, dict) else {entry: None}).items()}


class _FilterFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    version: Literal[1, "1"] = 1
    filters: Annotated[dict[str, dict[str, Any] | bool | None], BeforeValidator(_as_mapping)] = {}

    @model_validator(mode="before")
    @classmethod
    def _empty_file(cls, data: Any) -> Any:
        return {} if data is None else data


@dataclass(frozen=True)
class Chain:
    filters: dict[str, Filter]

    @classmethod
    def built_in(cls) -> Chain:
        return cls({name: kind() for name, kind in _BUILT_IN.items()})

    @classmethod
    def load(cls, path: Path) -> Chain:
        """The built-in filters that the file does not name, and then those that it names, in its order."""
        named = read_yaml(path, _FilterFile).filters if path.exists() else {}
        unnamed = {name: step for name, step in cls.built_in().filters.items() if name not in named}
        return cls(unnamed | {name: _make(name, given, path) for name, given in named.items() if given is not False})

    def apply(self, record: Record, context: Context) -> Record | Drop:
        for name, step in self.filters.items():
            try:
                outcome = step.apply(record, context)
            except Exception as error:
                if name in _BUILT_IN:
                    raise
                raise NewsloomError(f"The filter {name} failed on {record.url}: {error!r}") from error
            if isinstance(outcome, Drop):
                return outcome
            if not isinstance(outcome, Record) or outcome.id != record.id:
                raise NewsloomError(f"The filter {name} must return a Drop, or a Record with the same site and url.")
            record = outcome
        return record


def _make(name: str, settings: dict[str, Any] | bool | None, path: Path) -> Filter:
    place, _, class_name = name.rpartition(":")
    if not place and name not in _BUILT_IN:
        raise InputError(f"{path}: {name} is not {', '.join(_BUILT_IN)}, FILE.py:Class or module:Class")
    try:
        kind = _BUILT_IN.get(name) or getattr(_module(place, path.parent), class_name)
        made = kind(**settings if isinstance(settings, dict) else {})
    except ValidationError as error:
        raise InputError(f"{path}: {name}: {describe(error)}") from error
    except Exception as error:
        raise InputError(f"{path}: {name}: {type(error).__name__}: {error}") from error
    if not isinstance(made, Filter):
        raise InputError(f"{path}: {name} has no method apply(record, context)")
    return made


def _module(place: str, folder: Path) -> ModuleType:
    if not place.endswith(".py"):
        return import_module(place)
    spec = spec_from_file_location(f"newsloom_filter_{Path(place).stem}", folder / Path(place).expanduser())
    assert spec and spec.loader
    sys.modules[spec.name] = module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
