"""Each page in pages/ stands for a kind of fault. A new case is a page and a JSON file of the same name."""

import json
from datetime import datetime
from pathlib import Path

import pytest

import newsloom

PAGES = sorted((Path(__file__).parent / "pages").glob("*.html"))


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_a_page_gives_its_expected_fields(path):
    case = json.loads(path.with_suffix(".json").read_bytes())
    fetched_at = datetime.fromisoformat(case["fetched_at"]) if "fetched_at" in case else None
    found = newsloom.extract(path.read_bytes(), fetched_at=fetched_at).to_dict()
    assert {key: found[key] for key in case["expected"]} == case["expected"]
    assert found["kind"] == "article"
