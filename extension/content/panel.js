// What stands below the tag field: a heading with a remark, then the suggestions or the reason there are none.

import { button, element, withCode } from "../common/dom.js";
import { tellWorker } from "../common/messages.js";
import { Chips, evidenceWords } from "./chips.js";

/** @import { Problem, Suggestion } from "../common/client.js" */

const SHORTCUT = "Alt+Shift+G";

export class Panel {
  #retry;
  #remark = element("div", { className: "tagwise-remark" });
  #notice = element("div", { className: "tagwise-notice" });
  #announcer = element("div", { className: "tagwise-announcer", role: "status" });
  /** @type {Map<Element, unknown>} What each part shows now. Redrawing it needlessly would drop a click or the focus. */
  #drawn = new Map();

  /** @param {import("./chips.js").ChipActions & { retry: () => void }} actions */
  constructor(actions) {
    this.#retry = actions.retry;
    this.chips = new Chips(actions);
    const heading = element("div", { className: "tagwise-heading" }, "Suggested tags");
    this.root = element(
      "div",
      { className: "tagwise", role: "group", ariaLabel: "Suggested tags" },
      ...[heading, this.chips.root, this.#remark, this.#notice, this.#announcer],
    );
    // A click leaves the focus where it is. The site may turn a half-typed tag into a chip when its input loses it.
    this.root.onmousedown = ({ target }) => !(target instanceof Element && target.closest("button"));
  }

  /**
   * @param {Problem} notice Shown when there are no chips.
   * @param {string[]} failed Tags that the widget didn't take.
   * @param {string[]} chosen
   */
  show(notice, failed, chosen) {
    const { inspected, names } = this.chips;
    if (inspected?.evidence?.length && !failed.includes(inspected.name)) {
      this.#draw(this.#remark, inspected, () => reasons(inspected));
    } else if (failed.length) {
      this.#draw(this.#remark, failed.join(), () => failure(failed));
    } else {
      this.#draw(this.#remark, names.length > 0, () => (names.length ? [`${SHORTCUT} adds the first`] : []));
    }
    this.#notice.hidden = names.length > 0;
    this.#draw(this.#notice, notice.message, () => [...withCode(notice.message), " ", ...this.#remedy(notice)]);
    const news = [
      chosen.length ? `Chosen: ${chosen.join(", ")}.` : "",
      failed.length ? `Couldn't add ${failed.join(", ")}.` : "",
      names.length ? `Suggested: ${names.join(", ")}.` : notice.message.replaceAll("`", ""),
    ].join(" ");
    this.#draw(this.#announcer, news, () => [news]);
  }

  /**
   * @param {Element} part
   * @param {unknown} subject
   * @param {() => (Node | string)[]} content
   */
  #draw(part, subject, content) {
    if (this.#drawn.get(part) !== subject) part.replaceChildren(...content());
    this.#drawn.set(part, subject);
  }

  /** @param {Problem} problem */
  #remedy({ remedy }) {
    if (remedy === "retry") return [link("Try again", this.#retry)];
    return remedy === "options" ? [link("Open options", () => tellWorker({ type: "open-options" }))] : [];
  }
}

/** @param {Suggestion} tag */
function reasons(tag) {
  /** @type {[string, string, string[]][]} */
  const sides = [
    ["Because of", "tagwise-for", evidenceWords(tag, 1)],
    ["despite", "tagwise-against", evidenceWords(tag, -1)],
  ];
  return sides
    .filter(([, , words]) => words.length)
    .flatMap(([lead, className, words]) => [
      ` ${lead}`,
      ...words.flatMap((word) => [" ", element("mark", { className }, word)]),
    ]);
}

/** @param {string[]} names */
function failure(names) {
  const text = names.join(" ");
  const copy = link("Copy", async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = "Copied";
  });
  return [element("span", { className: "tagwise-failure" }, "Couldn't add", element("code", {}, text), copy)];
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function link(label, onclick) {
  return button({ className: "tagwise-link", onclick }, label);
}
