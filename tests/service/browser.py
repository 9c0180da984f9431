"""Pointing at the review page, and pages for it to review."""

from datetime import UTC, datetime
from urllib.parse import urljoin

from newsloom.monitor import review_queue
from newsloom.monitor.archived import archive_page
from newsloom.store.database import Database
from newsloom.store.label_store import latest_label
from newsloom.store.snapshot import Snapshot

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
