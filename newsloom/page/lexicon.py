"""The word lists in languages/, one file for each language.

Pages mix languages and misstate their own, so every list is the union over all files. languages/en.yaml explains
the keys.
"""

import re
from collections.abc import Iterable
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
    options = [_trie(attached)] if attached else []
    if spaced := listed - attached:
        options.append(f"(?<![{_SPACED_LETTER}]){_trie(spaced)}(?![{_SPACED_LETTER}])")
    return f"(?:{'|'.join(options)})"


def _trie(listed: set[str]) -> str:
    """The regex engine tries alternatives one by one, so shared beginnings are written once."""
    endings: dict[str, set[str]] = {}
    for word in sorted(listed - {""}):
        endings.setdefault(word[0], set()).add(word[1:])
    options = [re.escape(letter) + _trie(rest) for letter, rest in endings.items()]
    if not options:
        return ""
    if "" in listed:
        return f"(?:{'|'.join(options)})?"
    return options[0] if len(options) == 1 else f"(?:{'|'.join(options)})"
