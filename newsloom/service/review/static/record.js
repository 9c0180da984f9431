// A record: an article's four fields, a thread's posts or a listing's entries.

import { foreign, h } from "./dom.js";
import { FIELDS, capitalised, confidence, counted, publishedTime } from "./format.js";

const EXTRACTORS = { ranker: "Ranker", template: "Template", llm: "Language model" };
const KINDS = {
  thread: "a forum thread",
  listing: "a list of links",
  blocked: "a login, consent or pay wall",
  other: "something other than an article",
};

/** `pane` has the page's lines. The card shows its `title`, `value` and `tools`. */
export function fieldCard(field, answer, pane, title, value, tools) {
  const line = pane.line(answer.spans[0]?.source);
  const isOurs = answer.confidence != null;
  const origin = isOurs
    ? [h("span.extractor", {}, EXTRACTORS[answer.extractor] ?? answer.extractor), confidence(answer.confidence)]
    : h("span.yours", {}, answer.value === null ? "Left out" : "Yours");
  return h(
    "section.card",
    { "data-field": field, "aria-label": FIELDS[field] },
    h("header", {}, h("h3", {}, title), origin),
    value,
    line?.name && h("p.source", {}, "From metadata: ", h("code", {}, line.name)),
    answer.note && h("p.hint", {}, capitalised(answer.note)),
    tools,
  );
}

export function fieldValue(field, value, language) {
  if (value === null) return h("p.value.none", {}, "Not labelled");
  if (!value.length) return h("p.value.none", {}, "None on this page");
  if (field === "published") return h("p.value", {}, h("time", { datetime: value }, publishedTime(value)));
  if (field === "body") return bodyOutline(value, language);
  if (field === "title") return foreign("p.value", value, language);
  return h(
    "ul.value.names",
    {},
    value.map((name) => h("li", {}, foreign("span", name, language))),
  );
}

/** A body goes wrong at its ends. */
function bodyOutline(body, language) {
  const paragraphs = body.split("\n");
  return h(
    "div.value.outline",
    {},
    foreign("p", paragraphs[0], language),
    paragraphs.length > 2 && h("p.hint", {}, `⋯ ${counted(paragraphs.length - 2, "more paragraph")} ⋯`),
    paragraphs.length > 1 && foreign("p", paragraphs.at(-1), language),
  );
}

export function kindNotice({ kind }, advice) {
  return kind in KINDS && h("p.notice", {}, `This looks like ${KINDS[kind]}. `, advice);
}

/** A thread's posts, or a listing's entries. */
export function repeatingRecords({ title, posts, entries, language }) {
  const card = (item) => {
    const facts = [
      item.author && foreign("bdi", item.author, language),
      item.published ? publishedTime(item.published) : item.date_text && foreign("bdi", item.date_text, language),
      item.replies != null && counted(item.replies, "reply", "replies"),
    ];
    return h(
      "li.card",
      {},
      h(
        "p.facts",
        {},
        facts.filter(Boolean).map((fact) => h("span", {}, fact)),
      ),
      foreign("p.value", item.text ?? item.title, language),
    );
  };
  return [
    title && foreign("h3", title, language),
    h("p.hint", {}, posts ? counted(posts.length, "post") : counted(entries.length, "entry", "entries")),
    h("ol.cards", {}, (posts ?? entries).map(card)),
  ];
}
