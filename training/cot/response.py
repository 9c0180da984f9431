"""The response that a page should get: five steps of reasoning from its own facts, and then the JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from newsloom.llm.options import Option
from newsloom.llm.outline import LETTERS
from newsloom.llm.question import LONGEST_REASON, STEPS, Choice, Question
from newsloom.page import Block

_ROLES = {"modified": "the update", "source": "the source", "editor": "an editor"}
_MOST_FACTS = 2


@dataclass
class Response:
    text: str = ""
    unlabelled: list[tuple[int, int]] = field(default_factory=list)
    """The stretches of the text that only hold the place of a field with no label. They give no loss."""

    def add(self, text: str, *, labelled: bool = True) -> None:
        if not labelled:
            self.unlabelled.append((len(self.text), len(self.text) + len(text)))
        self.text += text


def respond(question: Question, choice: Choice) -> Response:
    response, options = Response(), question.outline.options
    if question.dialect.reasoning:
        response.add(f"{STEPS[0]} {', '.join(_ids(field) for field in options.values() if field) or 'empty'}.\n")
        for step, name in zip(STEPS[1:], LETTERS, strict=True):
            response.add(step)
            reason = _reason(options[name], choice[name]) if name in choice else "unknown."
            response.add(f" {reason}\n", labelled=name in choice)
    for opening, name in zip("{   ", LETTERS, strict=True):
        response.add(f'{opening.strip()}"{name}"')
        ending = "}" if name == "body" else ","
        response.add(f":{question.write(name, choice.get(name, []))}{ending}", labelled=name in choice)
    return response


def _reason(options: list[Option], chosen: list[Option]) -> str:
    """Why options are passed over, and then which are taken."""
    verdict = f"take {_ids(chosen) or 'none'}."
    if len(verdict) > LONGEST_REASON:
        return f"take {len(chosen)} of {chosen[0].id}-{chosen[-1].id}."
    facts = [f"{option.id} {fact}" for option in options if option not in chosen for fact in _against(option, chosen)]
    del facts[_MOST_FACTS:]
    while len(reason := "; ".join([*facts, verdict])) > LONGEST_REASON:
        facts.pop()
    return reason


def _against(option: Option, chosen: list[Option]) -> Iterator[str]:
    """The plainest fact of the page that speaks against an option, if there is one."""
    shown = option.sources[0]
    if option.role and option.role not in ("author", "published"):
        yield f"is {_ROLES.get(option.role, f'a {option.role}')}"
    elif option.field == "body":
        if option.is_links:
            yield "is links"
        elif shown.name == "figcaption":
            yield "is a caption"
    elif option.field == "title" and chosen and chosen[0].value in option.value:
        yield "has extra words"
    elif not isinstance(shown, Block) and chosen and isinstance(chosen[0].sources[0], Block):
        yield "is not displayed"


def _ids(options: list[Option]) -> str:
    """Such as `B1-B4 B7`."""
    runs = (
        [option.id for _, option in run] for _, run in groupby(enumerate(options), lambda p: int(p[1].id[1:]) - p[0])
    )
    return " ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
