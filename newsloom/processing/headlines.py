"""Telling a story's headline from a label such as "Contact", or a section's name."""

# In UTF-8 bytes, which puts Chinese and English on about the same scale.
_SHORTEST = 26


def is_headline(text: str) -> bool:
    return len(text.encode(errors="replace")) >= _SHORTEST
