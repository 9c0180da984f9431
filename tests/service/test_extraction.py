import base64
import json
import re
from datetime import datetime
from urllib.parse import urlencode

import jsonschema
import pytest
from prometheus_client.parser import text_string_to_metric_families

import newsloom
from newsloom.home import Home
from tests.service.running import with_settings
from tests.stories import board, story, thread

PAGE = story("paper.example").snapshot
FORUM = "https://forum.example/thread/1?sort=new&page=1"
# Too short for its charset to be told from its bytes.
RUSSIAN = "<h1>Мост</h1><p>Да.</p>"


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("service") / "home")
    with with_settings(home) as running:
        yield running
    assert not home.root.exists()


def test_the_reply_is_the_librarys_record(service):
    # The type is the one that a plain curl sends.
    headers = {"content-type": "application/x-www-form-urlencoded"}
    reply = service.post(f"/extract?url={PAGE.url}", PAGE.html, headers=headers)
    assert reply.json() == newsloom.extract(PAGE.html, PAGE.url).to_dict()
    assert reply.headers["newsloom-bundle"] == newsloom.Extractor().bundle.digest


def test_a_page_is_read_as_what_it_appears_to_be_unless_a_kind_is_given(service):
    path = f"/extract?{urlencode({'url': FORUM})}"
    assert service.post(path, thread()).json() == newsloom.extract_thread(thread(), FORUM).to_dict()
    assert service.post(f"{path}&kind=article", thread()).json() == newsloom.extract(thread(), FORUM).to_dict()


@pytest.mark.parametrize("charset", ["koi8-r", "cp866", "UTF-16LE"])
def test_the_headers_charset_is_obeyed(service, charset):
    headers = {"content-type": f'text/html; Charset="{charset}"'}
    assert service.post("/extract", RUSSIAN.encode(charset), headers=headers).json()["title"] == "Мост"


@pytest.mark.parametrize(
    "written",
    [
        "2024-03-05T10:00:00%2B01:00",
        "2024-03-05T10:00+01:00",
        "2024-03-05T10:00+01",
        "Tue,+05+Mar+2024+09:00:00+GMT",
        "1709629200000",
    ],
)
def test_fetched_at_resolves_a_relative_date(service, written):
    html = re.sub("Published [^<]*", "Published yesterday, 09:30", PAGE.html.decode())
    expected = newsloom.extract(html, fetched_at=datetime.fromisoformat("2024-03-05T10:00+01:00")).published
    assert expected.startswith("2024-03-04")
    assert service.post(f"/extract?fetched_at={written}", html).json()["published"] == expected


