// Any page's record: pasted, dropped or chosen.

import { call, link } from "./api.js";
import { button, foreign, h, setChildren } from "./dom.js";
import { FIELDS, capitalised } from "./format.js";
import { PagePane } from "./page_pane.js";
import { fieldCard, fieldValue, kindNotice, repeatingRecords } from "./record.js";

const READINGS = { auto: "What it seems to be", article: "An article", thread: "A thread", listing: "A listing" };

export function pasteView({ given }) {
  const holder = h("div.session", { tabindex: -1, onpaste: paste });

  function paste(event) {
    if (event.target.matches("input")) return;
    event.preventDefault();
    const [text, markup] = ["text/plain", "text/html"].map((type) => event.clipboardData.getData(type));
    // Copied from a page as it is shown, and not from its source, the markup comes apart from the text.
    take(event.clipboardData.files[0] ?? new Blob([/<[a-z]/i.test(text) ? text : markup || text]));
  }

  /** A file stays bytes, so that the service can tell its encoding. */
  async function take(page) {
    const look = new Look(page, () => invite());
    holder.ariaBusy = "true";
    const fault = await look.read();
    holder.ariaBusy = null;
    if (fault) return invite(fault);
    setChildren(holder, look.element);
    look.start();
  }

  function invite(fault) {
    const prompt = "Paste a page's HTML here";
    const box = h("textarea", { "aria-label": prompt, placeholder: prompt });
    const chooser = h("input", { type: "file", hidden: true, onchange: () => take(chooser.files[0]) });
    const choose = button("button", "choose a file", () => chooser.click());
    const invitation = h(
      "div.empty",
      {},
      h("h1", {}, "See any page's record"),
      h("p", {}, "A news article, a forum thread or a list of stories, in any language."),
      h("div.dropzone", {}, box, h("p", {}, "or drop a saved page anywhere, or ", choose), chooser),
      h("p.fault", { role: "alert" }, fault),
      h("p.hint", {}, "Its scripts never run, nothing is fetched, and nothing is stored unless you keep it."),
    );
    setChildren(holder, invitation);
    box.focus();
  }

  return { title: "Try a page", content: holder, onShown: () => (given.file ? take(given.file) : invite()) };
}

/** A page that is not archived. It is read again whenever more is said about it. */
class Look {
  #page;
  #latest = 0;
  #pane;
  #answers;
  #url = h("input", { type: "url", placeholder: "https://", dir: "ltr" });
  #fetched = h("input", { type: "datetime-local" });
  #kind = h(
    "select",
    {},
    Object.entries(READINGS).map(([value, name]) => h("option", { value }, name)),
  );
  #header;
  #pageElement = h("section.page", { "aria-label": "Page" });
  #record = h("div.scrolling", { tabindex: 0 });
  #fault = h("p.fault", { role: "alert" });
  #keeping = button("button.primary", "Keep this page and correct it", () => this.#keep());

  constructor(page, onAnother) {
    this.#page = page;
    // A page that says "yesterday" means the day before it was saved.
    this.#fetched.value = localMinute(page.lastModified ?? Date.now());
    const another = button("button.quiet", "Try another", onAnother);
    this.#header = h("header", {}, foreign("bdi.site", page.name ?? "Pasted page"), another);
    const about = h(
      "div.about",
      { onchange: async () => setChildren(this.#fault, await this.read()) },
      h("label.wide", {}, "Address", this.#url),
      h("label", {}, "Fetched", this.#fetched),
      h("label", {}, "Read as", this.#kind),
    );
    const record = h(
      "section.record",
      { "aria-label": "Record" },
      h("header", {}, h("h2", {}, "Record")),
      this.#record,
      h("footer", {}, about, this.#fault, this.#keeping),
    );
    this.element = h("div.stage", {}, h("h1.unseen", {}, "The page's record"), this.#pageElement, record);
  }

  /** Gives the reason if the page cannot be read. */
  async read() {
    const turn = ++this.#latest;
    const view = await this.#send("look").catch((error) => error);
    if (view instanceof Error) return capitalised(view.message);
    if (turn === this.#latest) this.#show(view);
  }

  /** Once it is on show. */
  start() {
    this.#pane.goToStory(this.#answers);
    this.#pane.element.focus({ preventScroll: true });
  }

  #show({ url, lines, record, answers }) {
    this.#answers = answers;
    this.#pane = new PagePane(lines, record.language);
    this.#pane.paint(answers);
    const isArticle = "title" in answers;
    const card = ([field, name]) =>
      fieldCard(field, answers[field], this.#pane, name, fieldValue(field, answers[field].value, record.language));
    const content = isArticle
      ? [kindNotice(record), h("div.cards", {}, Object.entries(FIELDS).map(card))]
      : repeatingRecords(record);
    const json = h(
      "details",
      {},
      h("summary", {}, "As JSON"),
      h("pre", { dir: "ltr" }, JSON.stringify(record, null, 2)),
    );
    setChildren(this.#record, content, json);
    this.#keeping.hidden = !isArticle;
    this.#url.value ||= url;
    setChildren(this.#pageElement, this.#header, this.#pane.element);
    this.#pane.goToStory(answers);
  }

  async #keep() {
    try {
      location.hash = link("page", await this.#send("pages"));
    } catch (error) {
      setChildren(this.#fault, capitalised(error.message));
      this.#url.focus();
    }
  }

  #send(path) {
    const fetched_at = this.#fetched.value && new Date(this.#fetched.value).toISOString();
    const query = { url: withScheme(this.#url.value.trim()), fetched_at, kind: this.#kind.value };
    return call("POST", path, { query, body: this.#page });
  }
}

/** As a datetime-local input takes it, which is how Swedish writes it. */
function localMinute(milliseconds) {
  return new Date(milliseconds).toLocaleString("sv-SE", { dateStyle: "short", timeStyle: "short" });
}

/** Browsers show an address without it. */
function withScheme(url) {
  return url && !url.includes("://") ? `https://${url}` : url;
}
