// Shows why a tag is suggested: its words as a list, and highlighted in the draft.

/** @import { Evidence, Suggestion } from "./common/client.js" */
import { button, element, find, setText } from "./common/dom.js";
import { findEvidence } from "./common/phrases.js";
import { tagPage, useCount } from "./common/wording.js";

const signed = new Intl.NumberFormat("en", {
  signDisplay: "always",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});

/** @type {Suggestion | undefined} */
let explained;

/** @param {Suggestion | undefined} tag */
export function showEvidence(tag) {
  if (tag !== explained && tag) describe(tag);
  explained = tag;
  find("#why", HTMLElement).hidden = !tag;
  for (const field of ["title", "body"]) {
    const text = find(`#${field}`, HTMLTextAreaElement).value;
    find(`#${field}-marks`, HTMLElement).replaceChildren(highlight(text, tag?.evidence ?? []));
  }
}

/** Scrolls a long body, and not the page, to the strongest of its highlights. */
export function revealEvidence() {
  const marks = [...find("#body-marks", HTMLElement).querySelectorAll("mark")];
  const [strongest] = marks.sort((a, b) => Number(b.dataset.weight) - Number(a.dataset.weight));
  const field = find(".body", HTMLElement);
  if (!strongest) return;
  const [inner, outer] = [strongest.getBoundingClientRect(), field.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) field.scrollTop += inner.top - outer.top - outer.height / 2;
}

/** @param {Suggestion} tag */
function describe(tag) {
  const { name, description = "", evidence = [] } = tag;
  find("#evidence", HTMLElement).replaceChildren(...evidence.map((item) => listItem(item, evidence)));
  setText("#why-tag", name);
  setText("#why-description", description);
  setText("#why-note", evidence.length ? "Plus speaks for the tag, minus against it." : "No single word stands out.");
  const link = find("#why-link", HTMLAnchorElement);
  link.textContent = useCount(tag) || (tagPage(tag) && "Its page");
  if (tagPage(tag)) link.href = tagPage(tag);
  else link.removeAttribute("href");
}

/**
 * Each click scrolls to the word's next place in the draft.
 * @param {Evidence} item
 * @param {Evidence[]} evidence
 */
function listItem(item, evidence) {
  let clicks = 0;
  const onclick = () => {
    const places = [...document.querySelectorAll("#draft mark")].filter(
      (place) => findEvidence(place.textContent, [item]).length,
    );
    const place = places[clicks++ % places.length];
    place?.scrollIntoView({ block: "center" });
    place?.animate({ outline: ["3px solid var(--accent-ink)", "3px solid transparent"] }, 1200);
  };
  const weight = ` ${signed.format(item.weight).replace("-", "−")}`;
  const word = mark(item.text, item.weight, evidence);
  return element("li", {}, button({ className: "plain", title: "Find it in the draft", onclick }, word, weight));
}

/**
 * @param {string} text
 * @param {Evidence[]} evidence
 */
function highlight(text, evidence) {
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
function mark(text, weight, evidence) {
  const marked = element("mark", { className: weight < 0 ? "against" : "" }, text);
  const strongest = Math.max(Number.EPSILON, ...evidence.map((item) => Math.abs(item.weight)));
  marked.dataset.weight = String(weight);
  marked.style.setProperty("--strength", String(Math.abs(weight) / strongest));
  return marked;
}
