// One site: its alarms, its health over time, and its newest articles.

import { call, countWaiting, link } from "./api.js";
import { MEASURES, chart } from "./chart.js";
import { button, foreign, h, setChildren, tableHead, toast } from "./dom.js";
import { confidence, counted, moment, percent, publishedTime, readablePath, withCode } from "./format.js";
import { alarmList, stateBadge } from "./health.js";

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
    const alarms = alarmList(history);
    const accept = button("button", "Take this as normal", () => check(true));
    setChildren(
      content,
      h(
        "header",
        {},
        h(
          "div",
          {},
          h("h1", {}, foreign("bdi", site), stateBadge(history)),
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
      alarms && h("section.panel.alarmed", { "aria-label": "Alarms" }, alarms, accept),
      history.some(({ figures }) => figures.crawled_at) && healthSection(history),
      h("h2", {}, "Newest articles"),
      articles.length ? articlesTable(articles) : h("p.hint", {}, "None is stored."),
    );
  }

  await load();
  return { title: site, content };
}

function healthSection(history) {
  const charts = Object.values(MEASURES).map((measure) => figure(history, measure));
  return [h("h2", {}, "Health"), h("div.charts", {}, charts), checksTable(history)];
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
  const cell = (content) => h("td", {}, content);
  const body = rows.map((cells) => h("tr", {}, cells.map(cell)));
  return h("div.panel", {}, h(name, {}, tableHead(columns), h("tbody", {}, body)));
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
  const columns = ["Checked", "New", ...measures, "Missing", "Alarms"];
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
