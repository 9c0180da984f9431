"""One story's markup, with its right answers."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from training.ranker.written.writer import Writer


@dataclass
class Story:
    title: str
    authors: list[str]
    time: datetime
    published: str = ""
    """The time as precisely as the story displays it, or ""."""
    paragraphs: list[str] = field(default_factory=list)
    html: str = ""


def write_story(writer: Writer, headline_tag: str, line_breaks: bool) -> Story:
    authors = [writer.phrase("names") for _ in range(writer.one_of(0, 0, 1, 1, 1, 1, 2, 2))]
    story = Story(writer.phrase("headlines"), authors, writer.earlier(300))
    count = writer.random.randint(40, 400) if writer.maybe(0.04) else writer.one_of(1, 1, 2, 3, 3, 4, 4, 5, 5, 8)
    story.paragraphs = [writer.paragraph(most=writer.one_of(2, 3, 4)) for _ in range(count)]
    above, below = _stamps(writer, story)
    if authors and "leads" in writer.phrases and writer.maybe(0.25):
        story.paragraphs[0] = writer.phrase("leads").format(writer.phrases["and"].join(authors)) + story.paragraphs[0]
    elif authors and "endings" in writer.phrases and writer.maybe(0.2):
        story.paragraphs[-1] += writer.phrase("endings").format(writer.phrases["and"].join(authors))
    elif authors:
        (above if writer.maybe(0.7) else below).append(_byline(writer, authors))
    for _ in range(writer.one_of(0, 0, 1, 2, 3)):
        credit = writer.phrase("credits").format(writer.phrase("names"))
        if not any(author in credit for author in authors):
            writer.one_of(above, below, below).append(writer.element("span", "credit", credit))
    if writer.maybe(0.3):
        writer.one_of(above, below).append(
            writer.element("span", "source", writer.phrases["source"].format(writer.phrase("sites")))
        )
    body = _body(writer, story, line_breaks)
    heading = writer.element(headline_tag, "title", story.title)
    if writer.maybe(0.15):
        heading = writer.element("div", "kicker", writer.phrase("menu")) + heading
    if writer.maybe(0.2):
        story.paragraphs.insert(0, writer.paragraph(most=1))
        heading += writer.element(writer.one_of("p", "div", "h2"), "standfirst", story.paragraphs[0])
    story.html = heading + _lines(writer, "meta", above) + body + _lines(writer, "post-info", below)
    return story


def _byline(writer: Writer, authors: list[str]) -> str:
    conjunction = writer.phrase("joined") if "joined" in writer.phrases else writer.phrases["and"]
    names = conjunction.join(map(writer.link, authors) if writer.maybe(0.25) else authors)
    wording = writer.phrase("bylines") if writer.maybe(0.7) else "{}"
    return writer.element(writer.one_of("span", "span", "i", "b"), "author", wording.format(names))


def _stamps(writer: Writer, story: Story) -> tuple[list[str], list[str]]:
    """The date lines above and below the text. A fifth of the stories have none."""
    if writer.maybe(0.2):
        return [], []
    with_clock = writer.maybe(0.7)
    form = writer.one_of("full", "full", "full", "full", "yearless", "yesterday", "hours")
    if form == "hours":
        hours = writer.random.randint(2, 4)
        story.time, with_clock = writer.now - timedelta(hours=hours), True
        shown = writer.phrases["hours_ago"].format(hours)
    elif form == "yesterday":
        story.time = story.time.replace(*(writer.now - timedelta(days=1)).timetuple()[:3])
        shown = writer.date(story.time, with_clock=with_clock, day_format=writer.phrases["yesterday"])
    else:
        day_format = writer.phrase("yearless") if form == "yearless" else None
        shown = writer.date(story.time, with_clock=with_clock, day_format=day_format)
    story.published = story.time.strftime("%Y-%m-%dT%H:%M" if with_clock else "%Y-%m-%d")
    story.published += "+00:00" * (form == "hours")  # Counted back from the fetch, it is an instant.
    is_updated = form == "full" and writer.maybe(0.3)
    if is_updated or writer.maybe(0.3):
        shown = writer.phrase("published").format(shown)
    above: list[str] = []
    below: list[str] = []
    (below if writer.maybe(0.5 if is_updated else 0.12) else above).append(writer.element("span", "date", shown))
    if is_updated:
        update = writer.date(story.time + timedelta(hours=writer.random.randint(3, 47)), with_clock=True)
        above.append(writer.element("span", "date", writer.phrase("modified").format(update)))
    return above, below


def _lines(writer: Writer, part: str, items: list[str]) -> str:
    writer.random.shuffle(items)
    if items and writer.maybe(0.55):
        return writer.element(writer.one_of("div", "p"), part, writer.one_of(" ", " | ", " · ").join(items))
    return "".join(f"<div>{item}</div>" for item in items)


def _body(writer: Writer, story: Story, line_breaks: bool) -> str:
    if line_breaks:
        return writer.element("div", "content", "<br><br>".join(story.paragraphs))
    parts = [f"<p>{paragraph}</p>" for paragraph in story.paragraphs]
    if len(parts) > 2 and writer.maybe(0.4):
        subheading = writer.paragraph(most=1)[:30].rstrip(".。")
        place, tag = writer.random.randrange(1, len(parts)), writer.one_of("h2", "h2", "h3")
        story.paragraphs.insert(place, subheading)
        parts[place] = f"<{tag}>{subheading}</{tag}>{parts[place]}"
    if writer.maybe(0.25):
        caption = f"{writer.paragraph(most=1)} {writer.phrase('credits').format(writer.phrase('names'))}"
        parts[0] = f'<figure><img src="/1.jpg"><figcaption>{caption}</figcaption></figure>{parts[0]}'
    if not 3 <= len(parts) < 20 or writer.maybe(0.55):
        return writer.element("div", "content", "".join(parts))
    wrapper = writer.one_of("{}", "<div>{}</div>", "<section>{}</section>")
    if writer.maybe(0.5):  # The first container holds less than the later ones.
        parts[-2:] = [parts[-2] + parts[-1]]
    sections = [
        (writer.one_of(wrapper, "<div>{}</div>", "<section>{}</section>")).format(
            writer.element("div", "content", part)
        )
        for part in parts
    ]
    breaks = ["".join(_interruption(writer) for _ in range(writer.one_of(0, 1, 1, 2))) for _ in sections]
    return "".join(section + between for section, between in zip(sections, breaks, strict=True))


def _interruption(writer: Writer) -> str:
    if writer.maybe(0.5):
        pitch = f"<p>{writer.paragraph(most=1)}</p>" * writer.maybe(0.6)
        return writer.element("div", "advert", f"<div>{writer.phrase('advert')}</div>{pitch}")
    return writer.element(
        "div", "related", f"<h4>{writer.phrase('related')}</h4><p>{writer.link(writer.phrase('headlines'))}</p>"
    )
