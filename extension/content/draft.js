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
  // The wizard's editors can be in different modes.
  const embedded = html && `${withinMarkdown(html)}\n\n`;
  return { title, body: embedded + markdown.join("\n\n"), format: "markdown", tags };
}

/**
 * Markdown passes HTML through if it has only the tags that the site allows, and nothing that Markdown would read.
 * @param {string} html
 */
function withinMarkdown(html) {
  const allowed = html.replace(/<(\/?)(div|table|thead|tbody|tr|th|td)>/g, "<$1p>");
  return allowed.replace(/[\n\\`*_[]/g, (sign) => `&#${sign.charCodeAt(0)};`);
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
  const labels = Array.from(copy.querySelectorAll("pre"), (block) => /** @type {const} */ ([block, labelOf(block)]));
  for (const widget of copy.querySelectorAll(site.EDITOR_WIDGETS)) widget.remove();
  for (const span of copy.querySelectorAll("span")) span.replaceWith(...span.childNodes);
  for (const node of copy.querySelectorAll("*")) {
    for (const name of node.getAttributeNames()) node.removeAttribute(name);
  }
  for (const [block, label] of labels) if (label) block.className = `lang-${label}`;
  return copy.textContent.trim() ? copy.innerHTML : "";
}

/**
 * The language that the asker gave a code block. The editor's own guess reads "css (auto)", and is often wrong.
 * @param {Element} block
 */
function labelOf(block) {
  const chosen = block.parentElement?.querySelector(site.CODE_LANGUAGE)?.textContent;
  const posted = block.matches(site.LABELLED_CODE) ? block.className.match(/\blang-(\S+)/)?.[1] : undefined;
  return (chosen ?? posted)?.trim().match(/^[\w+#-]+$/)?.[0];
}
