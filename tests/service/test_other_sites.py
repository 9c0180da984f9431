"""What a real browser lets another site do to the service."""

import pytest

from newsloom.home import Home
from tests.service.running import with_settings

TOKEN = "correct-horse"
WRITE = """(url) => fetch(url, {method: 'POST', body: '<p>Hello', mode: 'no-cors', credentials: 'include'})
    .then(reply => reply.status, () => null)"""
READ = "(url) => fetch(url, {credentials: 'include'}).then(reply => reply.text(), () => null)"


@pytest.fixture
def page(chromium):
    with chromium.new_context(http_credentials={"username": "me", "password": TOKEN}) as context:
        yield context.new_page()


def test_a_person_who_has_given_the_password_lends_it_to_no_other_site(page, serve, tmp_path):
    with with_settings(Home(tmp_path), token=TOKEN) as service:
        page.goto(f"{service.url}/health")
        assert page.evaluate(WRITE, "/extract") == 200

        html = f"""<iframe src="{service.url}/health"></iframe><a href="{service.url}/health">Link</a>
            <form method="post" enctype="text/plain" action="{service.url}/extract">
            <button name="a" value="<p>Hello">Send</button></form>"""
        other_site = serve({"/": html}).url
        page.goto(other_site)
        assert "bundle" not in page.frames[1].content()
        assert page.evaluate(READ, f"{service.url}/health") is None
        page.evaluate(WRITE, f"{service.url}/extract")
        with page.expect_navigation() as sent:
            page.click("button")
        assert sent.value.status == 403

        page.goto(other_site)
        with page.expect_navigation() as followed:
            page.click("a")
        assert followed.value.status == 200
        metrics = service.get("/metrics", headers={"authorization": f"Bearer {TOKEN}"}).data.decode()
        assert 'newsloom_request_duration_seconds_count{route="/extract"} 1.0' in metrics
