// Every site's health, those with an alarm first.

import { call, link } from "./api.js";
import { MEASURES, chart } from "./chart.js";
import { foreign, h, tableHead } from "./dom.js";
import { ago, counted, outsideLink, percent } from "./format.js";
import { alarmList, alarmsOf, stateBadge } from "./health.js";

const TRENDS = [MEASURES.yield, MEASURES.complete, MEASURES.confidence, MEASURES.template];
const COLUMNS = ["Site", "State", "Crawled", ...TRENDS, "Queue"];

export async function overviewView() {
  const { sites, bundle, faults, dagster, mlflow } = await call("GET", "sites");
  const alarmed = sites.filter((site) => alarmsOf(site.history).length);
  const rows = [...alarmed, ...sites.filter((site) => !alarmed.includes(site))].map(siteRows);
  const oninput = ({ target }) => {
    for (const row of rows) row.hidden = !row.dataset.site.toLowerCase().includes(target.value.trim().toLowerCase());
  };
  const summary = `${counted(sites.length, "site")}, ${alarmed.length || "none"} with an alarm. Serving bundle `;
  const content = h(
    "div.sheet",
    {},
    h(
      "header",
      {},
      h("div", {}, h("h1", {}, "Sites"), h("p.hint", {}, summary, h("code", {}, bundle), ".")),
      h(
        "div.actions",
        { title: "newsloom ui starts Dagster and MLflow" },
        sites.length > 0 &&
          h("input", { type: "search", placeholder: "Find a site", "aria-label": "Find a site", oninput }),
        outsideLink("a.button", dagster, "Dagster ↗"),
        outsideLink("a.button", mlflow, "MLflow ↗"),
      ),
    ),
    Object.entries(faults).map(([source, fault]) => h("p.notice", {}, `The newest ${source} cannot be used: ${fault}`)),
    sites.length ? h("div.panel", {}, h("table.health", {}, tableHead(COLUMNS), rows)) : noSites(),
  );
  return { title: "Sites", content };
}

function siteRows({ name, history, waiting }) {
  const figures = history.at(-1)?.figures;
  const trend = (measure) =>
    history.some((check) => measure.of(check.figures) !== null)
      ? h("div.trend", {}, h("span", {}, percent(measure.of(figures))), chart("div.spark", history, measure))
      : "–";
  const alarms = alarmList(history);
  return h(
    "tbody",
    { "data-site": name },
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("a", { href: link("site", { site: name }) }, foreign("bdi", name))),
      h("td", {}, stateBadge(history)),
      h("td", {}, figures?.crawled_at ? ago(figures.crawled_at) : "–"),
      TRENDS.map((measure) => h("td", {}, trend(measure))),
      h("td", {}, waiting ? h("a", { href: link("queue", { site: name }) }, `Review ${waiting}`) : "–"),
    ),
    alarms && h("tr", {}, h("td", { colspan: COLUMNS.length }, alarms)),
  );
}

function noSites() {
  return h(
    "div.empty",
    {},
    h("h2", {}, "No site has been crawled yet"),
    h("p", {}, "Crawl one, and its health is followed here."),
    h("pre", {}, "newsloom crawl https://example.org/"),
  );
}
