// The list of suggested tags.

/** @import { Suggestion } from "./common/client.js" */
import { find, setText } from "./common/dom.js";
import { confidenceText, threshold } from "./threshold.js";

const list = find("#tags", HTMLElement);
const rowTemplate = find("#tag-row", HTMLTemplateElement);

/**
 * @param {Suggestion[]} tags Best first.
 * @param {Suggestion | undefined} explained
 * @param {number} room How many more tags the question can take.
 */
export function showSuggestions(tags, explained, room) {
  // Rows are reused, so that bars glide and the keyboard's focus survives a reply.
  while (list.children.length < tags.length) list.append(document.importNode(rowTemplate.content, true));
  const focusIsLost = [...list.children].slice(tags.length).some((row) => row.matches(":focus-within"));
  while (list.children.length > tags.length) list.lastElementChild?.remove();
  tags.forEach((tag, index) => {
    const row = find(`.tag:nth-child(${index + 1})`, HTMLElement, list);
    const state = tag.confidence < threshold() ? "held back" : index < room ? "" : "no room";
    row.dataset.name = tag.name;
    row.classList.toggle("held-back", Boolean(state));
    row.style.setProperty("--confidence", String(tag.confidence));
    setText(".name", tag.name, row);
    setText(".state", state, row);
    setText(".confidence", confidenceText(tag.confidence), row);
    Object.assign(find(".explain", HTMLElement, row), {
      ariaLabel: `Why ${tag.name}?`,
      ariaPressed: String(tag === explained),
    });
  });
  list.style.setProperty("--threshold", String(threshold()));
  list.hidden = tags.length === 0;
  if (focusIsLost) find(list.hidden ? "#results-heading" : ".tag:last-child .pick", HTMLElement).focus();
}

/**
 * @param {(name: string) => void} onPick
 * @param {(name: string) => void} onExplain
 */
export function watchSuggestions(onPick, onExplain) {
  list.addEventListener("click", ({ target, detail }) => {
    const pressed = target instanceof Element ? target.closest("button") : null;
    const name = pressed?.parentElement?.dataset.name;
    if (!name) return;
    if (pressed.matches(".explain")) onExplain(name);
    else if (detail < 2) onPick(name); // The second half of a double click would pick the row that has moved up.
  });
}
