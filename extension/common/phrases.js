// Finds evidence in a draft by the rules of the core's `find_phrase`.

/** @import { Evidence } from "./client.js" */

// Evidence is spelt as the parsed draft, so in Markdown source, markup may stand between its characters.
const MARKUP = "[*~`\\\\]|</?[a-z]{1,6}>";
const WITHIN_WORD = `(?:${MARKUP}){0,6}`;
const BETWEEN_WORDS = String.raw`(?:${MARKUP}|_){0,6}\s+(?:${MARKUP}|_){0,6}`; // Only here is "_" emphasis.
// Thai, Chinese, Japanese and Korean put no space between words, nor before a Latin name.
const UNSPACED = String.raw`[\u0e01-\u0e4e\u1100-\u11ff\u3041-\u30fa\u30fc-\u318e\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uffdc]`;
const LETTER = String.raw`(?!${UNSPACED})[\p{L}\p{N}]`;
const WORD_START = `(?<!${LETTER}_{0,6})`;
const WORD_END = String.raw`(?!_{0,6}${LETTER}|\+\+|#(?![A-Za-z_]))`;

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
  const literal = (/** @type {string} */ character) => character.replace(/[\\^$.*+?()[\]{}|]/, "\\$&");
  const words = phrase.split(/\s+/).map((word) => Array.from(word, literal).join(WITHIN_WORD));
  const start = new RegExp(`^(\\.|${UNSPACED})`).test(phrase) ? "" : WORD_START;
  return start + words.join(BETWEEN_WORDS) + (new RegExp(`${UNSPACED}$`).test(phrase) ? "" : WORD_END);
}
