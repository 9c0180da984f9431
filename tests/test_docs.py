"""The manual's examples run, and its links lead somewhere.

A page's `sh` and `python` blocks run in order, with a loopback site in place of example.org. `shell` and `py` blocks
need a cluster, a model or minutes of training, so only their names and arguments are checked.
"""

import ast
import os
import re
import shlex
import subprocess
import sys
import tomllib
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import dagster as dg
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import typer
import yaml

from evaluation.benchmarks.cluster import write_warc
from newsloom.cli import build_app
from newsloom.files import read_yaml
from newsloom.processing.filters.chain import Chain
from newsloom.templates.site_file import Site
from orchestration.definitions import defs
from tests.command import NEWSLOOM
from tests.service.running import by_command
from tests.sites import Paper
from tests.stories import row_of, story, write_corpus

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "newsloom/ranker/MODEL_CARD.md"]
# The package is installed, and the test starts the service.
SHELL = """set -eo pipefail
pip() { :; }
newsloom() { [ "$1" = serve ] || command newsloom "$@"; }
curl() { command curl --fail --silent --show-error "$@"; }
"""


def blocks(page, *languages):
    """Each example's language and code, and the output that is shown straight after it."""
    found = re.findall(r"^```(\w+)\n(.*?)^```\n(?:\n```text\n(.*?)^```$)?", page.read_text("utf-8"), re.DOTALL | re.M)
    return [block for block in found if block[0] in languages]


def pages_with(*languages):
    return pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, *languages)], ids=lambda page: page.name)


@pytest.fixture
def paper(tmp_path, monkeypatch, serve):
    """A working folder with the files that the examples name, and the site that they crawl."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{NEWSLOOM.parent}{os.pathsep}{os.environ['PATH']}")
    paper, saved = Paper(serve, stories=3), [story("gazette.example.org", number) for number in range(4)]
    for folder in ("pages", "sites", ".newsloom/sites"):
        Path(folder).mkdir(parents=True)
    for name, page in zip(["story.html", "pages/1.html", "pages/2.html", "pages/3.html"], saved, strict=True):
        Path(name).write_bytes(page.snapshot.html)
    write_warc(Path("crawl.warc.gz"), [(saved[0].snapshot.url, saved[0].snapshot.html)])
    write_corpus(Path("corpus.jsonl"), map(row_of, saved))
    pq.write_table(pa.Table.from_pylist([*map(row_of, saved)]), "corpus.parquet")
    Path("sites/gazette.yaml").write_text("start_urls: https://gazette.example.org/\n")
    Path(".newsloom/sites/paper.yaml").write_text(f"start_urls: {paper.server.url}\ncrawl: {{delay: 0}}\n")
    Path("sites.opml").write_text(f'<opml><body><outline htmlUrl="{paper.server.url}/"/></body></opml>')
    return paper


@pages_with("sh", "python")
def test_examples_run(page, paper):
    examples = blocks(page, "sh", "python")
    with by_command("--workers=1") if any("localhost:8000" in code for _, code, _ in examples) else nullcontext() as up:
        for language, code, shown in examples:
            code = re.sub(r"https://(\w+\.)?example\.org", paper.server.url, code)
            code = code.replace("example.org", paper.server.url.removeprefix("http://"))
            code = code.replace("localhost:8000", f"localhost:{up.port}") if up else code
            assert set(re.findall(r"://([\w.]+)", code)) <= {"127.0.0.1", "localhost"}
            Path("example").write_text(SHELL + code if language == "sh" else code, encoding="utf-8")
            done = subprocess.run(["bash" if language == "sh" else sys.executable, "example"], capture_output=True)
            assert done.returncode == 0, f"{code}\n{done.stderr.decode()}"
            if shown:
                assert re.fullmatch(re.escape(shown.strip()).replace(r"\.\.\.", ".*"), done.stdout.decode().strip())


@pages_with("sh", "shell")
def test_commands_have_the_options_extras_and_modules_that_are_named(page):
    text = "".join(code for _, code, _ in blocks(page, "sh", "shell"))
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert {name for named in re.findall(r"pip install .*\[(.*)\]", text) for name in named.split(",")} <= {*extras}
    for module in re.findall(r"python -m ([\w.]+)", page.read_text("utf-8")):
        assert any((ROOT / f"{module.replace('.', '/')}{end}").exists() for end in (".py", "/__main__.py")), module
    for line in re.findall(r"^(?:\.venv/bin/)?newsloom ([^>\n]*)", text, re.MULTILINE):
        words, command = shlex.split(line, comments=True), typer.main.get_command(build_app(with_plugins=True))
        while hasattr(command, "commands"):
            command = command.commands[words.pop(0)]
        command.make_context("newsloom", words)


@pages_with("py")
def test_examples_that_cannot_run_here_import_what_exists(page):
    nodes = [node for _, code, _ in blocks(page, "py") for node in ast.walk(ast.parse(code))]
    imported = [(node.module, name.name) for node in nodes if isinstance(node, ast.ImportFrom) for name in node.names]
    assert imported
    assert [(module, name) for module, name in imported if not hasattr(import_module(module), name)] == []


@pages_with("yaml")
def test_settings_are_valid(page, tmp_path, monkeypatch):
    for _, code, _ in blocks(page, "yaml"):
        for secret in re.findall(r"\$\{(\w+)\}", code):
            monkeypatch.setenv(secret, "secret")
        (path := tmp_path / "settings.yaml").write_text(code, encoding="utf-8")
        if code.startswith("ops:"):
            dg.validate_run_config(defs.resolve_job_def("retrain"), yaml.safe_load(code))
        elif code.startswith("filters:"):
            (tmp_path / "mine.py").write_text(blocks(page, "python")[0][1], encoding="utf-8")
            Chain.load(path)
        else:
            assert read_yaml(path, Site).name == "example.org"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], name
