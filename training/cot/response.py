"""The response that a page should get: five steps of reasoning from its own facts, and then the JSON."""

from dataclasses import dataclass, field

from newsloom.llm.options import Option
from newsloom.llm.outline import LETTERS
from newsloom.llm.question import STEPS, Choice, Question, verdict
from newsloom.selection import FieldName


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
            reason = _reason(question, name, choice[name], question.room[step]) if name in choice else "unknown."
            response.add(f" {reason}\n", labelled=name in choice)
    for opening, name in zip("{   ", LETTERS, strict=True):
        response.add(f'{opening.strip()}"{name}"')
        ending = "}" if name == "body" else ","
        response.add(f":{question.write(name, choice.get(name, []))}{ending}", labelled=name in choice)
    return response


def _reason(question: Question, name: FieldName, chosen: list[Option], room: int) -> str:
    """As many options' verdicts as there is room for, and then the step's result."""
    verdicts = [verdict(option, taken=option in chosen) for option in question.outline.options[name]]
    ending = f".{question.step_result(name, chosen)}"
    while len(reason := ("; ".join(verdicts) or "none") + ending) > room:
        verdicts.pop()
    return reason


def _ids(options: list[Option]) -> str:
    """Such as `B1-B4`."""
    return "-".join(dict.fromkeys([options[0].id, options[-1].id]))
