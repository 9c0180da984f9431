"""The response that a page should get: five steps of reasoning from its own facts, and then the JSON."""

from dataclasses import dataclass, field
from itertools import groupby

from newsloom.llm.lines import facts
from newsloom.llm.options import Option
from newsloom.llm.outline import LETTERS
from newsloom.llm.question import STEPS, Choice, Question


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
            reason = _reason(options[name], choice[name], question.room[step]) if name in choice else "unknown."
            response.add(f" {reason}\n", labelled=name in choice)
    for opening, name in zip("{   ", LETTERS, strict=True):
        response.add(f'{opening.strip()}"{name}"')
        ending = "}" if name == "body" else ","
        response.add(f":{question.write(name, choice.get(name, []))}{ending}", labelled=name in choice)
    return response


def _reason(options: list[Option], chosen: list[Option], room: int) -> str:
    """Each option's facts and its verdict, as in `A1 a in author x2 author: yes; A2 p editor: no.`

    With the facts repeated right before it, a verdict is a local decision, which a small model learns far sooner than
    a choice among lines that lie far back.
    """
    verdicts = [f"{facts(option)}: {'yes' if option in chosen else 'no'}" for option in options]
    if len(reason := f"{'; '.join(verdicts) or 'none'}.") <= room:
        return reason
    summary = f"take {_ids(chosen) or 'none'}."
    verdicts.append(summary if len(summary) <= room else f"take {len(chosen)} of {chosen[0].id}-{chosen[-1].id}.")
    while len(reason := "; ".join(verdicts)) > room:
        del verdicts[-2]
    return reason


def _ids(options: list[Option]) -> str:
    """Such as `B1-B4 B7`."""
    runs = (
        [option.id for _, option in run] for _, run in groupby(enumerate(options), lambda p: int(p[1].id[1:]) - p[0])
    )
    return " ".join(run[0] if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)
