"""The prompt library: for each kind of site, a template that sets the five tasks."""

from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from newsloom.files import read_yaml
from newsloom.llm.dialect import Style
from newsloom.page import Page


class Template(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    kind: str
    languages: list[str] | None = None
    # A CSS selector for something that only this kind of site has.
    marked_by: str | None = None
    tasks: tuple[str, str, str, str, str]

    def fits(self, page: Page) -> bool:
        if self.languages and page.language not in self.languages:
            return False
        return not self.marked_by or page.document.select_one(self.marked_by) is not None


class Library(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    version: int
    answers: dict[Style, str]
    templates: list[Template]

    def prompt(self, page: Page, style: Style) -> str:
        """Nothing of the page itself is in it, so that a server works each template out once."""
        template = next(template for template in self.templates if template.fits(page))
        tasks = (f"{number}. {task}" for number, task in enumerate(template.tasks, start=1))
        return "\n".join([*tasks, self.answers[style]])


@cache
def library() -> Library:
    return read_yaml(Path(__file__).with_name("prompts.yaml"), Library)
