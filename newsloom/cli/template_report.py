"""What `newsloom template check` prints."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from newsloom.templates.checking import Check, Take

_WIDTH = 90
_MOST_LINES = 3


def as_json_line(name: str, checks: Sequence[Check]) -> str:
    return json.dumps({"input": name, "layouts": [asdict(check) for check in checks]}, ensure_ascii=False)


def as_text(name: str, checks: Sequence[Check]) -> str:
    lines = []
    for check in checks:
        lines.append(f"{name}: {check.kind} template {check.number} {'fits' if check.fits else 'DOES NOT FIT'}")
        rival = "ranker" if check.kind == "article" else "finder"
        lines += [line for take in check.takes for line in _take(take, rival)]
    return "\n".join([*lines, ""])


def _take(take: Take, rival: str) -> Iterator[str]:
    yield f"  {take.key}: {take.rule or '-'}"
    if take.taken or not take.note:
        yield from _shown("takes", take.taken)
    if take.note:
        yield f"    left to the {rival}: {take.note}"
    if take.other is None:
        return
    only_ours, only_theirs = _without(take.taken, take.other), _without(take.other, take.taken)
    if take.note or len(only_theirs) == len(take.other):
        yield from _shown(f"the {rival} has", take.other)
    else:
        yield from _shown(f"the {rival} leaves out", only_ours) if only_ours else ()
        yield from _shown(f"the {rival} adds", only_theirs) if only_theirs else ()


def _without(lines: list[str], others: list[str]) -> list[str]:
    unwanted = set(others)
    return [line for line in lines if line not in unwanted]


def _shown(label: str, texts: list[str]) -> Iterator[str]:
    """The first lines and the last, which is where junk shows."""
    lines = [text if len(text) <= _WIDTH else f"{text[:_WIDTH]}…" for text in (" ".join(t.split()) for t in texts)]
    if len(lines) > _MOST_LINES + 1:
        lines = [*lines[: _MOST_LINES - 1], f"… {len(lines) - _MOST_LINES} more …", lines[-1]]
    if len(lines) <= 1:
        yield f"    {label}: {lines[0] if lines else '(nothing)'}"
    else:
        yield from (f"    {label}:", *(f"      {line}" for line in lines))
