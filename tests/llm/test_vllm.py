"""The real vLLM against a trained adapter. Opt in, in an environment with vLLM, by naming the adapter's folder."""

import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
import urllib3

from newsloom.llm.adapter import Adapter
from newsloom.llm.model import Engine, LanguageModel
from newsloom.llm.question import Question
from newsloom.page import parse_page
from newsloom.ranker import Ranker
from newsloom.ranker.ranking import rank
from newsloom.selection import render_article
from tests.stories import story

FOLDER = os.environ.get("NEWSLOOM_TEST_ADAPTER")
pytestmark = pytest.mark.skipif(not FOLDER, reason="set NEWSLOOM_TEST_ADAPTER to run vLLM")


def assert_answers_as_trained(engine):
    adapter, stories = Adapter.load(Path(FOLDER)), [story("paper.example", number) for number in range(2)]
    pages = [parse_page(labelled.snapshot.html) for labelled in stories]
    questions = [Question.about(page, rank(Ranker.shipped(), page), adapter.card.dialect) for page in pages]
    replies = LanguageModel(adapter.card.dialect, adapter, engine).answer(questions)
    for labelled, page, reply in zip(stories, pages, replies, strict=True):
        # The grammar leaves the reasons free, so only the adapter words them this way.
        assert 'take "T' in reply.text
        article = render_article(page, reply.selection)
        assert (article.title, article.authors) == (labelled.fields.title, labelled.fields.authors)


def test_in_process():
    assert_answers_as_trained(Engine("vllm", vllm_options={"enforce_eager": True}))


def test_a_program_that_still_holds_the_engine_ends_and_prints_only_its_own():
    program = f"""
import newsloom
llm = newsloom.Llm({FOLDER!r}, backend="vllm", vllm_options={{"enforce_eager": True}})
extractor = newsloom.Extractor(llm=llm)
print(extractor.extract({story("paper.example", 0).snapshot.html!r}).evidence["title"].extractor)
"""
    ended = subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True, timeout=600, check=True)
    assert ended.stdout == "llm\n"


def test_as_a_server():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    base_model = Adapter.load(Path(FOLDER)).card.dialect.base_model
    command = [Path(sys.executable).with_name("vllm"), "serve", base_model, "--host", "127.0.0.1"]
    command += ["--port", str(port), "--max-model-len", "4096", "--enforce-eager", "--enable-lora"]
    with subprocess.Popen(command, env=os.environ | {"VLLM_ALLOW_RUNTIME_LORA_UPDATING": "1"}) as server:
        try:
            while server.poll() is None:
                with suppress(urllib3.exceptions.HTTPError):
                    urllib3.request("GET", f"http://127.0.0.1:{port}/health", retries=False)
                    break
                time.sleep(1)
            assert_answers_as_trained(Engine(f"http://127.0.0.1:{port}", timeout=600))
        finally:
            server.terminate()
