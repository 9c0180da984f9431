// The keys of the queue.

import { h } from "./dom.js";

const KEYS = [
  [["Enter"], "Accept the record as it is shown"],
  [["1", "2", "3", "4"], "Choose the title, authors, time or body"],
  [["↑", "↓"], "Move among the page's lines"],
  [["Space"], "Take that line for the field; with Shift, add it"],
  [["F"], "Find the field's evidence; again, its end"],
  [["E"], "Type the field's value"],
  [["X"], "Absent: the page lacks the field"],
  [["C"], "Can’t tell: leave the field out of the label"],
  [["Z"], "Undo, also after accepting"],
  [["S", "B"], "Skip to the next page, or go back"],
  [["N"], "Not an article: off the queue, with no label"],
];

/** Null where the key is meant for something else. */
export function shortcutOf({ key, code, target, ctrlKey, metaKey, altKey, shiftKey }) {
  if (altKey || target.closest("textarea, dialog") || (key === "Enter" && target.closest("a, button"))) return null;
  if (key === "Enter" || key === "?") return key;
  // On a Russian or Arabic layout, a key counts by its place.
  const shortcut = /^[a-z\d]$/i.test(key) ? key.toUpperCase() : code.replace(/^(Key|Digit)/, "");
  return (ctrlKey || metaKey) && (shortcut !== "Z" || shiftKey) ? null : shortcut;
}

export function keysDialog() {
  const rows = KEYS.map(([keys, meaning]) => [
    h(
      "dt",
      {},
      keys.map((key) => h("kbd", {}, key)),
    ),
    h("dd", {}, meaning),
  ]);
  const close = h("button", { type: "button", onclick: () => dialog.close() }, "Close");
  const dialog = h(
    "dialog.keys",
    { "aria-label": "Keys", closedby: "any" },
    h("h2", {}, "Keys"),
    h("dl", {}, rows),
    close,
  );
  return dialog;
}
