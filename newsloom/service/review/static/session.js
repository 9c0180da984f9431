// A sitting at the desk: opening pages, saving a person's word on them, and taking it back.

import { call, countWaiting, link } from "./api.js";
import { Desk } from "./desk.js";
import { button, emptyState, h, setChildren, toast } from "./dom.js";
import { FIELDS, capitalised } from "./format.js";
import { keysDialog, shortcutOf } from "./keys.js";

const MOST_UNDONE = 100;

export class Session {
  #queue;
  #desk = null;
  #changedDesks = new Map();
  #turn = Promise.resolve();
  #undoing = [];
  #stage = h("div.stage", {});
  #keys = keysDialog();

  /** Without a `queue`, the one page that is opened stays on show. */
  constructor(queue = null) {
    this.#queue = queue;
    const onkeydown = (event) => this.#press(event);
    this.element = h("div.session", { tabindex: -1, onkeydown }, queue?.element, this.#stage, this.#keys);
  }

  /** Actions run one after another, so a click that Enter follows at once is in what is saved. */
  act(action) {
    const meantFor = this.#desk;
    // What was pressed for one page must not fall on the next, which nobody has seen.
    const done = this.#turn.then(async () => {
      if (this.#desk !== meantFor) return;
      await meantFor?.applyTyping();
      await action();
    });
    this.#turn = done.catch((error) => toast(capitalised(error.message), "bad"));
  }

  /** `undo` takes back what has just been done to the page on show. */
  remember(undo) {
    const last = { undo, desk: this.#desk, snapshot: this.#desk?.snapshot ?? this.#queue.current };
    this.#undoing = [...this.#undoing.slice(1 - MOST_UNDONE), last];
  }

  /** Without a `snapshot`, it shows that nothing waits. */
  async open(snapshot) {
    if (!snapshot) return this.#show(null, null, this.#queue.emptyState());
    if (this.#changedDesks.has(snapshot)) return this.#show(snapshot, this.#changedDesks.get(snapshot));
    try {
      const page = await call("GET", `pages/${snapshot}`);
      this.#show(snapshot, new Desk(page, this.#queue?.reasonFor(snapshot), this));
    } catch (error) {
      if (!this.#queue) throw error;
      const actions = h("div.actions", {}, this.#queueButtons());
      this.#show(
        snapshot,
        null,
        emptyState("This page cannot be read", h("p", {}, capitalised(error.message)), actions),
      );
    }
  }

  /** Once it is on show. */
  start() {
    if (this.#desk) this.#desk.start();
    else this.element.focus();
  }

  #show(snapshot, desk, instead) {
    if (this.#desk?.isChanged) this.#changedDesks.set(this.#desk.snapshot, this.#desk);
    this.#desk = desk;
    this.#queue?.markCurrent(snapshot);
    setChildren(this.#stage, desk ? [h("h1.unseen", {}, "Review"), desk.pageElement, this.#recordPane(desk)] : instead);
    this.start();
  }

  async #accept() {
    const { site, isChanged } = this.#desk;
    const { outcome, undo } = await this.#desk.save();
    const template = isChanged && h("a", { href: link("template", { site }) }, "Propose a template");
    const saved = isChanged ? "Corrected." : "Accepted.";
    await this.#moveOn(
      outcome === "article" ? [saved, template] : `Saved as a label, but no record: ${outcome}.`,
      undo,
    );
  }

  async #dismiss() {
    const snapshot = this.#queue.current;
    const setDone = (done) => call("PUT", `queue/${snapshot}`, { body: { done } });
    await setDone(true);
    await this.#moveOn("Taken off the queue, with no label.", () => setDone(false));
  }

  async #moveOn(message, undo) {
    const { next, putBack } = this.#queue?.takeCurrent() ?? {};
    this.remember(async () => {
      await undo();
      putBack?.();
      toast("Taken back.");
      countWaiting();
    });
    toast([message, this.#button("button.quiet", "Undo", "Z")]);
    if (this.#queue) await this.open(next);
    countWaiting();
  }

  async #undo() {
    if (!this.#undoing.length) return toast("There is nothing to undo.");
    const { undo, desk, snapshot } = this.#undoing.at(-1);
    await undo();
    this.#undoing.pop();
    if (!desk) await this.open(snapshot);
    else if (desk === this.#desk) desk.focus();
    else this.#show(snapshot, desk);
  }

  /** What each key does now. */
  #actions() {
    const desk = this.#desk;
    const choices = Object.keys(FIELDS).map((field, place) => [place + 1, () => desk.choose(field)]);
    return {
      Z: () => this.#undo(),
      "?": () => this.#keys.showModal(),
      ...(desk && {
        ...Object.fromEntries(choices),
        Enter: () => this.#accept(),
        F: () => desk.find(),
        E: () => desk.startTyping(),
        X: () => desk.markAbsent(),
        C: () => desk.leaveOut(),
      }),
      ...(this.#queue?.current && {
        S: () => this.open(this.#queue.neighbour(1)),
        B: () => this.open(this.#queue.neighbour(-1)),
        N: () => this.#dismiss(),
      }),
    };
  }

  #press(event) {
    const action = this.#actions()[shortcutOf(event)];
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) this.act(action);
  }

  #button(name, label, key) {
    return button(name, label, () => this.act(this.#actions()[key]), key);
  }

  #queueButtons() {
    return [this.#button("button", "Skip", "S"), this.#button("button", "Not an article", "N")];
  }

  #recordPane(desk) {
    const others = [this.#queue && this.#queueButtons(), this.#button("button", "Undo", "Z")];
    return h(
      "section.record",
      { "aria-label": "Record" },
      h("header", {}, h("h2", {}, "Record"), this.#button("button.quiet", "Keys", "?")),
      desk.recordElement,
      h("footer", {}, this.#button("button.primary", "Accept", "Enter"), h("div.actions", {}, others)),
    );
  }
}
