// Finds evidence in a draft by the rules of the core's `find_phrase`.

/** @import { Evidence } from "./client.js" */

const WORD = String.raw`[\p{L}\p{N}_]`;

/**
 * Where the evidence stands in the text, in order and without overlaps: the longer of two phrases wins.
 * @param {string} text
 * @param {Evidence[]} evidence
 * @returns {{ start: number, end: number, weight: number }[]}
 */
export function findEvidence(text, evidence) {
  const phrases = evidence.filter((item) => item.text.trim()).sort((a, b) => b.text.length - a.text.length);
  if (!phrases.length) return [];
  const anyPhrase = new RegExp(phrases.map((item) => `(${pattern(item.text.trim())})`).join("|"), "giu");
  return Array.from(text.matchAll(anyPhrase), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    weight: phrases[match.slice(1).findIndex(Boolean)].weight,
  }));
}

/**
 * Whole words: "c" is not in "c++" or "c#", and ".groupby" is in "df.groupby".
 * @param {string} phrase
 */
function pattern(phrase) {
  const words = phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
  return String.raw`${phrase.startsWith(".") ? "" : `(?<!${WORD})`}${words}(?!${WORD}|\+\+|#(?![\p{L}_]))`;
}
