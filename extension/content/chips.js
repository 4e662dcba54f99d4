// The row of suggestions. While the pointer or the focus is on it, nothing in it moves.

import { button, element } from "../common/dom.js";
import { percent } from "../common/wording.js";

/** @import { Suggestion } from "../common/client.js" */
/**
 * @typedef {object} ChipActions
 * @property {(names: string[]) => void} add
 * @property {(name: string) => void} dismiss
 * @property {() => void} redraw The pointer or the focus has moved.
 * @property {() => void} leave The last chip has gone, and the focus needs another place.
 */

export class Chips {
  #actions;
  #list = element("ul", { className: "tagwise-chips" });
  /** @type {{ tag: Suggestion, item: HTMLLIElement }[]} */
  #chips = [];
  #hovered = false;
  /** @type {Suggestion | undefined} The suggestion under the pointer or the focus, whichever came last. */
  inspected;

  /** @param {ChipActions} actions */
  constructor(actions) {
    this.#actions = actions;
    const addAll = button({ className: "tagwise-link", onclick: () => actions.add(this.names) }, "Add all");
    this.root = element("div", { className: "tagwise-row" }, this.#list, addAll);
    this.root.onpointerenter = this.root.onpointerleave = ({ type }) => {
      this.#hovered = type === "pointerenter";
      actions.redraw();
    };
    this.root.addEventListener("focusout", actions.redraw);
  }

  get names() {
    return this.#visible.map(({ tag }) => tag.name);
  }

  get #visible() {
    return this.#chips.filter(({ item }) => !item.inert);
  }

  /**
   * @param {Suggestion[]} tags
   * @param {(name: string) => boolean} isWanted
   * @param {boolean} isAdding The focus is only away for a moment.
   */
  show(tags, isWanted, isAdding) {
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const position = this.#chips.findIndex(({ item }) => item.contains(focused));
    if (!isAdding) for (const { tag, item } of this.#chips) item.inert = !isWanted(tag.name); // It leaves a gap.
    const isHeld = isAdding || ((this.#hovered || focused) && this.#visible.length > 0);
    if (!isHeld) this.#replace(tags.filter(({ name }) => isWanted(name)));
    if (!this.#visible.some(({ tag }) => tag === this.inspected)) this.inspected = undefined;
    this.root.hidden = this.#visible.length === 0;
    if (focused && (this.root.hidden || !focused.isConnected || focused.closest("[inert]"))) this.#refocus(position);
  }

  /** @param {Suggestion[]} tags */
  #replace(tags) {
    if (tags.length === this.#chips.length && tags.every((tag, index) => tag === this.#chips[index].tag)) return;
    this.#chips = tags.map((tag) => ({ tag, item: this.#chip(tag) }));
    this.#list.replaceChildren(...this.#chips.map(({ item }) => item));
  }

  /** @param {number} position */
  #refocus(position) {
    const next = this.#chips.find(({ item }, index) => index > position && !item.inert) ?? this.#visible.at(-1);
    if (next) next.item.querySelector("button")?.focus();
    else this.#actions.leave();
  }

  /** @param {Suggestion} tag */
  #chip(tag) {
    const { name, confidence } = tag;
    const reasons = evidenceWords(tag, 1);
    const add = button(
      {
        className: "tagwise-add",
        ariaLabel: `Add ${name}, ${percent(confidence)} likely`,
        ariaDescription: reasons.length ? `Because of ${reasons.join(", ")}` : null,
        onclick: ({ detail }) => detail < 2 && this.#actions.add([name]), // A double click might meet a new chip.
      },
      element("span", { className: "tagwise-name" }, name),
      " ",
      element("span", { className: "tagwise-confidence" }, percent(confidence)),
    );
    const dismiss = button({
      className: "tagwise-dismiss",
      ariaLabel: `Dismiss ${name}`,
      onclick: () => this.#actions.dismiss(name),
    });
    const item = element("li", { className: "tagwise-chip" }, add, dismiss);
    item.onpointerenter = add.onfocus = () => this.#inspect(tag);
    item.onpointerleave = add.onblur = () => this.inspected === tag && this.#inspect(undefined);
    return item;
  }

  /** @param {Suggestion | undefined} tag */
  #inspect(tag) {
    this.inspected = tag;
    this.#actions.redraw();
  }
}

/**
 * @param {Suggestion} tag
 * @param {1 | -1} sign For the tag, or against it.
 */
export function evidenceWords({ evidence = [] }, sign) {
  return evidence.filter(({ weight }) => Math.sign(weight) === sign).map(({ text }) => text);
}
