"""Reading the files that people write, and writing files that are never seen half done."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from newsloom.errors import InputError


class _Loader(yaml.SafeLoader):
    """PyYAML lets a repeated key silently replace the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise yaml.MarkedYAMLError(problem=f"the key {name!r} is given twice", problem_mark=key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)


def read_yaml[Model: BaseModel](path: Path, model: type[Model]) -> Model:
    """Read a YAML or JSON file as `model`, or raise an `InputError` that names the file and the cause."""
    try:
        if path.suffix == ".json":
            return model.model_validate(json.loads(path.read_bytes()))
        # Given a file, PyYAML names the line of a mistake without quoting it, and the line may hold a secret.
        with path.open("rb") as file:
            return model.model_validate(yaml.load(file, _Loader))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except ValidationError as error:
        raise InputError(f"{path}: {describe(error)}") from error
    except yaml.reader.ReaderError as error:
        raise InputError(f"{path}: not UTF-8 text, at byte {error.position}; save it as UTF-8") from error
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not valid {'JSON' if path.suffix == '.json' else 'YAML'}: {error}") from error


def describe(error: ValidationError) -> str:
    """Say on one line which keys are wrong, and why."""
    return "; ".join(
        ": ".join(filter(None, [".".join(map(str, fault["loc"])), fault["msg"].removeprefix("Value error, ")]))
        for fault in error.errors()
    )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path for a file or a folder, which becomes `path` only if the block finishes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    workshop = Path(tempfile.mkdtemp(prefix=f".{path.name}.", suffix=".partial", dir=path.parent))
    scratch = workshop / "new"
    try:
        yield scratch
        if path.is_file():
            shutil.copymode(path, scratch)  # A private file stays private.
        elif scratch.is_dir() and path.is_dir():
            path.rename(workshop / "old")
        scratch.replace(path)
    finally:
        shutil.rmtree(workshop)
