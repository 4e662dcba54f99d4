// How a reply is put into words. Backticks mark a name or a command, for `withCode` in dom.js.

/** @import { Advice, Tag } from "./client.js" */

const compact = new Intl.NumberFormat("en", { notation: "compact" });

/** @param {number} confidence */
export function percent(confidence) {
  return `${Math.min(99, Math.round(confidence * 100))}%`; // An estimate is never certain.
}

/**
 * Such as "2.2M questions", or "" where the count isn't known.
 * @param {Tag} tag
 */
export function useCount({ questions }) {
  return questions ? `${compact.format(questions)} question${questions === 1 ? "" : "s"}` : "";
}

/**
 * The tag's page, or "" where the reply names no web page.
 * @param {Tag} tag
 */
export function tagPage({ url = "" }) {
  return String(url).startsWith("https://") ? url : "";
}

/** @param {Advice} advice */
export function adviceText({ tag, kind, replacement }) {
  const name = `\`${tag.replaceAll("`", "'")}\``;
  if (kind === "synonym") return `${name} is a synonym of \`${replacement}\`.`;
  if (kind === "retired") return `${name} is no longer used.${replacement ? ` Use \`${replacement}\`.` : ""}`;
  return `${name} isn't a known tag.${replacement ? ` Did you mean \`${replacement}\`?` : ""}`;
}
