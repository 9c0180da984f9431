"""The built wheel, installed outside the checkout with no more libraries than it declares, and without the network."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import venv
from importlib.metadata import distribution, distributions
from pathlib import Path

import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from newsloom.install_line import install_line
from tests.stories import row_of, stories, story, write_corpus

CHECKOUT = Path(__file__).parents[1]
PACKAGES = ["assets", "evaluation", "orchestration", "training"]
PAGE = story("paper.example")
IMPORT_ALL = """
import importlib, pkgutil, sys
for name in sys.argv[1:]:
    for module in pkgutil.walk_packages(getattr(importlib.import_module(name), "__path__", []), f"{name}."):
        importlib.import_module(module.name)
"""


class Installation:
    """A new environment with the wheel. Its other libraries are links to those that these tests run with."""

    def __init__(self, folder, wheel):
        venv.create(folder, symlinks=True)
        self.python, self.wheel = folder / "bin/python", wheel
        [self.packages] = folder.glob("lib/*/site-packages")
        pip = [sys.executable, "-m", "pip", "--python", self.python, "--isolated", "install", "--quiet"]
        subprocess.run([*pip, "--no-index", "--no-deps", "--no-compile", wheel], check=True)

    def with_extras(self, *extras):
        for link in filter(Path.is_symlink, list(self.packages.iterdir())):
            link.unlink()
        [ours] = distributions(name="newsloom", path=[str(self.packages)])
        for name in set(required_by(ours, extras, set())):
            library = distribution(name)
            listed = (line.partition(",")[0] for line in library.read_text("RECORD").splitlines())
            for top in {path.partition("/")[0] for path in listed} - {"..", "__pycache__"}:
                if not (self.packages / top).exists():
                    (self.packages / top).symlink_to(library.locate_file(top))
        return self

    def newsloom(self, *arguments, status=0):
        return self.run(self.python.with_name("newsloom"), *arguments, status=status)

    def run(self, *command, status=0):
        done = subprocess.run(command, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done.stdout + done.stderr


def required_by(library, extras, seen):
    for needed in map(Requirement, library.requires or []):
        applies = not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in ["", *extras])
        if applies and (key := (needed.name, *sorted(needed.extras))) not in seen:
            seen.add(key)
            yield needed.name
            yield from required_by(distribution(needed.name), needed.extras, seen)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel is built from the source archive, so whatever either lacks is missed."""
    folder = tmp_path_factory.mktemp("install")
    shutil.unpack_archive(next(SdistBuilder(str(CHECKOUT)).build(directory=str(folder))), folder)
    [source] = filter(Path.is_dir, folder.iterdir())
    wheel = next(WheelBuilder(str(source)).build(directory=str(folder), versions=["standard"]))
    return Installation(folder / "environment", Path(wheel))


@pytest.fixture(autouse=True)
def _in_a_users_project(tmp_path, monkeypatch):
    """It has packages and modules of its own with our names, and they come first on the path."""
    (project := tmp_path / "Mein Büro 新闻").mkdir()
    for name in ["assets/__init__.py", "evaluation.py", "orchestration/jobs.py", "training/__init__.py"]:
        (project / name).parent.mkdir(exist_ok=True)
        (project / name).write_text("raise RuntimeError('this belongs to the user')")
    (project / "page.html").write_bytes(PAGE.snapshot.html)
    write_corpus(project / "corpus.jsonl", map(row_of, stories(1, 0, 0)))
    monkeypatch.chdir(project)
    monkeypatch.setenv("PYTHONPATH", os.curdir)


def test_the_wheel_holds_every_file_of_the_packages(installed):
    def files(root):
        found = (path for package in ["newsloom", *PACKAGES] for path in (root / package).rglob("[!.]*.*"))
        return {path.relative_to(root).as_posix() for path in found if "__pycache__" not in path.parts}

    assert files(installed.packages) == files(CHECKOUT) | {"orchestration/dagster.yaml"}


def test_the_bare_install_is_light_and_extracts_and_scores(installed):
    installed.with_extras()
    assert not {"torch", "dagster", "mlflow", "scrapy"} & {path.name for path in installed.packages.iterdir()}
    assert json.loads(installed.newsloom("extract", "page.html").splitlines()[0])["title"] == PAGE.fields.title
    assert "Accuracy on 2 pages" in installed.newsloom("evaluate", "corpus.jsonl", "--no-peers")


@pytest.mark.parametrize(
    ("command", "extra"),
    [
        ("crawl http://127.0.0.1:1/", "crawl"),
        ("export", "crawl"),
        ("serve", "serve"),
        ("evaluate corpus.jsonl", "baselines"),
        ("run --sample", "pipeline"),
    ],
)
def test_a_missing_extra_is_named_with_the_place_that_newsloom_came_from(installed, command, extra):
    said = installed.with_extras().newsloom(*command.split(), status=1)
    line = shlex.split(said.partition(" extra: ")[2])
    assert line == [str(installed.python), "-m", "pip", "install", f"newsloom[{extra}] @ {installed.wheel.as_uri()}"]


@pytest.mark.parametrize(
    ("origin", "ending"),
    [
        ({"url": "file:///a%20b", "dir_info": {"editable": True}}, "install --editable '/a b[ray]'"),
        ({"url": "file:///r", "vcs_info": {"vcs": "git", "commit_id": "c0"}}, "] @ git+file:///r@c0'"),
        ({}, "install '.[ray]', in a copy of newsloom's source"),
    ],
)
def test_the_install_line_for_other_origins(tmp_path, monkeypatch, origin, ending):
    (metadata := tmp_path / "newsloom-1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: newsloom")
    (metadata / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    assert install_line("ray").endswith(ending)


@pytest.mark.parametrize(
    ("extra", "packages"),
    [
        ("crawl", ["newsloom.crawl", "newsloom.monitor", "newsloom.processing"]),
        ("serve", ["newsloom.service"]),
        ("ray", ["newsloom.cluster"]),
    ],
)
def test_an_extra_alone_brings_all_that_its_part_imports(installed, extra, packages):
    check = f"from newsloom.cli.extras import require_extra; require_extra({extra!r})"
    installed.with_extras(extra).run(installed.python, "-c", f"{check}\n{IMPORT_ALL}", *packages)
