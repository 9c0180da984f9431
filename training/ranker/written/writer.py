"""Random text and markup in one language."""

from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml


@cache
def languages() -> dict[str, dict[str, Any]]:
    return yaml.safe_load(Path(__file__).with_name("phrases.yaml").read_bytes())


class Writer:
    def __init__(self, language: str, random: Random) -> None:
        self.language = language
        self.random = random
        self.phrases = languages()[language]
        self.now = datetime(2019, 1, 1, tzinfo=UTC) + timedelta(minutes=random.randrange(4_000_000))
        self._decks: dict[str, list[str]] = {}
        self.site = self.phrase("sites")
        self._day_format = self.phrase("days")
        # Some templates name their parts plainly, some in words of their own, and some not at all.
        self._plainness = random.choice([0, 0.3, 0.9])
        self._classes: dict[str, str] = {}

    def maybe(self, chance: float) -> bool:
        return self.random.random() < chance

    def one_of(self, *options: Any) -> Any:
        return self.random.choice(options)

    def phrase(self, key: str) -> str:
        """A phrase that does not come again until all of its kind have been used."""
        if not self._decks.get(key):
            self._decks[key] = self.random.sample(self.phrases[key], len(self.phrases[key]))
        return self._decks[key].pop()

    def paragraph(self, key: str = "sentences", most: int = 3) -> str:
        """Sentences with their words shuffled, so that no two paragraphs share their text."""
        gap = "" if self.language[:2] in ("zh", "ja") else " "
        sentences = []
        for _ in range(self.random.randint(1, most)):
            sentence = self.phrase(key)
            first, *middle, last = sentence.split() if gap else list(sentence)
            if key == "sentences":
                self.random.shuffle(middle)
            sentences.append(gap.join([first, *middle, last]))
        return gap.join(sentences)

    def element(self, tag: str, part: str, content: str) -> str:
        """An element for a part of the page, such as "byline", with the class that this template gives that part."""
        if part not in self._classes:
            own_word = "".join(self.random.choices("qxzjkvw", k=4))
            self._classes[part] = part if self.maybe(self._plainness) else self.one_of(own_word, own_word, "")
        return f'<{tag} class="{self._classes[part]}">{content}</{tag}>'

    def link(self, text: str) -> str:
        return f'<a href="/{self.random.randrange(10**5)}">{text}</a>'

    def date(self, time: datetime, *, with_clock: bool, day_format: str | None = None) -> str:
        day_format = day_format or self._day_format
        if "%B" in day_format:
            day_format = day_format.replace("%B", self.phrases["months"][time.month - 1])
        # Not every platform's strftime has the unpadded forms.
        day_format = day_format.replace("%-d", str(time.day)).replace("%-m", str(time.month))
        return time.strftime(f"{day_format} %H:%M" if with_clock else day_format)

    def earlier(self, most_days: int) -> datetime:
        return self.now - timedelta(minutes=self.random.randrange(2 * 1440, most_days * 1440))
