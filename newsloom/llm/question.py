"""A page as a question to the model: the chat that it reads, the grammar of its answer, and how that is read."""

import json
import re
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from newsloom.llm.backends import Request
from newsloom.llm.dialect import Dialect
from newsloom.llm.lines import facts
from newsloom.llm.options import Option
from newsloom.llm.outline import LETTERS, Outline, build_outline
from newsloom.llm.prompts import library
from newsloom.llm.tokenizer import Message, load_tokenizer
from newsloom.page import Page
from newsloom.selection import FieldName, Selection, as_ranges
from newsloom.selection.ranking import Ranking

STEPS = ("1. Page:", "2. Title:", "3. Authors:", "4. Time:", "5. Body:")
# In characters. A step has room to weigh each of its options, up to a point.
_SHORTEST_ROOM, _LONGEST_ROOM = 44, 200

Choice = dict[FieldName, list[Option]]

_SINGLE = ("title", "published")
_STRING = r'"(?:[^"\\]|\\.)*+"'
_VALUE = rf"null|{_STRING}|\[(?:{_STRING},?)*+\]"
_VALUES = re.compile(r"\{" + ",".join(f'"{field}":(?P<{field}>{_VALUE})' for field in LETTERS) + r"\}")

# Only what is special in every engine: Rust's rejects some of the escapes that `re.escape` writes.
_SPECIAL = re.compile(r"[\\.^$*+?()\[\]{}|]")


@dataclass(frozen=True)
class Question:
    dialect: Dialect
    prompt: str
    outline: Outline

    @classmethod
    def about(cls, page: Page, ranking: Ranking, dialect: Dialect) -> Question:
        return cls(dialect, library().prompt(page, dialect.style), build_outline(page, ranking, dialect))

    @property
    def messages(self) -> list[Message]:
        return [{"role": "system", "content": self.prompt}, {"role": "user", "content": self.outline.text}]

    @cached_property
    def room(self) -> dict[str, int]:
        """How long each step's reason may be; empty without reasoning."""
        if not self.dialect.reasoning:
            return {}
        room = [_SHORTEST_ROOM]
        for field in LETTERS:
            options = self.outline.options[field]
            verdicts = sum(len(f"{verdict(option, taken=True)}; ") for option in options)
            room.append(min(max(verdicts, _SHORTEST_ROOM), _LONGEST_ROOM) + len(self.step_result(field, options)))
        return dict(zip(STEPS, room, strict=True))

    @cached_property
    def grammar(self) -> str:
        """A regular expression for every answer there can be: short reasons, then JSON of this page's options."""
        values = [f'"{field}":{self._value_grammar(field)}' for field in LETTERS]
        return "".join([self._reasons_grammar, r"\{", ",".join(values), r"\}"])

    def request(self) -> Request:
        """With room for the longest answer, were each byte a token, as far as the model's context goes."""
        tokenizer = load_tokenizer(self.dialect.base_model)
        prompt = tokenizer.prompt(self.messages)
        reasons = sum(len(f"{step} \n") + room for step, room in self.room.items())
        names = sum(len(self._name(option).encode()) + 3 for field in self.outline.options.values() for option in field)
        longest = reasons + names + len('{"title":null,"authors":[],"published":null,"body":[]}') + 1
        return Request(prompt, self.grammar, min(longest, tokenizer.context_tokens - len(prompt)))

    def write(self, field: FieldName, chosen: list[Option]) -> str:
        """The field's JSON value."""
        names = [self._name(option) for option in chosen]
        if field in _SINGLE:
            return f'"{names[0]}"' if names else "null"
        if field == "body" and self.dialect.style == "writing":
            return f'"{"".join(names)}"'
        return "[{}]".format(",".join(f'"{name}"' for name in names))

    def step_result(self, field: FieldName, chosen: list[Option]) -> str:
        """What ends a step, so that the JSON only has to repeat it. A field that is written out is too long."""
        return f' "{field}":{self.write(field, chosen)}' if self.dialect.style == "pointing" else ""

    def read(self, answer: str) -> Choice | None:
        """The options that an answer chooses, or None if it is outside the grammar."""
        # Matching the whole grammar would backtrack for ever on a page that repeats a paragraph.
        reasons = re.match(self._reasons_grammar, answer)
        if not (values := reasons and _VALUES.fullmatch(answer, reasons.end())):
            return None
        choice = {field: self._chosen(field, values[field]) for field in LETTERS}
        return choice if all(self.write(field, chosen) == values[field] for field, chosen in choice.items()) else None

    @property
    def _reasons_grammar(self) -> str:
        return "".join(f"{literal(step)} [ -~]{{1,{room}}}\\n" for step, room in self.room.items())

    def _name(self, option: Option) -> str:
        """What stands for the option inside a JSON string."""
        if self.dialect.style == "pointing":
            return option.id
        text = load_tokenizer(self.dialect.base_model).defuse(option.value) + "\n" * (option.field == "body")
        return json.dumps(text, ensure_ascii=False)[1:-1]

    def _value_grammar(self, field: FieldName) -> str:
        names = [literal(self._name(option)) for option in self.outline.options[field]]
        if field in _SINGLE:
            return "(?:{})".format("|".join(["null", *(f'"{name}"' for name in names)]))
        if field == "body" and self.dialect.style == "writing":
            return '"{}"'.format("".join(f"(?:{name})?" for name in names))
        # Any of them, once each and in page order, so that the list must end.
        lists = [f'"{name}"' + "".join(f'(?:,"{later}")?' for later in names[n + 1 :]) for n, name in enumerate(names)]
        return r"\[(?:{})?\]".format("|".join(lists)) if lists else r"\[\]"

    def _chosen(self, field: FieldName, value: str) -> list[Option]:
        """The options that, in page order, spell the JSON value; none if no options do."""
        is_list = value.startswith("[")
        text = f"{value[1:-1]}," if is_list else value[1:-1]
        # One option's text can start another's, so every way of reading is kept, by how far it gets.
        readings: dict[int, list[Option]] = {0: []}
        for option in self.outline.options[field]:
            name = f'"{self._name(option)}",' if is_list else self._name(option)
            for end, chosen in list(readings.items())[: 1 if field in _SINGLE else None]:
                if end + len(name) not in readings and text.startswith(name, end):
                    readings[end + len(name)] = [*chosen, option]
        return readings.get(len(text), []) if value != "null" else []


def verdict(option: Option, *, taken: bool) -> str:
    """With the facts right before it, a verdict is a local decision, which a small model learns far sooner."""
    return f'{facts(option)}: take "{option.id}"' if taken else f"{facts(option)}: no"


def selection_of(choice: Choice, outline: Outline, extractor: str) -> Selection:
    """The model gives no odds of its own, so its confidence is the ranker's in what it chose."""
    spans = {field: tuple(option.span for option in chosen if option.span) for field, chosen in choice.items()}
    confidence: dict[str, float] = {
        field: fmean(option.score for option in chosen)
        if chosen
        else 1 - max((o.score for o in outline.options[field]), default=0)
        for field, chosen in choice.items()
    }
    return Selection(
        title=next(iter(spans["title"]), None),
        authors=spans["authors"],
        published=next(iter(spans["published"]), None),
        body=as_ranges(sorted(source.index for option in choice["body"] for source in option.sources)),
        extractor=extractor,
        confidence=confidence,
    )


def literal(text: str) -> str:
    """A grammar for this text alone."""
    return _SPECIAL.sub(r"\\\g<0>", text)
