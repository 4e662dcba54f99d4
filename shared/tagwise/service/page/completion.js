// Completes a typed tag from the model's own, as an ARIA combobox.

/** @import { Tag } from "./common/client.js" */
import { element, find } from "./common/dom.js";
import { useCount } from "./common/wording.js";
import { currentDraft } from "./drafts.js";
import { searchTags } from "./server.js";

const PAUSE_MS = 100;
const MATCHES = 6;

/**
 * @param {HTMLInputElement} input
 * @param {(name: string) => void} onChoose Gets the chosen match, or else what was typed.
 * @returns {() => void} To call whenever the typed text has changed.
 */
export function offerCompletions(input, onChoose) {
  const list = find("#matches", HTMLElement);
  /** @type {Tag[]} */
  let matches = [];
  let active = -1; // None, so Enter takes the text as typed.
  let pending = new AbortController();
  let pause = 0;

  /** @param {Tag[]} tags */
  function show(tags, index = -1) {
    [matches, active] = [tags, index];
    list.replaceChildren(...tags.map(option));
    list.hidden = !tags.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
    list.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Tag} tag
   * @param {number} index
   */
  function option(tag, index) {
    return element(
      "li",
      { id: `match-${index}`, role: "option", ariaSelected: String(index === active), onclick: () => choose(tag.name) },
      element("code", {}, tag.name),
      element("span", {}, useCount(tag)),
    );
  }

  function cancelSearch() {
    clearTimeout(pause);
    pending.abort();
  }

  function close() {
    cancelSearch();
    show([]);
  }

  /** @param {string} name */
  function choose(name) {
    close();
    onChoose(name);
  }

  async function search() {
    cancelSearch();
    pending = new AbortController();
    const { signal } = pending;
    const { tags } = currentDraft();
    const found = await searchTags(input.value, MATCHES + tags.length, signal);
    if (!signal.aborted) show(found.filter(({ name }) => !tags.includes(name)).slice(0, MATCHES));
  }

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const last = matches.length - 1;
    if (event.key === "Enter") choose(matches[active]?.name ?? input.value);
    else if (event.key === "Escape") close();
    else if (event.key === "ArrowDown" && list.hidden) search();
    else if (event.key === "ArrowDown") show(matches, active < last ? active + 1 : 0);
    else if (event.key === "ArrowUp") show(matches, active > 0 ? active - 1 : last);
    else return;
    event.preventDefault();
  });
  input.addEventListener("blur", close);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // The field keeps the focus.

  return () => {
    cancelSearch();
    show(input.value ? matches : []);
    if (input.value) pause = window.setTimeout(search, PAUSE_MS);
  };
}
