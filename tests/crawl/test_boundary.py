import pytest

from newsloom.crawl.boundary import Boundary

BOUNDARY = Boundary(["https://www.example.co.uk/news", "http://127.0.0.1:8001/", "https://ann.blogspot.com/"])


@pytest.mark.parametrize(
    "url", ["http://example.co.uk/", "https://SPORT.example.co.uk:443/a", "http://127.0.0.1:8001/b?to=x@y"]
)
def test_on_the_named_sites(url):
    assert url in BOUNDARY


@pytest.mark.parametrize(
    "url",
    [
        "https://other.co.uk/",
        "https://example.co.uk.example.org/",
        "https://bob.blogspot.com/",
        "https://www.example.co.uk:8443/",
        "https://ann:secret@www.example.co.uk/",
        "ftp://www.example.co.uk/",
        "http://127.0.0.1:8002/",
        "http://127.0.0.1/",
        "http://[broken/",
        "http://example.co.uk:port/",
    ],
)
def test_off_the_named_sites(url):
    assert url not in BOUNDARY
