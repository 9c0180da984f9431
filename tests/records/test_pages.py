"""Each page in pages/ has a JSON file with its address and with what must be found. A key left out is not checked."""

import json
from pathlib import Path

import pytest

import newsloom

PAGES = sorted((Path(__file__).parent / "pages").glob("*.html"))
READERS = {"article": newsloom.extract, "thread": newsloom.extract_thread, "listing": newsloom.extract_listing}


def expected_of(page):
    return json.loads(page.with_suffix(".json").read_bytes())


def narrowed(found, expected):
    if isinstance(expected, dict):
        return {key: narrowed(found[key], value) for key, value in expected.items()}
    if isinstance(expected, list) and len(found) == len(expected):
        return list(map(narrowed, found, expected, strict=True))
    return found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_gives_its_records(page):
    expected = expected_of(page)
    result = READERS[expected["kind"]](page.read_bytes(), expected["url"])
    assert narrowed(json.loads(json.dumps(result.to_dict())), expected) == expected


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_a_page_is_known_for_what_it_is(page):
    expected = expected_of(page)
    assert newsloom.extract(page.read_bytes(), expected["url"]).kind == expected["kind"]
