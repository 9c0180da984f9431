"""The review page, as a person uses it. The tests share a service, and each has a site of its own."""

import os
import re
import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from newsloom.crawl.run import crawl
from newsloom.home import Home
from newsloom.monitor.health import check_health
from newsloom.ranker import SHIPPED
from newsloom.store.labels import Fields
from newsloom.templates.site_file import read_sites
from tests.service.browser import archived, card, click, correction, line, queued, select
from tests.service.running import with_settings
from tests.sites import Paper, stored
from tests.stories import story, thread
from tests.training.redesigns import todays_date_on_top
from training import cleaning, folds, labelling
from training.cot.dataset import build_dataset, open_dataset
from training.workspace import Workspace

RUSSIAN = """<html lang="ru"><title>Паром пойдёт по новому расписанию</title><h1>Паром пойдёт по новому расписанию</h1>
<div class="byline">Автор: Анна Белова</div><div class="date">вчера, 09:30</div>
<p>С понедельника первый паром будет отходить от городской пристани в шесть утра, на час раньше прежнего.</p>
<p>Перевозчик объясняет перемены просьбами жителей острова, которые не успевали к утреннему поезду.</p>"""
CHINESE = """<html lang="zh"><title>渡轮下周起提早开航</title><h1>🚢𠮷 渡轮下周起提早开航（组图）</h1>
<div>2024年3月5日 09:30 记者 林小舟</div>
<p>从下周一起，首班渡轮将于早上六点从市区码头出发，比原来提早一个小时，末班时间保持不变。</p>
<p>渡轮公司表示，此次调整是应岛上居民的要求，他们此前常常赶不上早班火车。</p>"""
ARABIC = """<html lang="ar" dir="rtl"><title>العبّارة تبدأ رحلاتها مبكراً</title><h1>العبّارة تبدأ رحلاتها مبكراً</h1>
<div>بقلم: ليلى منصور</div><div>5 مارس 2024 09:30</div>
<p>تنطلق أول عبّارة من رصيف المدينة في السادسة صباحاً اعتباراً من يوم الاثنين، أي قبل ساعة من موعدها السابق.</p>
<p>وقالت الشركة إن التغيير جاء بطلب من سكان الجزيرة، بحسب ما نقله سامي حداد عن مديرها.</p>"""
DROP = """([bytes, name]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], name, { lastModified: Date.UTC(2024, 2, 6, 12) }));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return Home(tmp_path_factory.mktemp("review"))


@pytest.fixture(scope="module")
def service(home):
    with pytest.MonkeyPatch.context() as patch:
        # These tests write, and must not reach the user's own database or site files.
        for name in [name for name in os.environ if name.startswith(("NEWSLOOM_", "MLFLOW_TRACKING"))]:
            patch.delenv(name)
        with with_settings(home) as running:
            yield running


@pytest.fixture
def visit(tab, service):
    def go(view, shown=".line"):
        tab.goto(f"{service.url}/#/{view}")
        tab.locator(shown).first.wait_for()

    return go


def toast(tab):
    return tab.locator("#toast")


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def paste(tab, text):
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.evaluate("text => navigator.clipboard.writeText(text)", text)
    press(tab, "Control+v")


def crawl_and_check(home, name):
    sites = [site for site in read_sites(home.sites) if site.name == name]
    crawl(sites, home)
    check_health(home, sites, [name])


def write_site_file(home, name, text):
    home.sites.mkdir(exist_ok=True)
    (path := home.sites / f"{name}.yaml").write_text(f"name: {name}\n{text}", encoding="utf-8")
    return path


def test_a_correction_fixes_its_record_and_is_in_the_next_dataset(tab, serve, tmp_path, tiny_recipe):
    home, paper = Workspace(tmp_path / "home"), Paper(serve, "island", stories=4)
    home.root.mkdir()
    write_site_file(home, "island", f"start_urls: {paper.server.url}\ncrawl: {{delay: 0}}\n")
    crawl_and_check(home, "island")
    paper.publish(4, todays_date_on_top)
    crawl_and_check(home, "island")

    with with_settings(Home(home.root)) as service:
        tab.goto(service.url)
        path = tab.locator(".page .path").inner_text()
        wanted = paper.labels[path]
        assert stored(home)[path].published == "2024-03-28"
        press(tab, "3")
        click(tab, "March 2024, 09:30")
        press(tab, "Enter")
        expect(toast(tab)).to_contain_text("Corrected.")
        expect(tab.locator(".page .path")).not_to_have_text(path)
    record = stored(home)[path]
    assert (record.published, record.extractors["published"]) == (wanted.published, "correction")

    cleaning.clean_pages(home)
    labelling.label_pages(home, [])
    for name in (folds.CHALLENGER, *folds.FOLDS):
        shutil.copytree(SHIPPED, home.output("ranker_model") / name)
    build_dataset(home, tiny_recipe.dialect)
    [row] = labelling.read_labelled_rows(home)
    assert (row["label_origin"], labelling.row_page(row).fields) == ("correction", wanted)
    [example] = open_dataset(home)[0]["train"]
    assert (example["snapshot"], example["fields"]) == (record.snapshots[0], ["title", "authors", "published", "body"])
    *_, outline, answer = (message["content"] for message in example["messages"])
    pointer = re.search(r'"(D\d+)"', answer)[1]
    assert re.search(rf"^{pointer} .*{wanted.published[:10]}", outline, re.MULTILINE)


def test_the_queue_is_worked_through_by_key_and_every_step_can_be_undone(tab, visit, home):
    pages = [story("keys.example", number) for number in range(3)]
    snapshots = [
        queued(home, page.snapshot.html, "keys.example", f"/{number}", confidence)
        for number, (page, confidence) in enumerate(zip(pages, (0.4, 0.1, 0.2), strict=True))
    ]
    visit("queue?site=keys.example")
    shown = tab.locator(".page .path")
    expect(tab.locator(".queue .path")).to_have_text(["/1", "/2", "/0"])
    expect(tab.locator(".line mark")).to_contain_text([pages[1].fields.title, pages[1].fields.authors[0], "09:30"])
    expect(tab.locator(".in-body .text")).to_have_text(pages[1].fields.body.splitlines())

    press(tab, "2", "x", "s")
    expect(shown).to_have_text("/2")
    press(tab, "Enter")
    expect(shown).to_have_text("/0")
    press(tab, "n")
    expect(shown).to_have_text("/1")
    expect(card(tab, "authors")).to_have_text("None on this page")
    press(tab, "4", "c", "Enter")
    expect(tab.get_by_role("heading", name="All done")).to_be_visible()
    changed = pages[1].fields.model_copy(update={"authors": [], "body": None})
    assert [correction(home, each) for each in snapshots] == [None, changed, pages[2].fields]
    assert stored(home, sites=["keys.example"])["//keys.example/1"].authors == []

    for path in ("/1", "/1", "/0", "/2", "/1"):
        press(tab, "z")
        expect(shown).to_have_text(path)
    expect(card(tab, "authors")).to_contain_text(pages[1].fields.authors[0])
    assert [correction(home, each) for each in snapshots] == [None, Fields(), Fields()]
    tab.reload()
    expect(tab.locator(".queue .path")).to_have_text(["/1", "/2", "/0"])


def test_fields_are_corrected_by_clicking_selecting_and_typing(tab, visit, home):
    page = story("mouse.example")
    snapshot = archived(home, page.snapshot.html, "mouse.example")
    first, second, third, last = page.fields.body.splitlines()
    visit(f"page?snapshot={snapshot.digest}")

    tab.get_by_role("button", name="Published").click()
    click(tab, "18:05")
    expect(card(tab, "published")).to_contain_text("18:05")
    click(tab, "Gwen")
    expect(toast(tab)).to_contain_text("No time was found")
    press(tab, "e")
    tab.keyboard.type("2 April 2024 7:15 pm\n")
    expect(card(tab, "published")).to_have_text("2 April 2024, 19:15")

    press(tab, "2")
    tab.keyboard.down("Shift")
    click(tab, "Harlow")
    tab.keyboard.up("Shift")
    expect(card(tab, "authors").locator("span")).to_have_text([*page.fields.authors, "Gwen Harlow"])
    tab.get_by_role("button", name=f"Remove {page.fields.authors[0]}").click()
    expect(tab.locator("mark[data-field=authors]")).to_have_text(["Gwen Harlow"])

    press(tab, "4")
    select(tab, second[10:40], last[10:40])
    expect(tab.locator(".in-body .text")).to_have_text([second, third, last])
    click(tab, third[:40])
    press(tab, "ArrowUp", "ArrowUp", "Space", "Enter")
    expect(toast(tab)).to_contain_text("Corrected.")
    changes = {"authors": ["Gwen Harlow"], "published": "2024-04-02T19:15", "body": f"{first}\n{second}\n{last}"}
    assert correction(home, snapshot) == page.fields.model_copy(update=changes)

    tab.reload()
    expect(tab.locator(".in-body .text")).to_have_text([first, second, last])
    expect(tab.locator("mark[data-field=authors]")).to_have_text(["Gwen Harlow"])


def test_what_is_being_typed_is_part_of_what_is_accepted(tab, visit, home):
    snapshot = archived(home, story("typing.example").snapshot.html, "typing.example")
    visit(f"page?snapshot={snapshot.digest}")
    press(tab, "3", "e")
    tab.get_by_role("textbox").fill("Soon")
    tab.get_by_role("button", name="Accept").click()
    expect(toast(tab)).to_contain_text("cannot be read as a time")
    tab.get_by_role("textbox").fill("2024-04-02")
    tab.get_by_role("button", name="Accept").click()
    expect(toast(tab)).to_contain_text("Corrected.")
    assert correction(home, snapshot).published == "2024-04-02"


def test_selections_are_exact_in_chinese_after_an_emoji_and_from_right_to_left(tab, visit, home):
    chinese = queued(home, CHINESE.encode("gb18030"), "scripts.example", "/zh", 0.1)
    arabic = queued(home, ARABIC.encode(), "scripts.example", "/ar", 0.2)
    visit("queue?site=scripts.example")
    press(tab, "1")
    select(tab, "下周起提早开航")
    expect(tab.locator("mark[data-field=title]")).to_have_text("下周起提早开航")
    press(tab, "Enter")
    expect(line(tab, "بقلم")).to_have_css("direction", "rtl")
    expect(card(tab, "title")).to_have_css("direction", "rtl")
    # What the key 2 sends on some Arabic layouts.
    tab.locator(".lines").dispatch_event("keydown", {"key": "٢", "code": "Digit2"})
    select(tab, "سامي حداد")
    press(tab, "Enter")
    expect(tab.get_by_role("heading", name="All done")).to_be_visible()
    assert correction(home, chinese).title == "下周起提早开航"
    assert correction(home, arabic).authors == ["سامي حداد"]


def test_a_pasted_or_dropped_page_is_shown_and_stored_only_if_it_is_kept(tab, visit, home):
    before = set(home.snapshots.rglob("*.gz"))
    visit("paste", ".dropzone")
    paste(tab, "Just some words.")
    expect(tab.get_by_role("alert")).to_have_text("Not HTML: the input has no tags")
    paste(tab, thread(posts=4))
    expect(tab.locator(".record li.card")).to_have_count(4)

    visit("sites", ".sheet")
    tab.evaluate(DROP, [list(RUSSIAN.encode("windows-1251")), "паром.html"])
    expect(card(tab, "title")).to_have_text("Паром пойдёт по новому расписанию")
    expect(tab.locator(".card .confidence")).to_contain_text(["%"] * 4)
    keep = tab.get_by_role("button", name="Keep this page")
    keep.click()
    expect(tab.get_by_role("alert")).to_contain_text("needs its address")
    assert set(home.snapshots.rglob("*.gz")) == before

    tab.get_by_label("Address").fill("www.parom.example/news/1?utm_source=mail")
    keep.click()
    tab.get_by_role("button", name="Accept").click()
    expect(toast(tab)).to_contain_text("Accepted.")
    [record] = stored(home, sites=["www.parom.example"]).values()
    assert (record.url, record.authors) == ("https://www.parom.example/news/1", ["Анна Белова"])
    assert record.published == "2024-03-05T09:30"


def test_a_hostile_page_runs_nothing_and_loads_nothing(tab, visit, service, home, serve):
    trap = serve({})
    run = f"window.ran=1;fetch('{trap.url}/ran')"
    markup = f"<img src={trap.url}/text onerror={run}><script>{run}</script>"
    text = markup.replace("<", "&lt;")
    html = f"""<html lang='"><script>{run}</script>'><head><base href="{trap.url}/"><title>{text}</title>
        <meta http-equiv="refresh" content="0;url={trap.url}/refresh"><meta name="author" content="{text}">
        <meta property="og:image" content="{trap.url}/og.png"><link rel="canonical" href="javascript:{run}">
        <link rel="stylesheet" href="{trap.url}/a.css"><link rel="prefetch" href="{trap.url}/prefetch">
        <style>@import url({trap.url}/b.css); p {{ background: url({trap.url}/c.png) }}</style>
        <script src="{trap.url}/a.js"></script><script>{run}</script></head><body onload="{run}">
        <article><h1 onclick="{run}">Ferry {text}</h1><div class="byline">By Ada Quill</div>
        <p>The first boat leaves the town quay at six, an hour earlier than it did last winter. {text}</p>
        <p>Islanders had asked for the change, since they kept missing the morning train to the city.</p>
        <img src="{trap.url}/a.png" onerror="{run}"><iframe src="{trap.url}/frame"></iframe><svg onload="{run}"></svg>
        <video poster="{trap.url}/d.png"></video><object data="{trap.url}/object"></object></article>"""
    name = f"<img src={trap.url}/name>"
    requested = []
    tab.context.on("request", lambda request: requested.append(request.url))

    visit("paste", ".dropzone")
    paste(tab, html)
    expect(line(tab, "Ferry")).to_have_text(f"Ferry {markup}")
    tab.get_by_text("As JSON").click()
    tab.evaluate(DROP, [list(html.encode()), name])
    expect(tab.locator(".page .site")).to_have_text(name)

    snapshot = queued(home, html.encode(), name, f"{trap.url}/{quote(markup)}")
    visit(f"page?snapshot={snapshot.digest}", ".record .primary:has-text('Accept')")
    press(tab, "1")
    click(tab, "Ferry")
    press(tab, "Enter")
    tab.get_by_role("link", name="Propose a template").click()
    expect(tab.locator(".trials")).to_contain_text(f"Ferry {markup}")
    tab.get_by_role("link", name=name).click()
    expect(tab.locator(".articles")).to_contain_text(f"Ferry {markup}")
    visit("sites", ".health")
    expect(tab.get_by_role("link", name=name)).to_be_visible()

    assert tab.evaluate("window.ran") is None
    assert [url for url in requested if not url.startswith(f"{service.url}/")] == []
    assert trap.requests == []
    # Nor could a slip in the page's own code let markup in.
    with tab.context.new_page() as other, pytest.raises(Exception, match="TrustedHTML"):
        other.goto(service.url)
        other.evaluate("document.body.innerHTML = '<b></b>'")


def test_a_redesign_goes_from_its_alarm_to_a_saved_template(tab, visit, service, home, serve):
    paper, requested = Paper(serve, "valley", stories=4), []
    written = f"""# Ada's notes.
