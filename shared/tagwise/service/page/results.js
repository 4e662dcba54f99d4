/** @import {Suggestion as Tag} from "./common/client.js" */
import { find, setText } from "./common/dom.js";
import { mark } from "./highlight.js";

const MOST_TAGS = 5;

const list = find("#tags", HTMLElement);
const rowTemplate = find("#tag-row", HTMLTemplateElement);
const percent = new Intl.NumberFormat("en", { style: "percent" });
const signed = new Intl.NumberFormat("en", {
  signDisplay: "always",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

/**
 * @param {Tag[]} tags Best first.
 * @param {Tag | undefined} selected
 * @param {number} threshold
 */
export function showTags(tags, selected, threshold) {
  const suggested = tags.slice(0, MOST_TAGS).filter((tag) => tag.confidence >= threshold);
  // Rows are reused, so that bars glide and the keyboard's focus survives a reply.
  while (list.children.length < tags.length) list.append(document.importNode(rowTemplate.content, true));
  while (list.children.length > tags.length) list.lastElementChild?.remove();
  tags.forEach((tag, index) => {
    const row = find(`.tag:nth-of-type(${index + 1})`, HTMLElement, list);
    const heldBack = !suggested.includes(tag);
    Object.assign(find("input", HTMLInputElement, row), { value: tag.name, checked: tag === selected });
    setText(".name", tag.name, row);
    setText(".state", heldBack ? "held back" : "", row);
    setText(".confidence", percent.format(tag.confidence), row);
    row.classList.toggle("held-back", heldBack);
    row.style.setProperty("--confidence", String(tag.confidence));
  });
  list.style.setProperty("--threshold", String(threshold));
  list.hidden = tags.length === 0;
  find("#empty", HTMLElement).hidden = tags.length > 0;
  find("#threshold", HTMLElement).ariaValueText = percent.format(threshold);
  setText("#threshold-value", percent.format(threshold));
  setText("#count", tags.length ? `${suggested.length || "None"} suggested` : "");
}

/** @param {Tag | undefined} tag */
export function showEvidence(tag) {
  const evidence = tag?.evidence ?? [];
  const items = evidence.map(({ text, weight }) => {
    const item = document.createElement("li");
    item.append(mark(text, weight, evidence), ` ${signed.format(weight).replace("-", "−")}`);
    return item;
  });
  find("#evidence", HTMLElement).replaceChildren(...items);
  find("#why", HTMLElement).hidden = !tag;
  setText("#why-tag", tag?.name ?? "");
  setText("#why-note", items.length ? "Plus speaks for the tag, minus against it." : "No single word stands out.");
}
