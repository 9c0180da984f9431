"""A site file and a page on which extraction hangs. The parser stops any one rule that runs long, so there are many."""

_LAYOUT = {"title": "//p[following::p[contains(concat(.., position()), 'nowhere')]]"}

# No layout fits, and on the endless page each takes a fifth of a second to find that out.
SLOW_SITE = f"start_urls: https://slow.example/\narticle: {[_LAYOUT] * 1000}"
PAGE = b"<h1>Bridge opens</h1><p>It is open."
ENDLESS = PAGE + b"<p>More." * 400
