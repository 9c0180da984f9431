"""The settings that decide which tokens a model reads for a page, and which it may write."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Style = Literal["pointing", "writing"]


class Dialect(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    base_model: str = Field(min_length=1, description="A Hugging Face name or a local folder, with a chat template.")
    style: Style = Field(
        "pointing", description="Read an outline and point, or read cleaned HTML and write fields out."
    )
    reasoning: bool = Field(True, description="Whether the five steps come before the JSON.")
    outline_tokens: int = Field(400, ge=200, description="The most tokens that a page may take.")
