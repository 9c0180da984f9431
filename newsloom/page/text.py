"""Comparing text across scripts."""

import re
import unicodedata
from functools import lru_cache

# Han, kana and Thai put no spaces between words.
UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"

_TOKEN = re.compile(rf"[^\W_{UNSPACED}]+|[^\W_]")
_HAS_UNSPACED = re.compile(f"[{UNSPACED}]")
_NOT_TOKEN = re.compile(r"[\W_]+")


def utf8_size(text: str) -> int:
    """An amount of text, with Chinese and English on about the same scale."""
    return len(text.encode(errors="replace"))


def tokens(text: str) -> list[str]:
    """Each Han, kana or Thai character, and each other run of letters and digits, after NFKC and casefolding."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    if _HAS_UNSPACED.search(folded):
        return _TOKEN.findall(folded)
    # Most words are a token as they stand, and are spared the pattern.
    return [token for word in folded.split() for token in ((word,) if word.isalnum() else _TOKEN.findall(word))]


@lru_cache(maxsize=64)  # A page states its title and its author many times over.
def fingerprint(text: str) -> str:
    """What is left of a text when case, spaces and punctuation are set aside."""
    return _NOT_TOKEN.sub("", unicodedata.normalize("NFKC", text).casefold())
