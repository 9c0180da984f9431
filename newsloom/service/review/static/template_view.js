// A site's template: proposed from its corrections, tried on its pages as it is edited, and saved.

import { call, link } from "./api.js";
import { button, foreign, h, setChildren, tableHead } from "./dom.js";
import { FIELDS, capitalised, counted, readablePath } from "./format.js";
import { LayoutForm } from "./layout_form.js";
import { fieldValue } from "./record.js";

const PAUSE_IN_TYPING = 300;
const NEW_FILE =
  "Saving makes that file, so the site is then crawled with the home's others. " +
  "If you crawl it from a file elsewhere, copy the article section into that one.";
const FAULT = /body\.layouts\.(\d+)\.rules(?:\.(\w+))?[.\d]*/g;

export async function templateView({ site }) {
  const query = { site };
  const proposal = await call("GET", "template", { query });
  const layouts = h("div.layouts", { oninput: () => edited(PAUSE_IN_TYPING) });
  const fault = h("p.fault", { role: "alert" });
  const outcome = h("div", { role: "status" });
  const summary = h("p.hint", { role: "status" });
  const trials = h("div.panel", {});
  const saving = button("button.primary", "Save template", save);
  let { edition, saved } = proposal;
  let forms = [];
  let timer;
  let latest = 0;

  const template = () => ({ edition, layouts: forms.map((form) => form.draft) });

  function add(draft) {
    const form = new LayoutForm(draft, saved[draft.place], () => {
      forms = forms.filter((other) => other !== form);
      form.element.remove();
      edited(0);
    });
    forms.push(form);
    layouts.append(form.element);
    return form;
  }

  function edited(pause) {
    setChildren(outcome);
    annotate();
    clearTimeout(timer);
    timer = setTimeout(preview, pause);
  }

  function annotate(error) {
    const [[, place, key] = []] = error?.message.matchAll(FAULT) ?? [];
    forms.forEach((form, number) => form.annotate(number + 1, number === Number(place) && key));
    const named = (_, place, key) => [`Layout ${Number(place) + 1}`, key].filter(Boolean).join(", ");
    setChildren(fault, error && capitalised(error.message.replace(FAULT, named)));
    saving.disabled = forms.length === saved.length && !forms.some((form) => form.isChanged);
  }

  async function preview() {
    const turn = ++latest;
    const rows = await call("POST", "template/preview", { query, body: template() }).catch((error) => error);
    if (turn !== latest) return;
    trials.classList.toggle("stale", rows instanceof Error);
    if (rows instanceof Error) return annotate(rows);
    annotate();
    setChildren(summary, summarise(rows));
    setChildren(trials, rows.length > 0 && trialsTable(rows, forms.length > 1));
  }

  async function save() {
    const reply = await call("PUT", "template", { query, body: template() }).catch((error) => error);
    if (reply instanceof Error) return annotate(reply);
    ({ edition, saved } = reply);
    forms = [];
    setChildren(layouts);
    saved.forEach((rules, place) => add({ place, rules }));
    annotate();
    const next = reply.fault
      ? `Saved, but the service cannot use the site files: ${reply.fault}`
      : ["Saved, and in use. To apply it to the records that are stored, run ", h("code", {}, reply.command), "."];
    setChildren(outcome, h(reply.fault ? "p.notice" : "p.notice.good", {}, next));
  }

  function addEmpty() {
    add({ place: null, rules: {} }).element.querySelector("textarea").focus();
    annotate();
  }

  proposal.layouts.forEach(add);
  if (forms.some((form) => form.isChanged)) for (const form of forms) form.element.open = form.isChanged;
  await preview();
  const heading = h("h1", {}, "Template for ", h("a", { href: link("site", { site }) }, foreign("bdi", site)));
  const content = h(
    "div.sheet.wide",
    {},
    h(
      "header",
      {},
      h("div", {}, heading, h("p.hint", {}, origin(proposal, !saving.disabled))),
      h("div.actions", {}, saving),
    ),
    outcome,
    h(
      "div.template",
      {},
      h(
        "section",
        { "aria-label": "Rules" },
        h("h2", {}, "Rules"),
        h(
          "p.hint",
          {},
          "CSS or XPath, kept in ",
          h("code", { title: proposal.file }, proposal.file.split(/[\\/]/).slice(-2).join("/")),
          ". ",
          !proposal.has_file && NEW_FILE,
        ),
        layouts,
        button("button", "Add a layout", addEmpty),
      ),
      h("section", { "aria-label": "Preview" }, h("h2", {}, "Preview"), summary, fault, trials),
    ),
  );
  return { title: `Template for ${site}`, content };
}

function origin({ corrected, layouts }, isNew) {
  if (!layouts.length) return "No rules could be learned. Correct a page or two, or add a layout yourself.";
  if (!isNew) return "There is nothing to propose: these are the saved rules.";
  if (!corrected) return "Proposed from the ranker's answers, since no page of this site has been corrected.";
  return `Proposed from ${counted(corrected, "corrected page")}.`;
}

function summarise(rows) {
  if (!rows.length) return "The site has no articles to try it on.";
  const differing = (isCorrected) =>
    rows
      .flatMap((row) => Object.values(row.fields))
      .filter((trial) => !trial.agrees && trial.is_corrected === isCorrected).length;
  const fitting = rows.filter((row) => row.layout !== null).length;
  return `It fits ${fitting} of ${counted(rows.length, "page")}. Fields that differ: ${differing(true)} from your corrections, ${differing(false)} from the ranker.`;
}

function trialsTable(rows, hasSeveralLayouts) {
  const row = ({ snapshot, url, language, layout, fields }) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        h("a.path", { href: link("page", { snapshot }), dir: "ltr", title: url }, readablePath(url)),
        Object.values(fields).some((trial) => trial.is_corrected) && h("span.yours", {}, "Corrected"),
        layout === null
          ? h("span.badge.bad", {}, "No layout fits")
          : hasSeveralLayouts && h("span.badge", {}, `Layout ${layout + 1}`),
      ),
      Object.entries(fields).map(([field, trial]) => trialCell(field, trial, language)),
    );
  return h("table.trials", {}, tableHead(["Page", ...Object.values(FIELDS)]), h("tbody", {}, rows.map(row)));
}

function trialCell(field, { value, expected, is_corrected, agrees, doubt }, language) {
  const handedOn = h("p.value.none", {}, doubt ? `Left to the ranker: ${doubt}` : "Left to the ranker");
  const other =
    !agrees &&
    h(
      "div.other",
      {},
      h("p.hint", {}, is_corrected ? "Your correction" : "The ranker finds"),
      fieldValue(field, expected ?? "", language),
    );
  return h(
    "td",
    { "data-differs": !agrees && (is_corrected ? "correction" : "ranker") },
    value === null ? handedOn : fieldValue(field, value, language),
    other,
  );
}
