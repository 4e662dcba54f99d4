// Reads the site's tag widget, and adds a tag by doing what a person would do to it.

import { tagInputs } from "./forms.js";
import { Loan, type } from "./loan.js";
import * as site from "./selectors.js";
import { until } from "./until.js";
import { keyOf, user } from "./user.js";

const ROW_WAIT_MS = 3000; // The site's autocomplete asks its server.
const CHIP_WAIT_MS = 1000;
const TYPING_PAUSE_MS = 1500;
const SPACE = { key: " ", code: "Space", keyCode: 32 }; // jQuery reads only keyCode.
const ENTER = { key: "Enter", code: "Enter", keyCode: 13 };

export class TagField {
  #box;
  #lifetime;
  /** @type {Element[]} What the page had before a name was typed. */
  #earlierRows = [];

  /**
   * @param {HTMLElement} box
   * @param {AbortSignal} lifetime
   */
  constructor(box, lifetime) {
    this.#box = box;
    this.#lifetime = lifetime;
  }

  /** Looked up each time, as a widget may redraw it. */
  get input() {
    return this.#box instanceof HTMLInputElement ? this.#box : tagInputs(this.#box).at(0);
  }

  get chosen() {
    return [...new Set(this.#chips.map(chipName))].filter(Boolean);
  }

  get #chips() {
    const chips = [...this.#box.querySelectorAll(site.CHIP)].filter((chip) => !chip.closest(site.AUTOCOMPLETE));
    return chips.filter((chip) => !chips.some((other) => other !== chip && other.contains(chip)));
  }

  /**
   * Whether the tag's chip appeared.
   * @param {string} name
   */
  add(name) {
    /** @type {((name: string, loan: Loan) => Promise<boolean>)[]} Each says whether a chip is worth waiting for. */
    const ways = this.#box.matches(site.CLASSIC_BOX)
      ? [this.#endWithSpace, this.#pickRow]
      : [this.#pickRow, this.#pressEnter];
    const isAdded = () => this.chosen.includes(name);
    return this.#borrow(async (loan) => {
      for (const way of ways) {
        if (!isAdded() && (await way.call(this, name, loan))) await until(isAdded, CHIP_WAIT_MS, loan.signal);
      }
    }).then(isAdded);
  }

  /**
   * Whether the tag's chip went.
   * @param {string} name
   */
  remove(name) {
    const chip = () => this.#chips.find((each) => chipName(each) === name);
    return this.#borrow(async (loan) => {
      await loan.act(() => click(chip()?.querySelector(site.CHIP_DELETE)));
      await until(() => !chip(), CHIP_WAIT_MS, loan.signal);
    }).then(() => !chip());
  }

  /** @param {(loan: Loan) => Promise<void>} work If the user needs the input, it starts again once they pause. */
  async #borrow(work) {
    const isTyping = () => this.input === document.activeElement && performance.now() - user.typedAt < TYPING_PAUSE_MS;
    while (!this.#lifetime.aborted) {
      const loan = new Loan(() => this.input, this.#lifetime, this.#onRecall);
      this.#earlierRows = this.#allRows();
      try {
        return await work(loan);
      } catch (error) {
        if (!loan.signal.aborted) throw error;
      } finally {
        loan.end();
      }
      await until(() => !isTyping(), Infinity, this.#lifetime).catch(() => undefined);
    }
  }

  /** @param {Event} event While the rows for our name still show, Enter would pick the first of them. */
  #onRecall = (event) => {
    if (keyOf(event) !== "Enter" || !this.#rows().length) return;
    event.preventDefault();
    event.stopPropagation();
  };

  /**
   * @param {string} name
   * @param {Loan} loan
   */
  async #endWithSpace(name, loan) {
    await loan.act((input) => {
      type(input, `${name} `);
      press(input, SPACE);
      if (!this.chosen.includes(name)) this.#box.click();
    });
    return true;
  }

  /**
   * @param {string} name
   * @param {Loan} loan
   */
  async #pickRow(name, loan) {
    const exactRow = () => this.#rows().find((row) => tagName(row.textContent) === name);
    await loan.act((input) => type(input, name));
    if (!(await until(exactRow, ROW_WAIT_MS, loan.signal))) return false;
    await loan.act(() => click(exactRow()));
    return true;
  }

  /**
   * @param {string} name
   * @param {Loan} loan
   */
  async #pressEnter(name, loan) {
    const isSafe = () => !this.#rows().length && this.input?.value === name; // Else Enter would add some other tag.
    if (!isSafe()) return false;
    await loan.act((input) => isSafe() && press(input, ENTER));
    return true;
  }

  /** New rows count even if unseen: a widget may show them only while it has the focus. */
  #rows() {
    return this.#allRows().filter((row) => row.checkVisibility() || !this.#earlierRows.includes(row));
  }

  #allRows() {
    const form = this.#box.closest(site.FORM);
    return [...document.querySelectorAll(site.AUTOCOMPLETE)]
      .filter((list) => [form, null].includes(list.closest(site.FORM)))
      .flatMap((list) => [...list.querySelectorAll(site.ROW_NAME)]);
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {KeyboardEventInit} key
 */
function press(input, key) {
  for (const name of ["keydown", "keyup"]) {
    input.dispatchEvent(new KeyboardEvent(name, { ...key, bubbles: true, cancelable: true }));
  }
}

/** @param {Element | null | undefined} target A widget acts on any one of these events, and then removes it. */
function click(target) {
  for (const name of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    if (target?.isConnected) target.dispatchEvent(new PointerEvent(name, { bubbles: true, cancelable: true }));
  }
}

/**
 * A chip's later text belongs to its delete button.
 * @param {Node} node
 * @returns {string}
 */
function chipName(node) {
  return node instanceof Text ? tagName(node.data) : ([...node.childNodes].map(chipName).find(Boolean) ?? "");
}

/** @param {string} text */
function tagName(text) {
  return text.trim().toLowerCase().split(/[\s×]/)[0];
}
