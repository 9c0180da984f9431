"""How an option is shown to the model: as a line of an outline, or as an element of cleaned HTML."""

import re
from html import escape

from newsloom.llm.options import Option
from newsloom.llm.tokenizer import Tokenizer
from newsloom.page import Block, Source

_LONGEST_KEY = 24
_LONGEST_ELEMENT = 200


def outline_line(option: Option, tokenizer: Tokenizer, snippet_tokens: int) -> str:
    """Such as `A2 span byline x2 editor: Jo Lee`: the id, where it stands, how often, its role, and how it starts."""
    shown = option.sources[0]
    notes = [option.id, where(shown), _hint(shown)]
    if len(option.sources) > 1:
        notes.append(f"x{len(option.sources)}")
    if option.field in ("title", "body"):
        notes.append(f"len {len(option.value)}")
    notes += [option.role or "", "links" * (option.field == "body" and option.is_links)]
    snippet = tokenizer.clip(option.value, snippet_tokens)
    return tokenizer.defuse(" ".join(f"{' '.join(notes).strip()}: {snippet}".split()))


def html_line(option: Option, tokenizer: Tokenizer) -> str:
    shown = option.sources[0]
    text = shown.text if option.field == "body" or len(shown.text) <= _LONGEST_ELEMENT else option.value
    if isinstance(shown, Block):
        names = f' class="{escape(shown.hint)}"' if shown.hint else ""
        line = f'<{shown.name} id="{option.id}"{names}>{escape(text, quote=False)}</{shown.name}>'
    else:
        line = f'<meta id="{option.id}" name="{where(shown)}" content="{escape(text)}">'
    return tokenizer.defuse(" ".join(line.split()))


def where(source: Source) -> str:
    """A block's tag or the end of a key, in plain letters."""
    return re.sub(r"[^a-z0-9:_.]", "", source.name.lower())[-_LONGEST_KEY:] or source.kind


def _hint(source: Source) -> str:
    return " ".join(source.hint.split()[:2]) if isinstance(source, Block) else "meta"
