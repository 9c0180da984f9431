// One site: its alarms, its health over time, and its newest articles.

import { call, countWaiting, link } from "./api.js";
import { MEASURES, chart } from "./chart.js";
import { button, foreign, h, setChildren, toast } from "./dom.js";
import { confidence, counted, moment, percent, publishedTime, readablePath, withCode } from "./format.js";
import { state } from "./overview_view.js";

export async function siteView({ site }) {
  const content = h("div.sheet", { tabindex: -1 });

  async function check(accept) {
    await call("POST", "site/check", { query: { site, accept } });
    await Promise.all([load(), countWaiting()]);
    content.focus({ preventScroll: true });
    toast(accept ? "The site as it is now counts as normal." : "Checked.");
  }

  async function load() {
    const { history, waiting, corrected, articles } = await call("GET", "site", { query: { site } });
    const alarms = history.at(-1)?.alarms ?? [];
    setChildren(
      content,
      h(
        "header",
        {},
        h(
          "div",
          {},
          h("h1", {}, foreign("bdi", site), state(history)),
          h("p.hint", {}, `${counted(corrected, "page")} corrected or accepted.`),
        ),
        h(
          "div.actions",
          {},
          button("button", "Check again", () => check(false)),
          h("a.button", { href: link("template", { site }) }, "Template"),
          waiting > 0 && h("a.button.primary", { href: link("queue", { site }) }, `Review ${counted(waiting, "page")}`),
        ),
      ),
      alarms.length > 0 &&
        h(
          "section.panel.alarmed",
          { "aria-label": "Alarms" },
          h(
            "ul.alarms",
            {},
            alarms.map((alarm) => h("li", {}, withCode(alarm))),
          ),
          button("button", "Take this as normal", () => check(true)),
        ),
      history.some(({ figures }) => figures.crawled_at) && [
        h("h2", {}, "Health"),
        h(
          "div.charts",
          {},
          Object.values(MEASURES).map((measure) => figure(history, measure)),
        ),
        checksTable(history),
      ],
      h("h2", {}, "Newest articles"),
      articles.length ? articlesTable(articles) : h("p.hint", {}, "None is stored."),
    );
  }

  await load();
  return { title: site, content };
}

function figure(history, measure) {
  const day = (check) => h("span", {}, moment(check.checked_at, { day: "numeric", month: "short" }));
  return h(
    "figure.panel",
    {},
    h(
      "figcaption",
      {},
      h("span", {}, measure.name),
      h("strong", {}, percent(measure.of(history.at(-1).figures))),
      h("span.hint", {}, measure.meaning),
    ),
    chart("div.chart", history, measure),
    h("div.axis", {}, day(history[0]), day(history.at(-1))),
  );
}

function table(name, columns, rows) {
  return h(
    "div.panel",
    {},
    h(
      name,
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          columns.map((column) => h("th", { scope: "col" }, column)),
        ),
      ),
      h(
        "tbody",
        {},
        rows.map((cells) =>
          h(
            "tr",
            {},
            cells.map((cell) => h("td", {}, cell)),
          ),
        ),
      ),
    ),
  );
}

function checksTable(history) {
  const measures = Object.values(MEASURES);
  const lacking = ({ missing }) =>
    Object.entries(missing)
      .filter(([, share]) => share)
      .map(([field, share]) => `${field} ${percent(share)}`);
  const rows = history
    .toReversed()
    .map(({ checked_at, figures, alarms }) => [
      moment(checked_at),
      figures.new ?? "–",
      ...measures.map((measure) => percent(measure.of(figures))),
      lacking(figures).join(", "),
      alarms.map((alarm) => h("p", {}, withCode(alarm))),
    ]);
  const columns = ["Checked", "New", ...measures.map(({ name }) => name), "Missing", "Alarms"];
  return h("details", {}, h("summary", {}, "Every check, as a table"), table("table", columns, rows));
}

function articlesTable(articles) {
  const rows = articles.map(
    ({ snapshot, url, title, authors, published, language, is_corrected, confidence: shares }) => [
      h("a", { href: link("page", { snapshot }) }, foreign("bdi", title ?? readablePath(url), language)),
      authors?.length ? foreign("bdi", authors.join(", "), language) : "–",
      published ? publishedTime(published) : "–",
      is_corrected ? h("span.yours", {}, "Yours") : shares && confidence(Math.min(...Object.values(shares))),
    ],
  );
  return table("table.articles", ["Title", "Authors", "Published", "Confidence"], rows);
}
