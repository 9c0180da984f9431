// One archived page beside its record, and the changes that a person makes to the record before saving it.

import { call, link } from "./api.js";
import { button, foreign, h, setChildren, speak, toast } from "./dom.js";
import { FIELDS, counted, outsideLink, readablePath } from "./format.js";
import { PagePane, isMetadata } from "./page_pane.js";
import { fieldCard, fieldValue, kindNotice } from "./record.js";

const HINTS = {
  title: "Click the headline, or select its words.",
  authors: "Click the byline, or select a name. Shift adds.",
  published: "Click or select the date.",
  body: "Click a line to add or remove it, Shift-click for a run, or drag over the whole story.",
};
const TYPING_HINTS = {
  title: "Enter applies it.",
  authors: "Commas or semicolons go between names.",
  published: "Such as 2026-03-04 18:05, or as the page writes it.",
  body: "A paragraph to a line. Shift+Enter starts a new one.",
};

// A shorter selection in one line is a double click, or a slip of the hand.
const SHORTEST_BODY_SELECTED = 20;

export class Desk {
  #page;
  #session;
  #pane;
  #cards = h("div.cards", {});
  #answers;
  #field;
  #lastBodyLine = null;
  #box = null;

  /** The `session` runs each action in its turn, and remembers how to undo it. */
  constructor(page, reason, session) {
    this.#page = page;
    this.#session = session;
    this.#answers = page.answers;
    this.#field = leastSure(page.answers);
    this.#pane = new PagePane(page.lines, page.record.language, (spans, adds) =>
      session.act(() => this.#pick(spans, adds)),
    );
    this.pageElement = h("section.page", { "aria-label": "Page" }, pageHeader(page, reason), this.#pane.element);
    const notice = kindNotice(page.record, reason && "If it is, choose “Not an article”.");
    this.recordElement = h("div.scrolling", {}, notice, this.#cards);
    this.#paint();
  }

  get snapshot() {
    return this.#page.snapshot;
  }

  get site() {
    return this.#page.site;
  }

  get isChanged() {
    return Object.keys(FIELDS).some((field) => this.#answers[field] !== this.#page.answers[field]);
  }

  /** Store the record as the page's label. Gives the `outcome`, and a function to `undo` it. */
  async save() {
    const values = Object.entries(this.#answers).map(([field, { value }]) => [field, value]);
    if (values.every(([, value]) => value === null))
      throw new Error("No field is labelled, so there is nothing to save.");
    const before = this.#page.label;
    const { outcome } = await this.#store(Object.fromEntries(values));
    return { outcome, undo: () => this.#store(before) };
  }

  /** Once it is on show. */
  start() {
    this.#pane.goToStory(this.#answers);
    this.#cards.querySelector(".active").scrollIntoView({ block: "nearest" });
    this.focus();
    speak(`${this.#answers.title.value || this.#page.url}. ${this.#describe()}`);
  }

  focus() {
    this.#pane.element.focus({ preventScroll: true });
  }

  choose(field) {
    this.#field = field;
    this.#paint();
    this.#cards.querySelector(".active").scrollIntoView({ block: "nearest" });
    this.focus();
    speak(this.#describe());
  }

  /** Go to the field's evidence, and from there to its end. */
  find() {
    const lines = this.#answers[this.#field].spans.map((span) => span.source);
    if (!lines.length) return toast("Nothing on the page gives this field.");
    this.#pane.goTo(this.#pane.current === lines[0] ? lines.at(-1) : lines[0], "center");
    this.focus();
  }

  markAbsent() {
    this.#change({ value: this.#field === "authors" ? [] : "", spans: [] });
  }

  leaveOut() {
    this.#change({ value: null, spans: [] });
  }

  startTyping() {
    const field = this.#field;
    const { value } = this.#answers[field];
    const text = field === "authors" ? (value ?? []).join("; ") : (value ?? "");
    const box = h("textarea", { dir: "auto", rows: field === "body" ? 8 : 2, "aria-label": FIELDS[field] }, text);
    this.#box = box;
    const apply = () => this.#session.act(() => this.choose(field));
    const cancel = () => this.choose(field);
    box.addEventListener("keydown", (event) => {
      // Enter also ends the composing of Chinese or Japanese.
      if (event.isComposing || event.shiftKey || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      (event.key === "Enter" ? apply : cancel)();
    });
    const card = this.#cards.querySelector(".active");
    const actions = h(
      "div.actions",
      {},
      button("button", "Apply", apply),
      button("button.quiet", "Cancel", cancel, "Esc"),
    );
    setChildren(card, card.firstChild, box, h("p.hint", {}, TYPING_HINTS[field]), actions);
    box.focus();
    if (field !== "body") box.select();
  }

  /** Whatever is done next, be it Accept, takes what has been typed as meant. */
  async applyTyping() {
    const box = this.#box;
    if (box && box.value !== box.defaultValue) this.#change(await this.#read({ typed: box.value }));
  }

  async #pick(spans, adds) {
    if (this.#field === "body") return this.#change(await this.#read({ spans: this.#bodyAfter(spans, adds) }));
    const before = this.#answers[this.#field];
    if (!adds) return this.#change(await this.#read({ spans }));
    if (this.#field !== "authors") return this.#change(await this.#read({ spans: [...before.spans, ...spans] }));
    const added = await this.#read({ spans });
    const value = [...new Set([...(before.value ?? []), ...added.value])];
    this.#change({ value, spans: [...before.spans, ...added.spans] });
  }

  #bodyAfter(spans, adds) {
    const picked = spans.map((span) => span.source);
    const isSelected = spans.length > 1 || spans[0].end - spans[0].start >= SHORTEST_BODY_SELECTED;
    // A story that is both shown and kept in JSON is taken from one or the other.
    const isAlike = (line) => isMetadata(this.#pane.line(line)) === isMetadata(this.#pane.line(picked[0]));
    const lines = new Set(
      isSelected && !adds ? [] : this.#answers.body.spans.map((span) => span.source).filter(isAlike),
    );
    // As among checkboxes, a run goes the way that its first line went.
    const from = adds ? this.#lastBodyLine : null;
    const joins = isSelected || (from === null ? !lines.has(picked[0]) : lines.has(from));
    for (const line of isSelected ? picked : this.#pane.between(from ?? picked[0], picked[0]))
      lines[joins ? "add" : "delete"](line);
    this.#lastBodyLine = picked.at(-1);
    return [...lines].map((source) => ({ source, start: 0, end: 0 }));
  }

  #removeName(name) {
    const { value, spans } = this.#answers.authors;
    const textOf = ({ source, start, end }) => [...this.#pane.line(source).text].slice(start, end).join("");
    const kept = value.filter((other) => other !== name);
    this.#field = "authors";
    this.#change({ value: kept, spans: spans.filter((span) => kept.some((other) => textOf(span).includes(other))) });
  }

  async #store(label) {
    const reply = await call("PUT", `pages/${this.snapshot}/correction`, { body: label });
    this.#page.label = label;
    return reply;
  }

  #read(pick) {
    return call("POST", `pages/${this.snapshot}/picks`, { body: { field: this.#field, ...pick } });
  }

  #change(answer) {
    const [field, before] = [this.#field, this.#answers];
    this.#session.remember(() => {
      this.#answers = before;
      this.choose(field);
      toast(null);
    });
    this.#answers = { ...before, [field]: answer };
    this.#paint();
    this.focus();
    toast(null);
    speak(this.#describe());
  }

  #describe() {
    const { value } = this.#answers[this.#field];
    const shown = this.#field === "body" && value ? counted(value.split("\n").length, "paragraph") : value;
    return `${FIELDS[this.#field]}: ${value === null ? "not labelled" : value.length ? shown : "none"}.`;
  }

  #paint() {
    this.#box = null;
    this.#pane.paint(this.#answers, this.#field);
    setChildren(
      this.#cards,
      Object.keys(FIELDS).map((field, place) => this.#card(field, String(place + 1))),
    );
  }

  #card(field, key) {
    const inTurn = (action) => () => this.#session.act(action);
    const [answer, isActive] = [this.#answers[field], field === this.#field];
    const choose = inTurn(() => this.choose(field));
    const title = button("button.choice", FIELDS[field], choose, key);
    title.ariaPressed = isActive;
    const value = fieldValue(field, answer.value, this.#page.record.language);
    for (const item of value.querySelectorAll("li")) {
      const name = item.textContent;
      const onclick = inTurn(() => this.#removeName(name));
      item.append(h("button.remove", { type: "button", "aria-label": `Remove ${name}`, onclick }, "×"));
    }
    const tool = (label, shortcut, action) => button("button", label, inTurn(action), shortcut);
    const tools = isActive && [
      h("p.hint", {}, HINTS[field]),
      h("div.actions", {}, [
        tool("Find", "F", () => this.find()),
        tool("Type", "E", () => this.startTyping()),
        tool("Absent", "X", () => this.markAbsent()),
        tool("Can’t tell", "C", () => this.leaveOut()),
      ]),
    ];
    const card = fieldCard(field, answer, this.#pane, title, value, tools);
    card.classList.add(isActive ? "active" : "choosable");
    if (!isActive) card.addEventListener("click", ({ target }) => target.closest("button") || title.click());
    return card;
  }
}

function leastSure(answers) {
  const sureness = (field) => answers[field].confidence ?? 1;
  return Object.keys(FIELDS).reduce((least, field) => (sureness(field) < sureness(least) ? field : least));
}

function pageHeader({ site, url }, reason) {
  return h(
    "header",
    {},
    h("a.site", { href: link("site", { site }) }, foreign("bdi", site)),
    h("span.path", { dir: "ltr", title: url }, readablePath(url)),
    reason && h("span.badge", { title: "Why this page is in the queue" }, reason.replaceAll("`", "")),
    outsideLink("a.original", url, "Original ↗"),
  );
}
