// One suggestion: its buttons, and the details that stand below the row while it is the current one.

import { button, element } from "../common/dom.js";
import { percent, tagPage, useCount } from "../common/wording.js";

/** @import { Suggestion } from "../common/client.js" */
/**
 * @typedef {object} ChipActions
 * @property {"Add" | "Copy"} verb What taking a suggestion means here.
 * @property {(names: string[]) => void} take
 * @property {(name: string) => void} hide
 * @property {(chip: Chip, isInspected: boolean) => void} inspect The pointer or the focus has come or gone.
 */

export class Chip {
  #verb;
  #confidence = element("span", { className: "tagwise-confidence" });
  #link = element("a", { className: "tagwise-link", target: "_blank", rel: "noreferrer" });
  #facts = element("span");

  /**
   * @param {Suggestion} tag
   * @param {ChipActions} actions
   */
  constructor(tag, { verb, take, hide, inspect }) {
    const { name } = tag;
    this.#verb = verb;
    this.tag = tag;
    /** @param {() => void} action The second half of a double click might meet another chip. */
    const onClick = (action) => (/** @type {MouseEvent} */ event) => event.detail < 2 && action();
    this.button = button(
      { className: "tagwise-take", onclick: onClick(() => take([name])) },
      ...[element("span", { className: "tagwise-name" }, name), " ", this.#confidence],
    );
    const cross = button({ className: "tagwise-hide", ariaLabel: `Hide ${name}`, onclick: onClick(() => hide(name)) });
    const face = element("div", { className: "tagwise-chip" }, this.button, cross);
    this.#link.append(name);
    this.root = element("li", {}, face, element("div", { className: "tagwise-details" }, this.#link, this.#facts));
    for (const type of ["pointerenter", "focusin"]) face.addEventListener(type, () => inspect(this, true));
    for (const type of ["pointerleave", "focusout"]) face.addEventListener(type, () => inspect(this, false));
    this.update(tag);
  }

  /** @param {Suggestion} tag The same tag in a later answer. The buttons stay, and with them a click or the focus. */
  update(tag) {
    this.tag = tag;
    const [pros, cons] = [evidenceWords(tag, 1), evidenceWords(tag, -1)];
    this.button.ariaLabel = `${this.#verb} ${tag.name}, ${percent(tag.confidence)} likely`;
    this.button.ariaDescription = pros.length ? `Because of ${pros.join(", ")}` : null;
    this.#confidence.textContent = percent(tag.confidence);
    if (tagPage(tag)) this.#link.href = tagPage(tag);
    else this.#link.removeAttribute("href");
    const reasons = [...marks("Because of", "tagwise-for", pros), ...marks("despite", "tagwise-against", cons)];
    this.#facts.replaceChildren(
      useCount(tag) && ` · ${useCount(tag)}`,
      reasons.length ? " ·" : "",
      element("span", { className: "tagwise-reasons" }, ...reasons),
      element("div", {}, String(tag.description ?? "")),
    );
    return this;
  }
}

/**
 * @param {Suggestion} tag
 * @param {1 | -1} sign For the tag, or against it.
 */
function evidenceWords({ evidence = [] }, sign) {
  return evidence.filter(({ weight }) => Math.sign(weight) === sign).map(({ text }) => text);
}

/**
 * @param {string} lead
 * @param {string} className
 * @param {string[]} words
 */
function marks(lead, className, words) {
  return words.flatMap((word, index) => [index ? " " : ` ${lead} `, element("mark", { className }, word)]);
}
