"""Where a label can come from. Apart from the labels, since the command line names these and must start quickly."""

from typing import Literal

# Least trusted first. "extractor" descends from newsloom's own answers: it may train, but never validate or test.
Origin = Literal["extractor", "site-rules", "corpus", "correction"]
