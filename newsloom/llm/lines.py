"""How an option is shown to the model: as a line of an outline, or as an element of cleaned HTML."""

import re
from html import escape

from newsloom.llm.options import Option
from newsloom.llm.tokenizer import Tokenizer
from newsloom.page import Block, Source
from newsloom.page.marks import MARKS

_LONGEST_KEY = 24
_LONGEST_ELEMENT = 200
# What a template calls the place of an option, most telling first. Unlike class names, they recur from site to site.
_PLACES = """comments caption related promotion advert biography notice social sidebar footer navigation standfirst
    editor source author date title content""".split()  # noqa: SIM905
_SHORT_PASSAGE, _LONG_PASSAGE = 150, 600


def facts(option: Option) -> str:
    """Such as `A2 span in author x2 editor`: the id, its place, its number of blocks or copies, and its role."""
    shown = option.sources[0]
    notes = [option.id, shown.name if isinstance(shown, Block) else shown.kind]
    if isinstance(shown, Block) and (place := next((p for p in _PLACES if shown.holder.context & MARKS[p]), None)):
        notes.append(f"in {place}")
    if len(option.sources) > 1:
        notes.append(f"x{len(option.sources)}")
    if option.field == "body":
        size = len(option.value.encode(errors="replace"))
        notes.append("short" if size < _SHORT_PASSAGE else "long" if size > _LONG_PASSAGE else "medium")
        notes += ["links"] * option.is_links
    elif option.field == "title" and len(option.value) < len(shown.text):
        notes.append("part")
    return " ".join(filter(None, [*notes, option.role]))


def outline_line(option: Option, tokenizer: Tokenizer, snippet_tokens: int) -> str:
    """The option's facts, and how its text starts."""
    is_time = option.field == "published"
    snippet = option.value[: len("2026-03-04")] if is_time else tokenizer.clip(option.value, snippet_tokens)
    return tokenizer.defuse(" ".join(f"{facts(option)}: {snippet}".split()))


def html_line(option: Option, tokenizer: Tokenizer) -> str:
    shown = option.sources[0]
    text = shown.text if option.field == "body" or len(shown.text) <= _LONGEST_ELEMENT else option.value
    if isinstance(shown, Block):
        names = f' class="{escape(shown.hint)}"' if shown.hint else ""
        line = f'<{shown.name} id="{option.id}"{names}>{escape(text, quote=False)}</{shown.name}>'
    else:
        line = f'<meta id="{option.id}" name="{_key(shown)}" content="{escape(text)}">'
    return tokenizer.defuse(" ".join(line.split()))


def _key(source: Source) -> str:
    """The end of a key, in plain letters."""
    return re.sub(r"[^a-z0-9:_.]", "", source.name.lower())[-_LONGEST_KEY:] or source.kind
