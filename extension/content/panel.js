// The suggestions or the reason there are none, and advice on the chosen tags: below a tag field, and in the popup.

import { button, element } from "../common/dom.js";
import { MAX_TAGS, tellWorker } from "../common/messages.js";
import { adviceText } from "../common/wording.js";
import { Chips } from "./chips.js";
import { Line } from "./line.js";

/** @import { Advice, Problem } from "../common/client.js" */
/** @import { Watcher } from "../common/watcher.js" */
/** @import { Remark } from "./line.js" */
/**
 * @typedef {object} PanelActions
 * @property {"Add" | "Copy"} verb
 * @property {(names: string[]) => void} take
 * @property {(name: string, replacement: string) => void} [replace]
 * @property {(names: string[]) => void} setHidden
 * @property {() => void} retry
 * @property {() => void} redraw
 * @property {() => void} leave The last suggestion has gone, and the focus needs another place.
 */
/**
 * @typedef {object} PanelState
 * @property {string[]} chosen
 * @property {string[]} hidden In the order of hiding.
 * @property {string} hint Shown beside suggestions, unless there is a remark.
 * @property {Remark} [remark]
 * @property {Problem} [problem] By default, the answer's.
 */

export class Panel {
  #actions;
  #remark = new Line("tagwise-remark");
  #notice = new Line("tagwise-notice");
  #undo = new Line("tagwise-undo");
  #advice = Array.from({ length: MAX_TAGS }, () => new Line("tagwise-advice"));
  #announcer = element("div", { className: "tagwise-announcer", ariaLive: "polite", ariaAtomic: "true" });
  #takeAll;
  /** @type {string[]} */
  #hidden = [];

  /** @param {PanelActions} actions */
  constructor(actions) {
    const { verb, take, setHidden, redraw } = actions;
    this.#actions = actions;
    this.chips = new Chips({ verb, take, hide: (name) => setHidden([...this.#hidden, name]) }, redraw);
    this.#takeAll = button(
      { className: "tagwise-link tagwise-all", onclick: () => take(this.chips.names) },
      verb,
      " all",
    );
    this.root = element(
      "div",
      { className: "tagwise", role: "group", ariaLabel: "Suggested tags", tabIndex: -1 },
      element("div", { className: "tagwise-heading" }, "Suggested tags"),
      ...[this.chips.root, this.#notice.root, this.#remark.root, this.#undo.root, this.#takeAll],
      ...[...this.#advice.map(({ root }) => root), this.#announcer],
    );
    // A click leaves the focus where it is. The site may turn a half-typed tag into a chip when its input loses it.
    this.root.onmousedown = ({ target }) => target instanceof Element && Boolean(target.closest("code"));
  }

  /**
   * @param {Watcher} watcher
   * @param {PanelState} state
   */
  show(watcher, { chosen, hidden, hint, remark, problem = watcher.answer?.problem }) {
    const { tags = [], advice = [] } = watcher.answer ?? {};
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const wasPicking = focused === this.#takeAll || this.chips.root.contains(focused);
    const isOpen = (/** @type {string} */ name) => chosen.length < MAX_TAGS && !chosen.includes(name);
    if (hidden.length < this.#hidden.length) this.chips.release();
    this.#hidden = hidden;
    this.chips.show(tags, (name) => isOpen(name) && !hidden.includes(name), watcher.subject);

    const { names } = this.chips;
    const hasHiddenAll = tags.some(({ name }) => isOpen(name));
    const notice = names.length ? undefined : this.#whyNone(watcher, chosen, hasHiddenAll, problem);
    const standing = watcher.isWaiting ? { message: "Updating…", isWaiting: true } : { message: hint };
    const counsel = advice.filter(({ tag }) => chosen.includes(tag)).map((each) => this.#counsel(each));
    this.#notice.show(notice);
    this.#remark.show(remark ?? (names.length ? standing : undefined));
    this.#undo.show(hidden.length ? this.#undoing(hidden) : undefined);
    this.#takeAll.hidden = names.length === 0;
    for (const [index, line] of this.#advice.entries()) line.show(counsel[index]);

    const news = [
      chosen.length && `Chosen: ${chosen.join(", ")}.`,
      ...[remark, ...counsel].map((each) => each?.message),
      notice?.message ?? `Suggested: ${names.join(", ")}.`,
    ];
    const text = news.filter(Boolean).join(" ").replaceAll("`", "");
    if (this.#announcer.textContent !== text) this.#announcer.textContent = text;

    if (!focused || this.root.querySelector(":focus:not([hidden], [hidden] *)") || focused === this.root) return;
    if (wasPicking) this.#actions.leave();
    else this.root.focus({ preventScroll: true });
  }

  /**
   * @param {Watcher} watcher
   * @param {string[]} chosen
   * @param {boolean} hasHiddenAll
   * @param {Problem | undefined} problem
   * @returns {Remark}
   */
  #whyNone({ isWaiting, isStarting, subject }, chosen, hasHiddenAll, problem) {
    if (chosen.length >= MAX_TAGS) return { message: "You have five tags, the most a question can have." };
    if (isWaiting) return { message: isStarting ? "Starting the model…" : "Looking for tags…", isWaiting };
    if (problem) return { message: problem.message, action: this.#remedy(problem) };
    if (!subject.title && !subject.body) return { message: "Tags appear here as you write." };
    if (!hasHiddenAll)
      return { message: chosen.length ? "No further tags to suggest." : "No confident suggestion yet." };
    const action = { label: "Show them again", run: () => this.#actions.setHidden([]) };
    return { message: "You have hidden the remaining suggestions.", action };
  }

  /** @param {Problem} problem */
  #remedy({ remedy }) {
    if (remedy === "retry") return { label: "Try again", run: this.#actions.retry };
    return remedy && { label: "Open options", run: () => tellWorker({ type: "open-options" }) };
  }

  /** @param {string[]} hidden */
  #undoing(hidden) {
    const run = () => this.#actions.setHidden(hidden.slice(0, -1));
    return { message: `${hidden.length} hidden`, action: { label: "Undo", name: `Undo hiding ${hidden.at(-1)}`, run } };
  }

  /**
   * @param {Advice} advice
   * @returns {Remark}
   */
  #counsel(advice) {
    const { tag, replacement } = advice;
    const { replace } = this.#actions;
    if (!replace || !replacement) return { message: adviceText(advice) };
    /** @param {MouseEvent} event The second half of a double click would meet the next advice. */
    const run = (event) => event.detail < 2 && replace(tag, replacement);
    const action = { label: "Replace", name: `Replace ${tag} with ${replacement}`, run };
    return { message: adviceText(advice), action };
  }
}
