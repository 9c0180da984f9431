"""The options that choose an extractor, for every command that takes one."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

TemplatesOption = Annotated[Path | None, Option(help="A site file, or a folder of them.", metavar="PATH")]
ModelOption = Annotated[
    str | None,
    Option(help="A bundle's or a ranker's folder, or `champion`. [default: the shipped ranker]", metavar="DIR"),
]
AdapterOption = Annotated[Path | None, Option(help="An adapter's folder, in place of the bundle's.", metavar="DIR")]
LlmOption = Annotated[
    Literal["cascade", "alone", "untuned", "off"] | None,
    Option(
        help="Send the adapter the unsure fields, or all; or send all to its untuned base. "
        "[default: cascade for a bundle, alone for --adapter]"
    ),
]
BackendOption = Annotated[str, Option(help="transformers, vllm, a vLLM server's URL, or auto.", metavar="NAME")]
ServingModelOption = Annotated[
    str | None,
    Option(help="A bundle's or a ranker's folder. [default: the champion, or the shipped ranker]", metavar="DIR"),
]
WorkersOption = Annotated[int | None, Option(min=1, help="Processes that extract. [default: one for each core]")]
