import pytest

from newsloom import Extractor, InputError, Llm, extract
from newsloom.extractor.bundle import Bundle
from newsloom.ranker import SHIPPED
from tests.llm.model_server import model_server
from tests.stories import story

SURE = story("paper.example").snapshot.html
UNSURE = (
    b"<div>Notes</div><div>Ferry times</div><div>Harbour news</div><p>Boats leave on the hour, all summer long.</p>"
)


@pytest.fixture(scope="module")
def adapter(trained):
    return trained[0].input("lora_adapter")


@pytest.fixture(scope="module")
def bundle(adapter, tmp_path_factory):
    """Its one threshold lies between the ranker's confidence in the two pages' titles."""
    low, high = (extract(html).confidence["title"] for html in (UNSURE, SURE))
    assert low < high
    folder = tmp_path_factory.mktemp("bundle")
    Bundle(SHIPPED, adapter, {"title": (low + high) / 2}).save(folder)
    return folder


def extractors(article):
    return [evidence.extractor for evidence in article.evidence.values()]


def test_only_the_unsure_field_of_the_unsure_page_goes_to_the_model(bundle, tiny_model):
    with model_server(tiny_model) as server:
        extractor = Extractor(model=bundle, llm=Llm(backend=server.url))
        assert extractor.extract(SURE) == extract(SURE)
        assert server.completions == 0
        assert extractors(extractor.extract(UNSURE)) == ["llm", "ranker", "ranker", "ranker"]
        assert server.completions == 1


def test_the_environment_names_the_server_for_runs_that_take_no_option(bundle, tiny_model, monkeypatch):
    with model_server(tiny_model) as server:
        monkeypatch.setenv("NEWSLOOM_BACKEND", server.url)
        Extractor(model=bundle).extract(UNSURE)
        assert server.completions == 1


def test_a_batch_gives_what_single_pages_do(bundle):
    extractor, pages = Extractor(model=bundle), [UNSURE, SURE, b"", UNSURE + b"<p>And in winter, twice a day.</p>"]
    first, second, failure, last = extractor.extract_many(pages, workers=1)
    assert [first, second, last] == [extractor.extract(page) for page in pages if page]
    assert (failure.kind, first.evidence["title"].extractor) == ("error", "llm")


@pytest.mark.parametrize(
    ("settings", "reason"), [({"status": 503}, "HTTP 503"), ({"obeys_grammar": False}, "its answer was not valid")]
)
def test_the_rankers_answer_stands_and_says_why_if_the_server_fails(bundle, tiny_model, settings, reason):
    with model_server(tiny_model, **settings) as server:
        article = Extractor(model=bundle, llm=Llm(backend=server.url)).extract(UNSURE)
    assert (article.title, extractors(article)) == (extract(UNSURE).title, ["ranker"] * 4)
    assert reason in article.evidence["title"].note
    assert article.evidence["body"].note is None


def test_a_server_that_was_down_is_left_alone_for_a_while(bundle, tiny_model):
    with model_server(tiny_model, status=503) as server:
        extractor = Extractor(model=bundle, llm=Llm(backend=server.url))
        extractor.extract(UNSURE)
        server.status = None
        assert "HTTP 503" in extractor.extract(UNSURE).evidence["title"].note
        assert server.completions == 0


def test_an_adapter_or_its_untuned_base_can_answer_alone(adapter, bundle, tiny_model):
    assert extractors(Extractor(llm=adapter).extract(SURE)) == ["llm"] * 4
    with model_server(tiny_model) as server:
        untuned = Extractor(model=bundle, llm=Llm(mode="untuned", backend=server.url))
        assert extractors(untuned.extract(SURE)) == ["llm"] * 4
        assert list(server.models) == [tiny_model]
    assert Extractor(model=bundle, llm=Llm(mode="off")).extract(UNSURE) == extract(UNSURE)


def test_another_adapter_does_not_borrow_the_bundles_thresholds(adapter, bundle):
    with pytest.raises(InputError, match="a cascade needs thresholds"):
        Extractor(model=bundle, llm=Llm(adapter, "cascade"))
