"""All that a worker needs to build the driver's `Extractor`, on a machine that shares no disk with it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from newsloom.errors import InputError, NewsloomError
from newsloom.extractor.bundle import Bundle
from newsloom.extractor.extractor import Extractor
from newsloom.extractor.llm_setup import Llm, LlmSetup
from newsloom.ranker import Ranker
from newsloom.templates import Templates
from newsloom.templates.site_file import site_files


@dataclass(frozen=True)
class Kit:
    files: Mapping[str, bytes]
    """The ranker's and the adapter's, by their path in a bundle."""
    templates: Templates | None
    llm: Llm | None
    newsloom: str

    @classmethod
    def pack(cls, bundle: Bundle, templates: Path | None, llm: Llm, setup: LlmSetup | None) -> Kit:
        """Whatever would fail on every worker fails here."""
        Ranker.load(bundle.ranker)
        files = _files("ranker", bundle.ranker)
        if setup:
            if not setup.engine.is_server:
                raise InputError("On Ray the language model is a vLLM server: name it with --backend, or use --llm off")
            files |= _files("adapter", Path(llm.adapter or str(bundle.adapter)))
        settled = replace(llm, mode=setup.mode, thresholds=setup.thresholds) if setup else None
        return cls(files, Templates.load(templates) if templates else None, settled, version("newsloom"))

    def unpack(self, folder: Path) -> Extractor:
        if (own := version("newsloom")) != self.newsloom:
            raise NewsloomError(f"a node has newsloom {own}, but this machine has {self.newsloom}")
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        llm = replace(self.llm, adapter=folder / "adapter") if self.llm else None
        return Extractor(templates=self.templates, model=folder / "ranker", llm=llm)


def templates_digest(templates: Path) -> str:
    paths = list(site_files(templates)) if templates.is_dir() else [templates]
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def llm_description(setup: LlmSetup) -> str:
    """What decides the language model's answers. Which server gives them does not."""
    model = setup.adapter.name if setup.adapter else repr(setup.dialect)
    return f"{model} below {dict(sorted(setup.thresholds.items()))}"


def _files(name: str, folder: Path) -> dict[str, bytes]:
    return {f"{name}/{path.name}": path.read_bytes() for path in folder.iterdir() if path.is_file()}
