/** @import {Evidence} from "./common/client.js" */
import { findEvidence } from "./common/phrases.js";

/**
 * The text as nodes, with a `mark` around every occurrence of the evidence.
 * @param {string} text
 * @param {Evidence[]} evidence
 */
export function highlight(text, evidence) {
  const fragment = document.createDocumentFragment();
  let position = 0;
  for (const { start, end, weight } of findEvidence(text, evidence)) {
    fragment.append(text.slice(position, start), mark(text.slice(start, end), weight, evidence));
    position = end;
  }
  fragment.append(text.slice(position));
  return fragment;
}

/**
 * @param {string} text
 * @param {number} weight
 * @param {Evidence[]} evidence All of the tag's; the strongest gets the deepest colour.
 */
export function mark(text, weight, evidence) {
  const element = document.createElement("mark");
  const strongest = Math.max(Number.EPSILON, ...evidence.map((item) => Math.abs(item.weight)));
  element.textContent = text;
  element.classList.toggle("against", weight < 0);
  element.style.setProperty("--strength", String(Math.abs(weight) / strongest));
  return element;
}
