// While tags are being added, the user's Post waits for them, and nothing that Tagwise types can post the question.

import * as site from "./selectors.js";
import { keyOf, onTyping } from "./user.js";

export class PostGuard {
  #root;
  #onChange;
  #isOn = false;
  #isUsersDoing = false;
  /** @type {(() => void) | undefined} */
  #post;
  /** The user asked to post, and it didn't happen. */
  wasDropped = false;

  /**
   * @param {Element} root
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(root, signal, onChange) {
    this.#root = root;
    this.#onChange = onChange;
    const options = { capture: true, signal };
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, this.#noteCause, options);
    addEventListener("click", this.#onClick, options);
    addEventListener("submit", this.#onSubmit, options);
    onTyping((event) => keyOf(event) !== "Tab" && this.#drop(), signal); // Half an edit must not be posted.
  }

  get isHolding() {
    return Boolean(this.#post);
  }

  /** @param {() => Promise<boolean>} work A Post that came meanwhile goes ahead only if this succeeds. */
  async during(work) {
    [this.#isOn, this.#isUsersDoing] = [true, false];
    const hasSucceeded = await work().finally(() => {
      this.#isOn = false;
    });
    if (!hasSucceeded) return this.#drop();
    const post = this.#post;
    this.#post = undefined;
    post?.();
  }

  #drop() {
    if (!this.#post) return;
    [this.#post, this.wasDropped] = [undefined, true];
    this.#onChange();
  }

  /** @param {Event} event */
  #noteCause = (event) => {
    this.#isUsersDoing = event.isTrusted && (event.type === "pointerdown" || keyOf(event) === "Enter");
  };

  /** @param {MouseEvent} event A script, and not the form, may do the posting. */
  #onClick = (event) => {
    const control = event.target instanceof Element && event.target.closest(`button, ${site.SUBMIT}`);
    if (!event.isTrusted || !(control instanceof HTMLElement) || !this.#root.contains(control)) return;
    if (control.closest(".tagwise")) return; // A suggestion may be named "post".
    if (control.matches(site.SUBMIT) || site.SUBMIT_LABEL.test(control.textContent)) {
      this.#hold(event, () => control.click());
    }
  };

  /** @param {SubmitEvent} event */
  #onSubmit = (event) => {
    const { target: form, submitter } = event;
    if (!(form instanceof HTMLFormElement) || !(form.contains(this.#root) || this.#root.contains(form))) return;
    this.#hold(event, this.#isUsersDoing ? () => form.requestSubmit(submitter) : this.#post);
  };

  /**
   * @param {Event} event
   * @param {(() => void) | undefined} post
   */
  #hold(event, post) {
    if (this.#isOn) {
      event.preventDefault();
      event.stopImmediatePropagation();
      this.#post = post;
    }
    if (post || !this.#isOn) this.wasDropped = false;
    this.#onChange();
  }
}
