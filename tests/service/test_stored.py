from datetime import UTC, datetime

from newsloom.home import Home
from newsloom.store.record import Record
from newsloom.store.records import Records
from newsloom.store.sites import add_site
from newsloom.templates.site_file import Site
from tests.service.running import with_settings


def store(database, numbers):
    with database.writing() as connection:
        for number in numbers:
            site, day = f"paper-{number % 2}.example", datetime(2026, 3, number + 1, tzinfo=UTC)
            add_site(connection, Site(start_urls=[f"https://{site}/"]))
            own = {
                "site": site,
                "url": f"https://{site}/{number}",
                "title": str(number),
                "body": f"Ward {number} votes.",
            }
            record = Record(**own, kind="article", first_fetched_at=day, fetched_at=day, bundle="b", snapshots=[])
            Records(connection).save(record, is_new=True)


def test_the_store_is_searched_and_paged(home, database):
    with with_settings(home) as service:

        def page(query):
            reply = service.get(f"/records?{query}").json()
            return "".join(record["title"] for record in reply["records"]), reply["more"], reply["after"]

        assert page("") == ("", False, 0)
        store(database, range(6))
        titles, more, after = page("limit=3")
        assert (titles, more) == ("012", True)
        titles, more, after = page(f"limit=3&after={after}")
        assert (titles, more) == ("345", False)
        store(database, [6])
        assert page(f"after={after}")[0] == "6"

        assert page("site=paper-1.example&since=2026-03-03")[0] == "35"
        assert page("site=paper-0.example&site=paper-1.example&until=2026-03-02")[0] == "01"
        assert page("words=%22ward+4%22")[0] == "4"
        assert page("kind=thread")[0] == ""
        with database.reading() as connection:
            first = Records(connection).get("paper-0.example", "https://paper-0.example/0")
        assert service.get("/records?limit=1").json()["records"] == [first.to_dict()]

        for query, cause in {
            "site=paper-2.example": "did you mean",
            "site=//[": "site",
            "until=0": "query.until",
            "sight=paper-0.example": "query.sight",
            "limit=501": "500",
            "words=%00": "no letter or digit",
        }.items():
            reply = service.get(f"/records?{query}")
            assert (reply.status, cause in reply.json()["error"]) == (422, True), reply.data


def test_extraction_outlasts_a_database_that_is_down(tmp_path, monkeypatch):
    monkeypatch.setenv("NEWSLOOM_DATABASE_URL", f"sqlite:///{tmp_path}/missing/newsloom.db")
    with with_settings(Home(tmp_path)) as service:
        assert service.get("/records").status == 503
        assert service.post("/extract", "<p>Open.").status == 200
        (tmp_path / "missing").mkdir()
        assert service.get("/records").status == 200
