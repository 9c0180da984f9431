"""What the launcher and the ranks tell each other, through a folder that they all see."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from newsloom.files import replacing
from training.recipe import Recipe


class Job(BaseModel):
    version: Literal[1] = 1
    recipe: Recipe
    folder: Path
    run_id: str
    home: Path

    @staticmethod
    def file_in(folder: Path) -> Path:
        return folder / "job.json"

    @classmethod
    def read(cls, folder: Path) -> Job:
        return cls.model_validate_json(cls.file_in(folder).read_bytes())

    def write(self) -> None:
        with replacing(self.file_in(self.folder)) as scratch:
            scratch.write_text(self.model_dump_json(), encoding="utf-8")

    @property
    def examples(self) -> Path:
        """A `datasets` folder of the chosen examples, as tokens."""
        return self.folder / "examples"

    @property
    def checkpoint(self) -> Path:
        return self.folder / "checkpoint.pt"

    @property
    def adapter(self) -> Path:
        return self.folder / "adapter"

    @property
    def meeting(self) -> Path:
        """The file through which the ranks of one machine find each other."""
        return self.folder / "meeting"

    @property
    def torchrun_meeting(self) -> Path:
        return self.folder / "torchrun"

    @property
    def errors(self) -> Path:
        """A file for each rank that failed."""
        return self.folder / "errors"
