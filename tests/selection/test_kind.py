import pytest

import newsloom
from newsloom.page import parse_page
from newsloom.ranker import Ranker
from newsloom.selection import render_article

MENU = '<nav><a href="/">Home</a> <a href="/news">News</a> <a href="/sport">Sport</a></nav>'
SENTENCE = "The lifeboat was launched twice on Sunday, and brought both crews back to the harbour before dark."
COOKIES = """<p>We and our 214 partners store and read information on your device, such as cookies, and process personal
    data for advertising, measurement and the development of products. With your permission we may use precise
    location data and identify you by scanning your device.</p>"""
TEASERS = "".join(
    f'<li><a href="/story/{n}">The lifeboat is launched for rescue number {n}</a></li>' for n in range(15)
)
CARDS = "".join(
    f'<div><h3><a href="/story/{n}">The lifeboat is launched for rescue number {n}</a></h3></div>' for n in range(15)
)

PAGES = {
    "story": ("article", f"{MENU}<h1>Two rescues in a day</h1><p>4 May 2025</p>{f'<p>{SENTENCE}</p>' * 3}"),
    "brief": ("article", f"{MENU}<h1>Two rescues in a day</h1><p>4 May 2025</p><p>{SENTENCE}</p>"),
    "story about an error": (
        "article",
        f"<h1>Missing dinghy not found after search</h1><p>By Ada Quill, 4 May 2025</p><p>{SENTENCE}</p>",
    ),
    "pay wall": (
        "blocked",
        f"{MENU}<h1>Two rescues in a day</h1><p>4 May 2025</p><p>Subscribe to continue reading this story.</p>",
    ),
    "pay wall under a teaser": (
        "blocked",
        f"""{MENU}<article><h1>Two rescues in a day</h1><p>4 May 2025</p><p>{SENTENCE}</p>
        <div class="paywall"><h2>Subscribe to continue</h2><a href="/join">See the offers</a></div></article>""",
    ),
    "login wall": ("blocked", "<title>提示</title><div><p>请登录后查看全文。</p><form><input></form></div>"),
    "consent wall": ("blocked", f"<h1>We value your privacy</h1>{COOKIES * 3}<button>Accept all</button>"),
    "robot check": ("blocked", "<title>Just a moment...</title><h1>paper.example</h1><p>Checking your browser.</p>"),
    "empty shell": ("blocked", '<title>Paper</title><div id="root"></div><script src="/app.js"></script>'),
    "not found": ("other", f"<title>Page not found</title>{MENU}<h1>Page not found</h1><p>Try the search box.</p>"),
    "not found, with teasers": (
        "other",
        f"<title>404</title>{MENU}<h1>Страница не найдена</h1><p>Возможно, её удалили.</p>{CARDS}",
    ),
    "server error": ("other", "<title>502 Bad Gateway</title><center><h1>502 Bad Gateway</h1></center><hr>nginx"),
    "index of cards": ("listing", f"<title>News</title>{MENU}<h1>News</h1>{CARDS}"),
    "index as a list": ("listing", f"<title>News</title>{MENU}<h1>News</h1><ul>{TEASERS}</ul>"),
}


@pytest.mark.parametrize("fold_menus", [True, False])
@pytest.mark.parametrize(("kind", "html"), PAGES.values(), ids=PAGES)
def test_the_kind_of_a_page(kind, html, fold_menus):
    page = parse_page(html, fold_menus=fold_menus)
    assert render_article(page, Ranker.shipped().select(page)).kind == kind


@pytest.mark.parametrize(
    ("notice", "kind"),
    [
        ("<h1>Information</h1><p>The requested topic does not exist.</p>", "other"),
        ("<p>抱歉，指定的主题不存在或已被删除或正在被审核</p>", "other"),
        ("<h1>Oops</h1><p>You do not have permission to view this page.</p>", "blocked"),
        ("<h1>Subscribe to continue</h1>", "blocked"),
    ],
)
@pytest.mark.parametrize("url", ["https://forum.example.org/topic/2", "https://example.org/story/2"])
def test_a_notice_is_no_thread_or_listing_whatever_its_address(notice, kind, url):
    assert newsloom.extract(f"<title>Island Forum</title><nav><a href=/>Home</a></nav>{notice}", url).kind == kind
