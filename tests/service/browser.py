"""The review page in a real Chromium, and pages for it to review."""

import os
import shutil
from datetime import UTC, datetime
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect, sync_playwright

from newsloom.monitor import review_queue
from newsloom.monitor.archived import archive_page
from newsloom.store.database import Database
from newsloom.store.label_store import latest_label
from newsloom.store.snapshot import Snapshot

_OFFLINE = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
# Where on the screen some words start and end.
_ENDS = """(element, words) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const units = [];
  while (walker.nextNode()) for (let n = 0; n < walker.currentNode.length; n++) units.push([walker.currentNode, n]);
  const start = element.textContent.indexOf(words);
  return [start, start + words.length - 1].map((place, isLast) => {
    const [node, offset] = units[place], range = new Range();
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    const box = range.getBoundingClientRect(), isRightToLeft = element.matches(":dir(rtl)");
    return [isLast == isRightToLeft ? box.left + 1 : box.right - 1, box.top + box.height / 2];
  });
}"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def chromium():
    if not (program := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=_OFFLINE) as browser:
        yield browser


@pytest.fixture
def tab(chromium):
    """The test fails if a script throws, or the page's own policy has to stop anything."""
    with chromium.new_context(viewport={"width": 1440, "height": 900}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        yield page
        assert faults == []


def line(tab, words):
    return tab.locator(".line:not([data-style=metadata]) .text", has_text=words).first


def card(tab, field):
    return tab.locator(f".card[data-field={field}] .value")


def click(tab, words):
    start, _ = _ends(tab, words)
    tab.mouse.click(*start)


def select(tab, words, last_words=None):
    """Drag over some words, or from them to others."""
    tab.mouse.move(*_ends(tab, words)[0])
    tab.mouse.down()
    tab.mouse.move(*_ends(tab, last_words or words)[1], steps=3)
    tab.mouse.up()


def _ends(tab, words):
    line(tab, words).scroll_into_view_if_needed()
    return line(tab, words).evaluate(_ENDS, words)


def archived(home, html, site, path="/story"):
    snapshot = Snapshot(html, site, urljoin(f"https://{site}", path), datetime(2024, 4, 1, tzinfo=UTC))
    with Database(home) as database:
        archive_page(home, database, snapshot)
    return snapshot


def queued(home, html, site, path="/story", confidence=0.3):
    snapshot = archived(home, html, site, path)
    with Database(home) as database, database.writing() as connection:
        review_queue.add(connection, review_queue.Review(snapshot.digest, site, snapshot.url, "unsure", confidence))
    return snapshot


def correction(home, snapshot):
    with Database(home) as database, database.reading() as connection:
        label = latest_label(connection, snapshot.digest, "correction")
    return label and label.fields
