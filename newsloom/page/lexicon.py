"""The word lists in languages/, one file for each language.

Pages mix languages and misstate their own, so every list is the union over all files. languages/en.yaml explains
the keys.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from newsloom.page.text import UNSPACED

# These scripts attach a marker to its name with no space, so their words are found anywhere.
_ATTACHED = re.compile(f"[{UNSPACED}\uac00-\ud7af]")
_SPACED_LETTER = "a-z\u00df-\u024f\u0370-\u052f\u0620-\u065f\u0900-\u0963"


@cache
def _languages() -> list[dict[str, Any]]:
    files = sorted((Path(__file__).parent / "languages").glob("*.yaml"))
    # The base loader reads "on" and "no" as words.
    return [yaml.load(file.read_bytes(), yaml.CBaseLoader) for file in files]


def words(key: str) -> list[str]:
    """A list of words, over all languages."""
    return [word for language in _languages() for word in language.get(key, ())]


def meanings(key: str) -> dict[str, str]:
    """For a mapping from meanings to their words, each word's meaning."""
    return {
        word: meaning
        for language in _languages()
        for meaning, listed in language.get(key, {}).items()
        for word in listed
    }


def lower(text: str) -> str:
    """Lower case with every character in its place, which `str.lower` does not keep for the Turkish İ."""
    return text.replace("İ", "i").lower()


def any_of(listed: Iterable[str]) -> str:
    """A pattern for the longest of some lower-case words, whole where their script has spaces."""
    listed = set(listed)
    attached = {word for word in listed if _ATTACHED.match(word)}
    spaced = listed - attached
    # Looking at one character first spares the engine hundreds of alternatives at most places in a text.
    options = [f"(?<![{_SPACED_LETTER}]){_opens(spaced)}{trie(spaced)}(?![{_SPACED_LETTER}])"] if spaced else []
    options += [_opens(attached) + trie(attached)] if attached else []
    return f"(?:{'|'.join(options)})"


def finder(listed: Iterable[str]) -> Callable[[str], list[re.Match[str]]]:
    """Finds the words as group 1, in a lower-case text that starts with a space.

    It is several times quicker than `any_of` over a long text, since the engine can skip to where a word may start.
    """
    listed = set(listed)
    attached = {word for word in listed if _ATTACHED.match(word)}
    spaced_word = re.compile(rf"[\s(\[|/]({trie(listed - attached)})(?![{_SPACED_LETTER}])")
    attached_word = re.compile(f"({trie(attached)})")
    return lambda text: [*spaced_word.finditer(text), *(() if text.isascii() else attached_word.finditer(text))]


def _opens(listed: set[str]) -> str:
    return f"(?=[{re.escape(''.join(sorted({word[0] for word in listed})))}])"


def trie(listed: set[str]) -> str:
    """A pattern for the longest of some strings. Alternatives are tried one by one, so it shares their beginnings."""
    endings: dict[str, set[str]] = {}
    for word in sorted(listed - {""}):
        endings.setdefault(word[0], set()).add(word[1:])
    options = [re.escape(letter) + trie(rest) for letter, rest in endings.items()]
    if not options:
        return ""
    if "" in listed:
        return f"(?:{'|'.join(options)})?"
    return options[0] if len(options) == 1 else f"(?:{'|'.join(options)})"
