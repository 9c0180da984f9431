// Any page's record: pasted, dropped or chosen.

import { call, link } from "./api.js";
import { openingLine } from "./desk.js";
import { button, foreign, h, setChildren } from "./dom.js";
import { FIELDS, capitalised } from "./format.js";
import { PagePane } from "./page_pane.js";
import { fieldCard, fieldValue, kindNotice, repeatingRecords } from "./record.js";

const READINGS = { auto: "What it seems to be", article: "An article", thread: "A thread", listing: "A listing" };

export function pasteView({ given }) {
  const holder = h("div.session", { tabindex: -1, onpaste: paste });
  const fault = h("p.fault", { role: "alert" });
  const about = {
    url: h("input", { type: "url", placeholder: "https://", dir: "ltr", onchange: () => read() }),
    fetched: h("input", { type: "datetime-local", onchange: () => read() }),
    kind: h(
      "select",
      { onchange: () => read() },
      Object.entries(READINGS).map(([value, name]) => h("option", { value }, name)),
    ),
  };
  // A file stays bytes, so that the service can tell its encoding.
  let page = given.file;
  let latest = 0;

  function query() {
    const fetched_at = about.fetched.value && new Date(about.fetched.value).toISOString();
    return { url: about.url.value.trim(), fetched_at, kind: about.kind.value };
  }

  function paste(event) {
    if (event.target.matches("input")) return;
    event.preventDefault();
    const { files } = event.clipboardData;
    const [text, markup] = ["text/plain", "text/html"].map((type) => event.clipboardData.getData(type));
    // Copied from a page as it is shown, and not from its source, the markup comes apart from the text.
    take(files[0] ?? new Blob([/<[a-z]/i.test(text) ? text : markup || text]));
  }

  function take(another) {
    page = another;
    about.url.value = about.fetched.value = "";
    about.kind.value = "auto";
    read();
  }

  async function read() {
    const turn = ++latest;
    const view = await call("POST", "look", { query: query(), body: page }).catch((error) => error);
    if (turn !== latest) return;
    setChildren(fault, view instanceof Error && capitalised(view.message));
    if (view instanceof Error) return invite();
    about.url.value ||= view.url;
    show(view);
  }

  async function keep() {
    try {
      const { snapshot } = await call("POST", "pages", { query: query(), body: page });
      location.hash = link("page", { snapshot });
    } catch (error) {
      setChildren(fault, capitalised(error.message));
      about.url.focus();
    }
  }

  function invite() {
    const chooser = h("input", { type: "file", hidden: true, onchange: () => take(chooser.files[0]) });
    const box = h("textarea", {
      "aria-label": "Paste a page's HTML here",
      placeholder: "Paste a page's HTML here",
      rows: 3,
    });
    const zone = h(
      "div.dropzone",
      {},
      box,
      h(
        "p",
        {},
        "or drop a saved page anywhere, or ",
        button("button", "choose a file", () => chooser.click()),
      ),
      chooser,
    );
    const promise = h(
      "p.hint",
      {},
      "Its scripts never run, nothing is fetched, and nothing is stored unless you correct it.",
    );
    setChildren(
      holder,
      h(
        "div.empty",
        {},
        h("h1", {}, "See any page's record"),
        h("p", {}, "A news article, a forum thread or a list of stories, in any language."),
        zone,
        fault,
        promise,
      ),
    );
    box.focus();
  }

  function show({ lines, record, answers }) {
    const pane = new PagePane(lines, record.language);
    pane.paint(answers);
    const hadFocus = document.activeElement;
    const header = h(
      "header",
      {},
      foreign("bdi.site", page.name ?? "Pasted page"),
      h("span.path", {}, record.language),
      button("button.quiet", "Try another", invite),
    );
    const isArticle = "title" in answers;
    const content = isArticle
      ? [
          kindNotice(record),
          h(
            "div.cards",
            {},
            Object.entries(FIELDS).map(([field, name]) =>
              fieldCard(field, answers[field], name, fieldValue(field, answers[field].value, record.language)),
            ),
          ),
        ]
      : repeatingRecords(record);
    const json = h(
      "details",
      {},
      h("summary", {}, "As JSON"),
      h("pre", { dir: "ltr" }, JSON.stringify(record, null, 2)),
    );
    const form = h(
      "div.about",
      {},
      h("label.wide", {}, "Address", about.url),
      h("label", {}, "Fetched", about.fetched),
      h("label", {}, "Read as", about.kind),
    );
    const recordPane = h(
      "section.record",
      { "aria-label": "Record" },
      h("header", {}, h("h2", {}, isArticle ? "Record" : capitalised(record.posts ? "thread" : "listing"))),
      h("div.scrolling", { tabindex: 0 }, content, json),
      h("footer", {}, form, fault, isArticle && button("button.primary", "Keep this page and correct it", keep)),
    );
    setChildren(
      holder,
      h(
        "div.stage",
        {},
        h("h1.unseen", {}, "The page's record"),
        h("section.page", { "aria-label": "Page" }, header, pane.element),
        recordPane,
      ),
    );
    pane.goTo(openingLine(lines, answers), "start");
    (holder.contains(hadFocus) ? hadFocus : pane.element).focus({ preventScroll: true });
  }

  return { title: "Try a page", content: holder, onShown: page ? read : invite };
}
