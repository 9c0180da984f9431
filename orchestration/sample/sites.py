"""What the sample sites say: one file a language in `languages/`."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict

from newsloom.files import read_yaml


class _Data(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Story(_Data):
    title: str
    authors: list[str] = []
    published: AwareDatetime
    body: list[str]

    @property
    def path(self) -> str:
        return f"/news/{self.published:%j%H%M}.html"


class SampleSite(_Data):
    name: str
    masthead: str
    layout: str
    feed: Literal["rss", "atom"] | None = None
    """How the crawler finds the stories. Without a feed it starts from the front page."""
    encoding: str = "utf-8"
    editor: str
    photographer: str
    reader: str
    stories: list[Story]


class Language(_Data):
    code: str
    time_format: str
    months: list[str] = []
    sections: list[str]
    words: dict[str, str]
    sites: list[SampleSite]

    def show_time(self, time: datetime) -> str:
        return self.time_format.format(time=time, month=self.months[time.month - 1] if self.months else time.month)


def sample_sites() -> Iterator[tuple[Language, SampleSite]]:
    for path in sorted(Path(__file__).with_name("languages").glob("*.yaml")):
        language = read_yaml(path, Language)
        for site in language.sites:
            yield language, site