start_urls: {paper.server.url}
crawl:
  delay: 0  # The old key was hush-1.
  headers:
    X-Key: hush-2
article: # Since the spring.
  title: article h1  # Not the masthead.
  body: .story-text
"""
    path = write_site_file(home, "valley", written)
    crawl_and_check(home, "valley")
    paper.publish(4, todays_date_on_top)
    crawl_and_check(home, "valley")
    tab.on("response", requested.append)

    visit("sites", ".health")
    expect(tab.get_by_role("link", name="Dagster")).to_have_attribute("href", "http://127.0.0.1:3000")
    expect(tab.get_by_role("link", name="MLflow")).to_have_attribute("href", "http://127.0.0.1:5000")
    alarmed = tab.locator(".health tbody").first
    expect(alarmed).to_contain_text("The template gives no title on 4 of the last 4 pages")
    expect(alarmed.get_by_role("img", name="Template: between 50% and 100% over 2 checks")).to_be_visible()
    alarmed.get_by_role("link", name="Review").click()
    line(tab, "09:30").wait_for()
    press(tab, "3")
    click(tab, "March 2024, 09:30")
    press(tab, "Enter")
    tab.get_by_role("link", name="Propose a template").click()

    summary, new = tab.locator("[aria-label=Preview] > .hint"), tab.locator(".layout").last
    expect(summary).to_have_text(
        "It fits 8 of 8 pages. Fields that differ: 0 from your corrections, 3 from the ranker."
    )
    expect(tab.locator(".trials [data-differs] > .value")).to_contain_text(["09:30"] * 3)
    new.get_by_role("textbox", name="Title").fill("//h1[")
    expect(tab.get_by_role("alert")).to_contain_text("Layout 2, title: the rule '//h1[' does not compile")
    new.get_by_role("textbox", name="Title").fill(".nowhere")
    expect(summary).to_contain_text("It fits 4 of 8 pages")
    new.get_by_role("textbox", name="Title").fill("section > h1")
    tab.get_by_role("button", name="Save template").click()
    expect(tab.get_by_text("Saved, and in use.")).to_contain_text("newsloom reextract valley")

    saved = path.read_text(encoding="utf-8")
    assert written.partition("article:")[0] in saved
    assert [saved.count(each) for each in ("# Since the spring.", "# Not the masthead.", "section > h1")] == [1, 1, 1]
    unseen = todays_date_on_top("valley", 99)
    served = service.post(f"/extract?url={paper.server.url}/story/99", unseen.snapshot.html).json()
    assert (served["published"], served["evidence"]["published"]["extractor"]) == (unseen.fields.published, "template")
    assert not any(b"hush" in reply.body() for reply in requested)

    tab.get_by_role("link", name="valley").click()
    tab.get_by_role("button", name="Take this as normal").click()
    expect(tab.get_by_role("heading", level=1)).to_contain_text("Healthy")


def test_a_correction_is_kept_on_show_while_the_service_cannot_be_reached(tab, visit, home):
    snapshot = queued(home, story("offline.example").snapshot.html, "offline.example")
    visit("queue?site=offline.example")
    tab.context.set_offline(True)
    press(tab, "2", "x", "Enter")
    expect(toast(tab)).to_contain_text("The service does not answer")
    tab.context.set_offline(False)
    press(tab, "Enter")
    expect(toast(tab)).to_contain_text("Corrected.")
    assert correction(home, snapshot).authors == []
