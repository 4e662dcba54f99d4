// Reads a question from its editors, and never writes to them.

import { editors, titleField } from "./forms.js";
import { restoreFormulas } from "./formulas.js";
import * as site from "./selectors.js";

const inert = document.implementation.createHTMLDocument(); // Copies made here load no images.

/**
 * @param {HTMLElement} scope
 * @param {string[]} tags
 * @returns {import("../common/messages.js").Draft}
 */
export function readDraft(scope, tags) {
  const title = (titleField(scope)?.value ?? postedTitle(scope)?.textContent ?? "").trim();
  const parts = bodies(scope);
  const markdown = parts.map(markdownOf).filter((source) => source?.trim());
  const html = parts
    .filter((part) => markdownOf(part) === undefined)
    .map(htmlOf)
    .join("");
  if (!markdown.length) return { title, body: html, format: "html", tags };
  // The wizard's editors can be in different modes. Markdown passes HTML through, as long as it has no blank line.
  const embedded = html && `<div>${html.replaceAll("\n", "&#10;")}</div>\n\n`;
  return { title, body: embedded + markdown.join("\n\n"), format: "markdown", tags };
}

/**
 * Where the question stands as text that can be highlighted. A textarea's can't, but its preview's can.
 * @param {HTMLElement} scope
 */
export function visibleText(scope) {
  const shown = bodies(scope).map((body) =>
    body instanceof HTMLTextAreaElement ? scope.querySelector(site.PREVIEW) : body,
  );
  return [postedTitle(scope), ...shown].filter((part) => part !== null);
}

/** @param {HTMLElement} scope */
function postedTitle(scope) {
  return scope.matches(site.POST) ? document.querySelector(site.POSTED_TITLE) : null;
}

/** @param {HTMLElement} scope */
function bodies(scope) {
  const posted = scope.matches(site.POST) && scope.querySelector(site.POSTED_BODY);
  return posted ? [posted] : editors(scope);
}

/** @param {Element} body */
function markdownOf(body) {
  return body instanceof HTMLTextAreaElement ? body.value : body.querySelector(site.MARKDOWN_SOURCE)?.textContent;
}

/**
 * Only text and structure remain, so the result is small and doesn't change as the caret moves.
 * @param {Element} body
 */
function htmlOf(body) {
  const copy = inert.importNode(body, true);
  restoreFormulas(copy);
  for (const widget of copy.querySelectorAll(site.EDITOR_WIDGETS)) widget.remove();
  for (const span of copy.querySelectorAll("span")) span.replaceWith(...span.childNodes);
  for (const node of copy.querySelectorAll("*")) {
    for (const name of node.getAttributeNames()) node.removeAttribute(name);
  }
  return copy.textContent.trim() ? copy.innerHTML : "";
}
