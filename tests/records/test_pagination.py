import pytest

import newsloom
from tests.stories import board

HERE = "https://forum.example/travel?page=2"
NEXT = "https://forum.example/travel?page=3"
PAGERS = {
    "words": ('<a href="?page=1">Previous</a> <a href="?page=3">Next</a>', NEXT),
    "numbers": ('<div><a href="?page=1">1</a> <b>2</b> <a href="?page=3">3</a> <a href="?page=4">4</a></div>', NEXT),
    "an arrow": ('<div class="pager"><a href="?page=1">‹</a> <a href="?page=3">›</a></div>', NEXT),
    "a picture": ('<a href="?page=3"><img src="n.png" alt="Next page"></a>', NEXT),
    "Chinese": ('<a href="?page=1">上一页</a><a href="?page=3">下一页</a><a href="?page=9">尾页</a>', NEXT),
    "Russian": ('<a href="?page=1">Назад</a> <a href="?page=3">Далее</a>', NEXT),
    "older posts": ('<a href="?page=3">← Older posts</a> <a href="?page=1">Newer posts →</a>', NEXT),
    "a base": ('<base href="/b/"><a rel="next" href="travel?page=3">Next</a>', NEXT.replace("/travel", "/b/travel")),
    "the last page": ('<div class="pager"><a href="?page=1">1</a> <b>2</b> <span>Next</span></div>', None),
    "the next topic": ('<a href="/topic/77">Next topic</a>', None),
    "a carousel": ('<a class="next" href="#slide-2">Next</a>', None),
    "a script": ('<a href="javascript:go(3)">Next page</a>', None),
}


@pytest.mark.parametrize(("pager", "next_url"), PAGERS.values(), ids=PAGERS)
def test_the_next_page_is_found_where_there_is_one(pager, next_url):
    assert newsloom.extract_listing(board() + pager, HERE).next_url == next_url


def test_a_listing_without_entries_still_has_its_next_page():
    listing = newsloom.extract_listing('<p>Nothing today.</p><a href="?page=3">Next page</a>', HERE)
    assert (listing.entries, listing.next_url) == ([], NEXT)
