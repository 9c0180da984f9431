// The pages that wait for review, least sure first; and one page by itself.

import { call, link } from "./api.js";
import { emptyState, foreign, h, setChildren } from "./dom.js";
import { confidence, readablePath } from "./format.js";
import { Session } from "./session.js";

export async function queueView({ site }) {
  const reviews = await call("GET", "queue", { query: { site } });
  const session = new Session(new Queue(reviews, site, (snapshot) => session.act(() => session.open(snapshot))));
  await session.open(reviews[0]?.snapshot);
  return { title: "Queue", content: session.element, onShown: () => session.start() };
}

export async function pageView({ snapshot = "" }) {
  const session = new Session();
  await session.open(encodeURIComponent(snapshot) || "none");
  return { title: "Page", content: session.element, onShown: () => session.start() };
}

class Queue {
  current = null;
  #site;
  #entries;
  #count = h("span.hint", {});

  constructor(reviews, site, onOpen) {
    this.#site = site;
    this.#entries = new Map(reviews.map((review) => [review.snapshot, { ...review, item: listItem(review, onOpen) }]));
    this.element = h(
      "nav.queue",
      { "aria-label": "Pages that wait" },
      h("header", {}, h("h2", {}, "Least sure first"), this.#count),
      site && h("p.hint", {}, "Of one site. ", h("a", { href: link("queue") }, "Show all")),
      h(
        "ol",
        {},
        [...this.#entries.values()].map(({ item }) => item),
      ),
    );
  }

  get #waiting() {
    return [...this.#entries.values()].filter(({ item }) => !item.hidden).map(({ snapshot }) => snapshot);
  }

  reasonFor(snapshot) {
    return this.#entries.get(snapshot).reason;
  }

  markCurrent(snapshot) {
    this.#buttonFor(this.current)?.removeAttribute("aria-current");
    this.current = snapshot;
    this.#buttonFor(snapshot)?.setAttribute("aria-current", "true");
    this.#buttonFor(snapshot)?.scrollIntoView({ block: "nearest" });
    const { length } = this.#waiting;
    setChildren(this.#count, `${length} left`);
    this.element.hidden = !length;
  }

  /** The last page is followed by the first. */
  neighbour(step) {
    const waiting = this.#waiting;
    return waiting.at((waiting.indexOf(this.current) + step) % waiting.length);
  }

  takeCurrent() {
    const [{ item }, next] = [this.#entries.get(this.current), this.neighbour(1)];
    item.hidden = true;
    return { next: next === this.current ? null : next, putBack: () => (item.hidden = false) };
  }

  emptyState() {
    const site = this.#site;
    const steps = site
      ? [
          h("a.button.primary", { href: link("template", { site }) }, "Propose its template"),
          h("a.button", { href: link("queue") }, "The whole queue"),
        ]
      : [h("a.button", { href: link("sites") }, "See the sites"), h("a.button", { href: link("paste") }, "Try a page")];
    return emptyState(
      this.#entries.size ? "All done" : "Nothing waits for review",
      h(
        "p",
        {},
        this.#entries.size
          ? "What you saved is in the records now, and goes into the next training run."
          : "After each crawl, pages come here if the extractor is unsure of them or their site has changed. " +
              "To correct any other, open it from its site.",
      ),
      h("div.actions", {}, steps),
    );
  }

  #buttonFor(snapshot) {
    return this.#entries.get(snapshot)?.item.firstChild;
  }
}

function listItem(review, onOpen) {
  const label = [
    foreign("bdi.site", review.site),
    h("span.path", { dir: "ltr" }, readablePath(review.url)),
    confidence(review.confidence),
  ];
  // S and B step through them, so Tab need not stop at hundreds.
  return h("li", {}, h("button", { type: "button", tabindex: -1, onclick: () => onOpen(review.snapshot) }, label));
}
