"""Layouts on which the shipped ranker gets one field wrong. The stories are those of `tests.stories.story`."""

from dataclasses import replace
from datetime import datetime

from tests.stories import story


def todays_date_on_top(site, number):
    """The day of the fetch stands where a dateline would, and the story's own date is at its foot."""
    return _redesigned(
        story(site, number),
        """<h1>{title}</h1><time>28 March 2024</time><div class="byline">By {author}</div>
        <div class="copy">{paragraphs}</div><small>{day} March 2024, 09:30</small>""",
    )


def section_as_heading(site, number):
    """The only heading is the section's name, and the headline is merely bold."""
    return _redesigned(
        story(site, number),
        """<h1>Island news and views, day {day}</h1><div class="lead"><b>{title}</b></div>
        <div class="byline">By {author}</div><span>{day} March 2024, 09:30</span>
        <div class="copy">{paragraphs}</div>""",
    )


def _redesigned(page, layout):
    label = page.fields
    content = layout.format(
        title=label.title,
        author=label.authors[0],
        day=datetime.fromisoformat(label.published).day,
        paragraphs="".join(f"<p>{paragraph}</p>" for paragraph in label.body.splitlines()),
    )
    html = f"""<!DOCTYPE html><html lang="en"><head><meta charset="utf-8"><title>Daily Paper</title></head>
        <body><main><section class="sheet">{content}</section></main></body></html>"""
    return replace(page, snapshot=replace(page.snapshot, html=html.encode()))
