"""A whole page around a story, with the things that mislead extractors."""

import json

from newsloom.store.labels import Fields, LabelledPage
from newsloom.store.snapshot import Snapshot
from training.ranker.written.story import Story, write_story
from training.ranker.written.writer import Writer

WRITTEN_SITE = "written.example"


def write_page(writer: Writer) -> LabelledPage:
    in_table = writer.maybe(0.12)
    only_brand = writer.maybe(0.18)
    tags = (
        ["b", "div"]
        if in_table
        else ["h1", "h2", "h3", "div", "div", "p"]
        if only_brand
        else [*["h1"] * 6, "h2", "div"]
    )
    headline_tag = writer.one_of(*tags)
    story = write_story(writer, headline_tag, line_breaks=in_table or writer.maybe(0.1))
    wrapper = writer.one_of("article", "div")
    main = writer.element(wrapper, "story", story.html) if writer.maybe(0.7) else story.html
    if main != story.html and writer.maybe(0.25):
        main += writer.element(wrapper, "story", write_story(writer, headline_tag, line_breaks=in_table).html)
    elif writer.maybe(0.25):
        main += _comments(writer)
    elif writer.maybe(0.3):
        notice = "".join(f"<p>{writer.paragraph('notice', 4)}</p>" for _ in range(writer.random.randint(1, 3)))
        main += writer.element("div", "disclaimer", notice)
    if writer.maybe(0.3):
        trail = " &gt; ".join(writer.link(writer.phrase("menu")) for _ in range(2))
        main = writer.element("div", "breadcrumb", f"{writer.phrase('menu')}: " * writer.maybe(0.5) + trail) + main
    columns = [writer.element("td" if in_table else writer.one_of("main", "div"), "main", main)]
    columns.insert(
        writer.one_of(0, 1, 1), writer.element("td" if in_table else "div", "sidebar", _sidebar(writer, story))
    )
    middle = ("<table><tr>{}</tr></table>" if in_table else "<div>{}</div>").format("".join(columns))
    head = _head(writer, story, only_brand)
    body = _masthead(writer, headline_tag) + middle + _footer(writer, story)
    html = f'<!DOCTYPE html><html lang="{writer.language}"><head>{head}</head><body>{body}</body></html>'
    label = Fields(
        title=story.title, authors=story.authors, published=story.published, body="\n".join(story.paragraphs)
    )
    snapshot = Snapshot(html.encode(), WRITTEN_SITE, None, writer.now, writer.language)
    return LabelledPage(snapshot, label, benchmark=False)


def _head(writer: Writer, story: Story, only_brand: bool) -> str:
    separator = writer.one_of(" | ", " - ", " — ", "_")
    parts = writer.one_of(
        *[[story.title, writer.site]] * 4,
        [story.title, writer.phrase("menu"), writer.site],
        [writer.site, story.title],
    )
    if only_brand:
        parts = writer.one_of([writer.site], [writer.site], [writer.phrase("menu"), writer.site])
    tags = {}
    if not only_brand and writer.maybe(0.5):
        tags["og:title"] = story.title
    if writer.maybe(0.6):
        tags["og:site_name"] = writer.site
    if writer.maybe(0.2):
        tags["author"] = writer.site
    linked_data: dict[str, object] = {"@type": "NewsArticle", "author": {"@type": "Organization", "name": writer.site}}
    if writer.maybe(0.2):
        story.published = story.time.isoformat()
        (tags if writer.maybe(0.5) else linked_data)["datePublished"] = story.published
    elif story.published and writer.maybe(0.2):
        tags["article:modified_time"] = writer.now.isoformat()
    head = f'<meta charset="utf-8"><title>{separator.join(parts)}</title>'
    head += "".join(f'<meta property="{name}" content="{value}">' for name, value in tags.items())
    if "datePublished" in linked_data or writer.maybe(0.1):
        head += f'<script type="application/ld+json">{json.dumps(linked_data)}</script>'
    return head


def _masthead(writer: Writer, headline_tag: str) -> str:
    brand = writer.link(writer.site) if writer.maybe(0.6) else writer.site
    logo = writer.element("h1" if writer.maybe(0.1 if headline_tag == "h1" else 0.6) else "div", "logo", brand)
    if writer.maybe(0.25):
        logo += writer.element("div", "tagline", writer.one_of(writer.link(writer.site), writer.phrase("notice")[:30]))
    today = writer.element("div", "date", writer.date(writer.now, with_clock=False)) * writer.maybe(0.35)
    links = [writer.link(name) for name in writer.phrases["menu"]]
    menu = " ".join(links) if writer.maybe(0.5) else f"<ul><li>{'<li>'.join(links)}</ul>"
    return writer.element(writer.one_of("header", "div"), "header", today + logo + writer.element("div", "menu", menu))


def _sidebar(writer: Writer, story: Story) -> str:
    signed, dated, summarised = writer.maybe(0.4), writer.maybe(0.4), writer.maybe(0.25)
    cards = ""
    for _ in range(writer.random.randint(2, 6)):
        headline, name = writer.phrase("headlines"), writer.phrase("names")
        if headline != story.title and name not in story.authors:
            card = f"<div>{writer.link(headline)}</div>" + f"<p>{writer.paragraph(most=2)}</p>" * summarised
            card += f'<span class="author">{writer.phrase("bylines").format(name)}</span> ' * signed
            card += writer.element("span", "date", writer.date(writer.earlier(30), with_clock=False)) * dated
            cards += writer.element("div", "card", card)
    return f"<h3>{writer.phrase('related')}</h3>{cards}"


def _comments(writer: Writer) -> str:
    posts = ""
    for number in range(writer.random.randint(1, 6)):
        name = writer.element("b", "author", writer.one_of(f"guest{number}", writer.phrase("names")[::-1].title()))
        time = writer.element("span", "date", writer.date(writer.earlier(3), with_clock=True))
        text = writer.element("div", "content", f"<p>{writer.paragraph(most=6)}</p>")
        posts += writer.element("div", "comment", f"<div>{name} {time}</div>{text}")
    return writer.element("div", "comments", f"<h3>{writer.phrase('comments')}</h3>" * writer.maybe(0.8) + posts)


def _footer(writer: Writer, story: Story) -> str:
    lines = f"<p>© {writer.now.year} {writer.site}. {writer.phrase('notice')}</p>"
    if writer.maybe(0.2) and (name := writer.phrase("names")) not in story.authors:
        lines += f"<p>{writer.phrase('credits').format(name)}</p>"
    links = " | ".join(writer.link(writer.phrase("menu")) for _ in range(4))
    return writer.element(writer.one_of("footer", "div"), "footer", f"<div>{links}</div>{lines}")
