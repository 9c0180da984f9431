// A page's lines of text, with each field's evidence marked, and what a person points at among them.
// A span's `start` and `end` count code points, as Python does.

import { foreign, h, setChildren } from "./dom.js";
import { FIELDS, counted } from "./format.js";

const SLIP_PIXELS = 5;
const ASIDES = { advert: "adverts", control: "buttons", hidden: "hidden text", overlay: "pop-ups" };

export class PagePane {
  #lines;
  #language;
  #onPick;
  #rows = new Map();
  #opened = new Set();
  #cursor = null;

  /** `onPick` gets the spans, and whether they are to be added. A click is a span without length. */
  constructor(lines, language, onPick) {
    this.#lines = new Map(lines.map((line) => [line.number, line]));
    this.#language = language;
    this.#onPick = onPick;
    this.element = h("div.lines", {
      role: "listbox",
      tabindex: 0,
      "aria-label": "The page's text",
      "aria-multiselectable": "true",
      "data-editable": Boolean(onPick),
      onmousedown: (event) => this.#press(event),
      onkeydown: (event) => this.#type(event),
    });
  }

  paint(answers, active) {
    const marks = new Map();
    for (const [field, { spans }] of Object.entries(answers)) {
      for (const span of spans) marks.set(span.source, [...(marks.get(span.source) ?? []), { ...span, field }]);
    }
    const hidden = [...marks.keys()].filter((number) => !this.#rows.has(number));
    if (hidden.length || !this.#rows.size) this.#open(hidden);
    this.element.dataset.active = active ?? "";
    for (const [number, row] of this.#rows) this.#mark(row, marks.get(number) ?? [], active);
  }

  line(number) {
    return this.#lines.get(number);
  }

  /** The number of the line that has the cursor. */
  get current() {
    return Number(this.#cursor?.dataset.number);
  }

  goTo(number, block) {
    this.#moveCursor(this.#rows.get(number));
    this.#rows.get(number)?.scrollIntoView({ block });
  }

  /** To where the title is shown, or else the body. */
  goToStory({ title, body }) {
    const lines = [title, body].flatMap((answer) => answer?.spans ?? []).map((span) => span.source);
    this.goTo(
      lines.find((number) => !isMetadata(this.line(number))),
      "start",
    );
  }

  /** The numbers of the lines on show from one to another, in either order. */
  between(one, other) {
    const numbers = [...this.element.querySelectorAll(".line")].map((row) => Number(row.dataset.number));
    const [first, last] = [numbers.indexOf(one), numbers.indexOf(other)].sort((a, b) => a - b);
    return numbers.slice(first, last + 1);
  }

  /** Lay the lines out, with each run of menus, comments and the like folded, but for these lines. */
  #open(numbers) {
    for (const number of numbers) this.#opened.add(number);
    const runs = [];
    for (const line of this.#lines.values()) {
      const folds = Boolean(line.aside) && !this.#opened.has(line.number);
      const last = runs.at(-1);
      if (folds && last?.folds && isMetadata(last.lines[0]) === isMetadata(line)) last.lines.push(line);
      else runs.push({ folds, lines: [line] });
    }
    const { scrollTop } = this.element;
    setChildren(
      this.element,
      runs.map(({ lines }) => (lines.length > 1 ? this.#fold(lines) : this.#row(lines[0]))),
    );
    this.element.scrollTop = scrollTop;
  }

  #row(line) {
    if (!this.#rows.has(line.number)) {
      const attributes = {
        role: "option",
        id: `line-${line.number}`,
        "data-number": line.number,
        "data-style": line.style,
        "data-aside": Boolean(line.aside),
      };
      const name = line.name && h("span.key", {}, line.name);
      const text = foreign("div.text", line.text, this.#language);
      this.#rows.set(line.number, h("div.line", attributes, h("span.tags", {}), h("div.content", {}, name, text)));
    }
    return this.#rows.get(line.number);
  }

  #fold(lines) {
    const kinds = [...new Set(lines.map((line) => ASIDES[line.aside] ?? line.aside))].slice(0, 3);
    const unfold = () => {
      this.#open(lines.map((line) => line.number));
      this.#moveCursor(this.#rows.get(lines[0].number));
    };
    const attributes = { role: "option", "aria-selected": "false", id: `fold-${lines[0].number}`, onclick: unfold };
    return h("div.fold", attributes, `Show ${counted(lines.length, "line")} of ${kinds.join(", ")}`);
  }

  #mark(row, marks, active) {
    row.ariaSelected = marks.some((mark) => mark.field === active);
    const state = JSON.stringify(marks);
    if (state === (row.dataset.marks ?? "[]")) return;
    row.dataset.marks = state;
    const fields = [...new Set(marks.map((mark) => mark.field))];
    row.classList.toggle("in-body", fields.includes("body"));
    setChildren(
      row.querySelector(".tags"),
      fields.map((field) => h("span", { "data-field": field }, FIELDS[field])),
    );
    const { text } = this.#lines.get(Number(row.dataset.number));
    setChildren(
      row.querySelector(".text"),
      marked(
        text,
        marks.filter((mark) => mark.field !== "body"),
      ),
    );
  }

  #moveCursor(row) {
    if (!row) return;
    this.#cursor?.classList.remove("cursor");
    (this.#cursor = row).classList.add("cursor");
    this.element.setAttribute("aria-activedescendant", row.id);
  }

  #type(event) {
    const cursor = this.element.contains(this.#cursor) ? this.#cursor : null;
    const { firstElementChild: first, lastElementChild: last } = this.element;
    const moves = {
      ArrowDown: cursor ? cursor.nextSibling : first,
      ArrowUp: cursor?.previousSibling,
      Home: first,
      End: last,
    };
    if (event.key in moves) {
      this.#moveCursor(moves[event.key]);
      this.#cursor?.scrollIntoView({ block: "nearest" });
    } else if (event.key !== " " || !cursor) return;
    else if (cursor.matches(".fold")) cursor.click();
    else this.#onPick?.([{ source: Number(cursor.dataset.number), start: 0, end: 0 }], event.shiftKey);
    this.element.classList.add("by-keyboard");
    event.preventDefault();
  }

  #press(down) {
    this.element.classList.remove("by-keyboard");
    if (!this.#onPick || down.button !== 0 || !down.target.closest(".line")) return;
    // Shift would otherwise stretch the last selection.
    if (down.shiftKey) getSelection().removeAllRanges();
    // On the window, since a drag can end anywhere.
    addEventListener("mouseup", (up) => this.#release(down, up), { once: true });
  }

  #release(down, up) {
    const row = down.target.closest(".line") ?? up.target.closest(".line");
    const hasSlipped =
      down.detail === 1 && Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < SLIP_PIXELS;
    const selected = hasSlipped ? [] : this.#selectedSpans();
    if (!row && !selected.length) return;
    this.#moveCursor(row);
    getSelection().removeAllRanges();
    this.#onPick(selected.length ? selected : [clickedSpan(row, up)], up.shiftKey);
  }

  #selectedSpans() {
    const selection = getSelection();
    if (selection.isCollapsed) return [];
    const range = selection.getRangeAt(0);
    return [...this.element.querySelectorAll(".text")]
      .filter((text) => range.intersectsNode(text))
      .map((text) => ({
        source: Number(text.closest(".line").dataset.number),
        start: offsetIn(text, range.startContainer, range.startOffset) ?? 0,
        end: offsetIn(text, range.endContainer, range.endOffset) ?? [...text.textContent].length,
      }))
      .filter((span) => span.end > span.start);
  }
}

export function isMetadata(line) {
  return line.style === "metadata";
}

function marked(text, marks) {
  const characters = [...text];
  const parts = [];
  let done = 0;
  for (const { start, end, field } of marks.toSorted((one, other) => one.start - other.start)) {
    if (end <= done) continue;
    parts.push(characters.slice(done, start).join(""));
    parts.push(h("mark", { "data-field": field }, characters.slice(Math.max(start, done), end).join("")));
    done = end;
  }
  return [...parts, characters.slice(done).join("")];
}

function clickedSpan(row, { clientX, clientY }) {
  const caret = document.caretPositionFromPoint?.(clientX, clientY);
  const place = (caret && offsetIn(row.querySelector(".text"), caret.offsetNode, caret.offset)) ?? 0;
  return { source: Number(row.dataset.number), start: place, end: place };
}

/** Null for a point outside the element. */
function offsetIn(element, node, offset) {
  if (!element.contains(node)) return null;
  const before = new Range();
  before.setStart(element, 0);
  before.setEnd(node, offset);
  return [...before.toString()].length;
}
