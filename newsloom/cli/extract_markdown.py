"""Any result as Markdown, in which a page's text stays text."""

from urllib.parse import quote

from newsloom.extractor.reader import Result
from newsloom.extractor.workers import Failure
from newsloom.records import Entry, Listing, Post, Thread
from newsloom.selection.paragraphs import escape_markdown


def as_markdown(name: str, result: Result | Failure) -> str:
    match result:
        case Failure():
            return escape_markdown(f"Error: {name}: {result.message}")
        case Thread():
            title = [f"# {escape_markdown(result.title)}"] if result.title else []
            return "\n\n".join([*title, *map(_post, result.posts)])
        case Listing():
            return "\n".join(map(_entry, result.entries))
    return result.to_markdown()


def _post(post: Post) -> str:
    heading = " · ".join(filter(None, [f"Post {post.position}", post.author, post.published or post.date_text]))
    return "\n\n".join([f"## {escape_markdown(heading)}", *map(escape_markdown, post.text.splitlines())])


def _entry(entry: Entry) -> str:
    notes = "".join(f" · {escape_markdown(note)}" for note in (entry.author, entry.published) if note)
    # A bracket or a space in the address would end the link.
    return f"- [{escape_markdown(entry.title)}]({quote(entry.url, safe='%/:?#=&;,+@!$*~')}){notes}"
