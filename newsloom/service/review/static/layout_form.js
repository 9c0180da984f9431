// One article layout's rules, as a form.

import { button, h } from "./dom.js";
import { FIELDS } from "./format.js";

const RULES = { ...FIELDS, when: "Only when" };
const LISTS = { drop: "Drop", drop_text: "Drop text" };
const CHOICES = { may_lack: ["May lack", ["authors", "published"]], trust: ["Trust", Object.keys(FIELDS)] };
const PLACEHOLDERS = {
  when: "A rule that must match",
  drop: "Rules for what to leave out, one to a line",
  drop_text: "Phrases whose lines to leave out, one to a line",
};

export class LayoutForm {
  #place;
  #saved;
  #inputs = {};
  #state = h("span.badge", {});

  /** `saved` is the layout as the site file has it, if it does. */
  constructor({ place, rules }, saved, onRemove) {
    this.#place = place;
    this.#saved = saved;
    const textBox = (name) =>
      h("textarea", {
        name,
        rows: 1,
        dir: "ltr",
        spellcheck: "false",
        autocomplete: "off",
        placeholder: PLACEHOLDERS[name] ?? "Left to the ranker",
      });
    const row = (name, label, input, value) => {
      this.#inputs[name] = Object.assign(input, { value });
      return h("div.rule", { "data-field": name }, h("label", {}, h("span", {}, label), input), h("p.hint", {}));
    };
    const box = (name, value, checked, label) =>
      h("label", {}, h("input", { type: "checkbox", name, value, checked }), label);
    this.element = h(
      "details.panel.layout",
      { open: true },
      h("summary", {}, h("h3", {}), this.#state),
      Object.entries(RULES).map(([name, label]) => row(name, label, textBox(name), rules[name] ?? "")),
      Object.entries(LISTS).map(([name, label]) => row(name, label, textBox(name), (rules[name] ?? []).join("\n"))),
      Object.entries(CHOICES).map(([name, [label, fields]]) =>
        h(
          "div.choices",
          { role: "group", "aria-label": label },
          h("span", {}, label),
          h(
            "div",
            {},
            fields.map((field) => box(name, field, rules[name]?.includes(field), FIELDS[field])),
          ),
        ),
      ),
      h(
        "div.choices",
        {},
        h("span", {}, "Strict"),
        box("strict", "on", rules.strict, "Hand a field on if the page speaks against it"),
      ),
      button("button.quiet", "Remove this layout", onRemove),
    );
  }

  get draft() {
    const rules = { strict: this.#checked("strict").length > 0 };
    for (const name in RULES) rules[name] = this.#inputs[name].value.trim() || undefined;
    for (const name in LISTS)
      rules[name] = this.#inputs[name].value
        .split("\n")
        .map((line) => line.trim())
        .filter(Boolean);
    // In the file's order, so that an untouched line is not rewritten.
    for (const name in CHOICES) {
      const checked = this.#checked(name);
      rules[name] = [...new Set([...(this.#saved?.[name] ?? []), ...checked])].filter((field) =>
        checked.includes(field),
      );
    }
    return { place: this.#place, rules };
  }

  get isChanged() {
    return !this.#saved || this.#changedKeys().length > 0;
  }

  /** Say which rules differ from the file's, and which one is `faulty`. */
  annotate(number, faulty) {
    const changed = this.#saved ? this.#changedKeys() : [];
    this.element.querySelector("h3").textContent = `Layout ${number}`;
    this.#state.textContent = !this.#saved ? "New" : changed.length ? "Changed" : "As saved";
    this.#state.classList.toggle("fresh", this.isChanged);
    for (const [name, input] of Object.entries(this.#inputs)) {
      input.ariaInvalid = name === faulty;
      const was = changed.includes(name) && ([this.#saved[name] ?? []].flat().join(", ") || "nothing");
      input.parentElement.nextSibling.textContent = was ? `Was: ${was}` : "";
    }
  }

  #changedKeys() {
    const differs = ([name, rule]) => JSON.stringify(rule) !== JSON.stringify(this.#saved[name]);
    return Object.entries(this.draft.rules)
      .filter(differs)
      .map(([name]) => name);
  }

  #checked(name) {
    return [...this.element.querySelectorAll(`[name=${name}]:checked`)].map((box) => box.value);
  }
}
