// A line of the panel: a sentence, and perhaps one thing to do about it.

import { button, element, withCode } from "../common/dom.js";

/**
 * @typedef {object} Remark
 * @property {string} message Backticks mark a name or a command.
 * @property {boolean} [isFailure]
 * @property {boolean} [isWaiting]
 * @property {{ label: string, name?: string, run: (event: MouseEvent) => void }} [action] `name` is what a screen reader says.
 */

export class Line {
  #text = element("span");
  #button = button({ className: "tagwise-link" });
  #message = "";

  /** @param {string} className */
  constructor(className) {
    this.root = element("div", { className, hidden: true }, this.#text, " ", this.#button);
  }

  /** @param {Remark} [remark] Without one, the line is hidden. The button stays, and with it a click or the focus. */
  show(remark) {
    const { message = "", isFailure = false, isWaiting = false, action } = remark ?? {};
    if (message !== this.#message) this.#text.replaceChildren(...withCode(message));
    if (this.#button.textContent !== (action?.label ?? "")) this.#button.textContent = action?.label ?? "";
    Object.assign(this.#button, { hidden: !action, ariaLabel: action?.name ?? null, onclick: action?.run ?? null });
    this.root.classList.toggle("tagwise-failure", isFailure);
    this.root.classList.toggle("tagwise-waiting", isWaiting);
    this.root.hidden = !remark;
    this.#message = message;
    return this.root;
  }
}
