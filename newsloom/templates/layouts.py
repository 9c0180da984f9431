"""A site file's templates: the rules for one layout of its articles, threads or listings."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from newsloom.selection import FieldName
from newsloom.templates.selector import check_rule


def as_list(value: Any) -> Any:
    if value is None:
        return []
    return value if isinstance(value, list | tuple) else [value]


def _rule(value: Any) -> str:
    if not isinstance(value, str):
        raise ValueError("must be one XPath or CSS rule; put quotes round a rule that starts with # or [")
    try:
        check_rule(value.strip())
    except ValueError as error:
        raise ValueError(f"the rule {value!r} does not compile: {error}") from error
    return value.strip()


Rule = Annotated[str, BeforeValidator(_rule)]
OptionalRule = Annotated[str | None, BeforeValidator(_rule), Field(exclude_if=lambda rule: rule is None)]
Rules = Annotated[tuple[Rule, ...], BeforeValidator(as_list)]
Phrases = Annotated[tuple[Annotated[str, Field(min_length=1)], ...], BeforeValidator(as_list)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True, coerce_numbers_to_str=True)


class ArticleLayout(Section):
    when: OptionalRule = None
    title: OptionalRule = None
    authors: OptionalRule = None
    published: OptionalRule = None
    body: OptionalRule = None
    drop: Rules = ()
    drop_text: Phrases = ()
    may_lack: Annotated[tuple[Literal["authors", "published"], ...], BeforeValidator(as_list)] = ()
    strict: bool = False
    trust: Annotated[tuple[FieldName, ...], BeforeValidator(as_list)] = ()

    @model_validator(mode="after")
    def _has_the_rules_it_needs(self) -> Self:
        if not (self.title or self.body):
            raise ValueError("needs a title or body rule, to tell an article from the site's other pages")
        return self


class ThreadLayout(Section):
    when: OptionalRule = None
    title: OptionalRule = None
    post: OptionalRule = None
    text: Rule
    author: OptionalRule = None
    published: OptionalRule = None
    level: OptionalRule = None
    likes: OptionalRule = None
    next: OptionalRule = None
    drop: Rules = ()
    drop_text: Phrases = ()


class ListingLayout(Section):
    when: OptionalRule = None
    entry: OptionalRule = None
    link: Rule
    author: OptionalRule = None
    published: OptionalRule = None
    modified: OptionalRule = None
    replies: OptionalRule = None
    views: OptionalRule = None
    next: OptionalRule = None
    drop: Rules = ()
    drop_text: Phrases = ()


Layout = ArticleLayout | ThreadLayout | ListingLayout
