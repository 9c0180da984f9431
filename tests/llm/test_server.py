"""The server back end, against a stand-in that refuses as vLLM does."""

import base64

import pytest

from newsloom.errors import InputError, NewsloomError
from newsloom.llm.adapter import CARD, Adapter, Card
from newsloom.llm.backends import BackendDownError, Request
from newsloom.llm.dialect import Dialect
from newsloom.llm.model import Engine
from newsloom.llm.outline import OUTLINE_VERSION
from newsloom.llm.prompts import library
from tests.llm.model_server import model_server

YES = Request([5, 6], "yes", max_tokens=9)


@pytest.fixture
def dialect(tiny_model):
    return Dialect(base_model=tiny_model, outline_tokens=400)


@pytest.fixture
def adapter(dialect, tmp_path):
    """Only its card: it can be loaded, but cannot answer."""
    versions = {"prompt_version": library().version, "outline_version": OUTLINE_VERSION}
    (tmp_path / CARD).write_text(Card(dialect=dialect, rank=24, weights_digest="f00d", **versions).model_dump_json())
    return Adapter.load(tmp_path)


@pytest.fixture
def complete(dialect):
    return lambda url, *requests, adapter=None: Engine(url, batch_size=1).start(dialect, adapter).complete(requests)


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/"])
def test_the_url_may_end_in_v1(complete, tiny_model, ending):
    with model_server(tiny_model) as server:
        assert complete(server.url + ending, YES) == ["yes"]


@pytest.mark.parametrize(
    ("settings", "error", "message"),
    [
        ({"base_model": "other/model"}, NewsloomError, "serves other/model, but"),
        ({"max_model_len": 512}, NewsloomError, "--max-model-len 2848"),
        ({"loads_adapters": False}, NewsloomError, "404: Not Found.* --max-lora-rank 32 --lora-modules newsloom-f00d="),
        ({"status": 401}, NewsloomError, "NEWSLOOM_LLM_API_KEY"),
        ({"status": 404}, NewsloomError, "is not a vLLM server"),
        ({"status": 500}, BackendDownError, "HTTP 500"),
    ],
)
def test_a_server_that_cannot_serve_the_adapter_is_explained(complete, adapter, tiny_model, settings, error, message):
    with model_server(**{"base_model": tiny_model} | settings) as server, pytest.raises(error, match=message) as raised:
        complete(server.url.replace("//", "//user:secret@"), adapter=adapter)
    assert (type(raised.value), "secret" in str(raised.value)) == (error, False)


def test_json_of_another_shape_is_an_outage(complete, serve):
    with pytest.raises(BackendDownError, match="did not answer as vLLM does"):
        complete(serve({"/v1/models": '{"data": []}'}).url)


def test_an_adapter_that_another_client_has_just_loaded_is_used(complete, adapter, tiny_model):
    with model_server(tiny_model, has_rival=True) as server:
        assert complete(server.url, adapter=adapter) == []


def test_a_busy_server_is_asked_again(complete, tiny_model):
    with model_server(tiny_model, refusals=[503, 429]) as server:
        assert complete(server.url, YES) == ["yes"]


def test_a_refused_page_costs_only_itself_and_its_cause_is_logged(complete, tiny_model, caplog):
    with model_server(tiny_model, refusals=[400]) as server:
        assert complete(server.url, YES, YES) == ["", "yes"]
    assert "HTTP 400: Not this one." in caplog.text


def test_no_more_tokens_are_asked_for_than_the_server_has_room_for(complete, tiny_model):
    with model_server(tiny_model, max_model_len=3000) as server:
        assert complete(server.url, Request([5, 6], "yes", max_tokens=4000)) == ["yes"]


def test_a_password_or_a_key_is_sent_as_it_was_meant(complete, tiny_model, monkeypatch):
    with model_server(tiny_model) as server:
        complete(server.url.replace("//", "//ada:a%2Fb@"))
        assert server.authorization == f"Basic {base64.b64encode(b'ada:a/b').decode()}"
        monkeypatch.setenv("NEWSLOOM_LLM_API_KEY", "secret\r\n")
        complete(server.url)
        assert server.authorization == "Bearer secret"


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("http://127.0.0.1:{}?key=secret", ""),
        ("http://ada:secret/more@127.0.0.1:{}", ""),
        ("ada:secret@127.0.0.1:{}", ""),
        ("http://127.0.0.1:{}", "secret\nmore"),
    ],
)
def test_a_mistyped_secret_is_not_repeated(complete, tiny_model, monkeypatch, url, key):
    monkeypatch.setenv("NEWSLOOM_LLM_API_KEY", key)
    with model_server(tiny_model) as server, pytest.raises(InputError) as raised:
        complete(url.format(server.server_port))
    assert "secret" not in str(raised.value)
