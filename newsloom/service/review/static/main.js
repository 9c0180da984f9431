// Showing the view that the address names. A view is a function from its query to its title and content.

import { countWaiting, link } from "./api.js";
import { button, emptyState, h, setChildren, toast } from "./dom.js";
import { capitalised } from "./format.js";
import { overviewView } from "./overview_view.js";
import { pasteView } from "./paste_view.js";
import { pageView, queueView } from "./queue_view.js";
import { siteView } from "./site_view.js";
import { templateView } from "./template_view.js";

const VIEWS = new Map(
  Object.entries({
    queue: queueView,
    page: pageView,
    paste: pasteView,
    sites: overviewView,
    site: siteView,
    template: templateView,
  }),
);

const main = document.querySelector("main");
let latest = 0;

/** `given` is what the view gets besides its query. */
async function show(given = {}) {
  const turn = ++latest;
  const [name, query] = location.hash.slice("#/".length).split("?");
  main.ariaBusy = "true";
  toast(null);
  let view;
  try {
    const waiting = countWaiting().catch(() => 0);
    if (!VIEWS.has(name)) return location.replace(link((await waiting) ? "queue" : "paste"));
    view = await VIEWS.get(name)({ ...Object.fromEntries(new URLSearchParams(query)), given });
  } catch (error) {
    const retry = button("button", "Try again", () => show(given));
    view = {
      title: "Error",
      content: emptyState("This cannot be shown", h("p", {}, capitalised(error.message)), retry),
    };
  }
  if (turn !== latest) return;
  document.title = `${view.title} · newsloom`;
  for (const tab of document.querySelectorAll(".masthead nav a")) {
    tab.ariaCurrent = tab.dataset.views.split(" ").includes(name) ? "page" : null;
  }
  setChildren(main, view.content);
  main.ariaBusy = null;
  main.scrollTop = 0;
  main.focus();
  view.onShown?.();
}

const carriesFiles = (event) => event.dataTransfer.types.includes("Files");

addEventListener("hashchange", () => show());
// A link to the view that is shown starts it afresh.
addEventListener("click", ({ target }) => target.closest("a")?.href === location.href && show());
addEventListener("unhandledrejection", (event) => toast(capitalised(event.reason.message), "bad"));

// A file can be dropped on any view. Left to the browser, it would be opened, scripts and all.
addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  history.pushState(null, "", link("paste"));
  show({ file: event.dataTransfer.files[0] });
});

show();