@pytest.mark.parametrize(
    ("query", "body", "content_type", "status", "cause"),
    [
        ("", b"", "text/html", 422, "the input is empty"),
        ("", b"%PDF-1.7", "application/pdf", 422, "a PDF file"),
        ("", b"<b>" * 20_000, "text/html", 422, "nesting limit"),
        ("kind=poem", b"<p>", "text/html", 422, "query.kind: Input should be 'auto'"),
        ("fetched_at=Tuesday", b"<p>", "text/html", 422, "query.fetched_at: 'Tuesday' is not one time"),
        ("fetched_at=05/03/2024", b"<p>", "text/html", 422, "the day or the month first"),
        ("url=https://a.example/?id=1&page=2", b"<p>", "text/html", 422, "query.page"),
        ("", b"<p>", "text/html; charset=klingon", 415, "unknown charset 'klingon'"),
        ("", b"<p>", "text/html; charset=zlib", 415, "unknown charset 'zlib'"),
        ("", b"--a\r\n\r\n<p>", "multipart/form-data; boundary=a", 415, "--data-binary"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_told_its_cause(service, query, body, content_type, status, cause):
    reply = service.post(f"/extract?{query}", body, headers={"content-type": content_type})
    assert reply.status == status
    assert cause in reply.json()["error"]


def test_the_url_is_never_fetched(service):
    def fetches():
        return metric(service, "newsloom_requests_total", route="/openapi.json", status="200")

    before = fetches()
    assert service.post(f"/extract?url={service.url}/openapi.json").status == 422
    assert service.post(f"/extract?url={service.url}/openapi.json", PAGE.html).status == 200
    assert fetches() == before


def test_a_batch_keeps_its_order_and_a_bad_page_costs_only_itself(service):
    pages = [
        {"html": PAGE.html.decode(), "url": PAGE.url},
        {"html": "%PDF-1.7"},
        {"html": board(), "url": FORUM, "kind": "listing"},
        {"html_base64": base64.b64encode(RUSSIAN.encode("cp866")).decode(), "encoding": "cp866"},
    ]
    article, failure, listing, russian = service.post("/extract/batch", json={"pages": pages}).json()["results"]
    assert article == newsloom.extract(PAGE.html, PAGE.url).to_dict()
    assert failure == {"error": "not HTML: the input is a PDF file", "status": 422}
    assert listing == newsloom.extract_listing(board(), FORUM).to_dict()
    assert russian["title"] == "Мост"


@pytest.mark.parametrize("encode", [base64.urlsafe_b64encode, base64.encodebytes])
def test_base64_may_be_in_either_alphabet_and_in_lines(service, encode):
    pages = [{"html_base64": encode(PAGE.html).decode()}]
    assert service.post("/extract/batch", json={"pages": pages}).json()["results"] == [
        newsloom.extract(PAGE.html).to_dict()
    ]


@pytest.mark.parametrize(
    ("pages", "cause"),
    [
        ([{"html": "<p>"}, {"url": FORUM}], "body.pages.1: give either html or html_base64"),
        ([{"html_base64": "<p>private."}], "body.pages.0.html_base64: not Base64"),
        ([{"html": "<p>private"}] * 257, "at most 256"),
    ],
)
def test_a_malformed_batch_is_named_and_not_repeated(service, pages, cause):
    reply = service.post("/extract/batch", json={"pages": pages})
    assert reply.status == 422
    assert cause in reply.json()["error"]
    assert b"private" not in reply.data


def test_a_batch_that_does_not_say_it_is_json_is_told_to(service):
    reply = service.post("/extract/batch", json.dumps({"pages": []}))
    assert (reply.status, "application/json" in reply.json()["error"]) == (415, True)


def test_broken_json_is_told_its_line(service):
    reply = service.post("/extract/batch", '{"pages":\n[}', headers={"content-type": "application/json"})
    assert (reply.status, "line 2 column 2" in reply.json()["error"]) == (400, True)


def test_a_wrong_route_is_told_where_the_right_ones_are(service):
    reply = service.get("/extract")
    assert (reply.status, reply.headers["allow"], "/openapi.json" in reply.json()["error"]) == (405, "POST", True)


def test_the_description_fits_the_replies(service):
    description = service.get("/openapi.json").json()
    assert "security" not in description

    def check(method, path, **options):
        reply = service.request(method, path, **options)
        described = description["paths"][path][method.lower()]["responses"][str(reply.status)]
        schema = described["content"]["application/json"]["schema"]
        jsonschema.validate(reply.json(), schema | {"components": description["components"]})

    pages = [PAGE.html.decode(), thread(), board(), ""]
    for page in pages:
        check("POST", "/extract", body=page)
    check("POST", "/extract/batch", json={"pages": [{"html": page} for page in pages]})
    check("GET", "/health")
    assert set(description["components"]["schemas"]["Article"]["required"]) == set(newsloom.extract("<p>").to_dict())


def metric(service, name, **labels):
    families = text_string_to_metric_families(service.get("/metrics").data.decode())
    return sum(s.value for family in families for s in family.samples if (s.name, s.labels) == (name, labels))


def test_metrics_count_requests_by_route_and_pages_by_outcome(service):
    def counts():
        return [
            metric(service, "newsloom_requests_total", route="/extract", status="200"),
            metric(service, "newsloom_requests_total", route="unrouted", status="404"),
            metric(service, "newsloom_request_duration_seconds_count", route="/extract"),
            metric(service, "newsloom_pages_total", outcome="article"),
            metric(service, "newsloom_pages_total", outcome="error"),
        ]

    before = counts()
    service.post("/extract", PAGE.html)
    service.post("/extract", b"")
    service.get("/no-such-path")
    assert [new - old for old, new in zip(before, counts(), strict=True)] == [1, 1, 2, 1, 1]
    assert metric(service, "newsloom_bundle_info", digest=service.get("/health").json()["bundle"]) == 1
