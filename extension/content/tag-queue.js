// Adds tags in turn, as the widget takes one at a time, and says how that is going.

import { MAX_TAGS } from "../common/messages.js";

/** @import { Remark } from "./line.js" */

export class TagQueue {
  #field;
  #guard;
  #onChange;
  /** @type {Map<string, string | undefined>} Each tag that waits, and the chosen one that it replaces. */
  waiting = new Map();
  /** @type {string[]} */
  #failed = [];
  #unremoved = "";
  #isCopied = false;

  /**
   * @param {import("./tag-field.js").TagField} field
   * @param {import("./post-guard.js").PostGuard} guard
   * @param {() => void} onChange
   */
  constructor(field, guard, onChange) {
    this.#field = field;
    this.#guard = guard;
    this.#onChange = onChange;
  }

  /**
   * @param {string[]} names
   * @param {string} [replaced]
   */
  async add(names, replaced) {
    const isRunning = this.waiting.size > 0;
    for (const name of names) this.waiting.set(name, replaced);
    this.#onChange();
    if (isRunning || !names.length) return;
    [this.#failed, this.#unremoved, this.#isCopied] = [[], "", false];
    await this.#guard.during(() => this.#work()).finally(() => this.waiting.clear());
    this.#onChange();
  }

  /** @returns {Remark | undefined} */
  get remark() {
    const [name] = this.waiting.keys();
    if (name)
      return { message: `Adding \`${name}\`${this.#guard.isHolding ? ", then posting" : ""}…`, isWaiting: true };
    const { chosen } = this.#field;
    this.#failed = this.#failed.filter((each) => chosen.length < MAX_TAGS && !chosen.includes(each));
    const failed = this.#failed.join(" ");
    const unposted = this.#guard.wasDropped ? "Your question wasn't posted: press the button again." : "";
    if (chosen.includes(this.#unremoved)) {
      return { message: `Couldn't remove \`${this.#unremoved}\`. ${unposted}`.trim(), isFailure: true };
    }
    if (!failed) return unposted ? { message: unposted, isFailure: true } : undefined;
    const action = { label: this.#isCopied ? "Copied" : "Copy", run: () => this.#copy(failed) };
    return { message: `Couldn't add \`${failed}\`. ${unposted}`.trim(), isFailure: true, action };
  }

  async #work() {
    for (const [name, replaced] of this.waiting) {
      if (replaced && !(await this.#field.remove(replaced))) {
        this.#unremoved = replaced;
        return false;
      }
      const { chosen } = this.#field;
      if (chosen.length < MAX_TAGS && !chosen.includes(name) && !(await this.#field.add(name))) {
        this.#failed = [...this.waiting.keys()].slice(0, MAX_TAGS - chosen.length);
        return false;
      }
      this.waiting.delete(name);
      this.#onChange();
    }
    return true;
  }

  /** @param {string} text */
  async #copy(text) {
    await navigator.clipboard.writeText(text);
    this.#isCopied = true;
    this.#onChange();
  }
}
