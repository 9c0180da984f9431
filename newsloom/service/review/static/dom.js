// Building elements. A string only ever becomes a text node or an attribute's value.

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MILLISECONDS = 7000;

/** `name` is a tag with any classes, as in "p.hint". An attribute that is a function is a listener. */
export function h(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElement(tag), classes, attributes, children);
}

export function svg(name, attributes, ...children) {
  const [tag, ...classes] = name.split(".");
  return fill(document.createElementNS(SVG, tag), classes, attributes, children);
}

function fill(element, classes, attributes, children) {
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return setChildren(element, children);
}

/** Children can be nested in arrays, and those that are null or false are left out. */
export function setChildren(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child != null && child !== false) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** Text from a crawled page, which may run in either direction. */
export function foreign(name, text, language) {
  return h(name, { dir: "auto", lang: language }, text);
}

export function button(name, label, onclick, key) {
  const shortcut = key && h("kbd", { "aria-hidden": "true" }, key);
  return h(name, { type: "button", onclick, "aria-keyshortcuts": key }, label, shortcut);
}

/** Each column is a name, or a `name` with its `meaning`. */
export function tableHead(columns) {
  const cells = columns.map((column) => h("th", { scope: "col", title: column.meaning }, column.name ?? column));
  return h("thead", {}, h("tr", {}, cells));
}

export function emptyState(heading, ...content) {
  return h("div.empty", {}, h("h1", {}, heading), content);
}

let toastTimer;

export function toast(content, tone = "plain") {
  const holder = document.getElementById("toast");
  setChildren(holder, content && h("p", { "data-tone": tone }, content));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setChildren(holder), TOAST_MILLISECONDS);
}

/** For screen readers alone. */
export function speak(text) {
  document.getElementById("spoken").textContent = text;
}
