// Marks evidence in the draft with the CSS Custom Highlight API, which leaves the editor's DOM alone.

import { findEvidence } from "../common/phrases.js";
import * as site from "./selectors.js";

const BLOCKS = "blockquote, br, div, h1, h2, h3, h4, h5, h6, li, p, pre, td, th";

/**
 * Replaces all highlights; without evidence, it clears them.
 * @param {Element[]} roots
 * @param {import("../common/client.js").Evidence[]} evidence
 */
export function highlight(roots, evidence) {
  const texts = evidence.length ? roots.map(flatten) : [];
  for (const [name, sign] of Object.entries({ "tagwise-for": 1, "tagwise-against": -1 })) {
    const side = evidence.filter(({ weight }) => Math.sign(weight) === sign);
    const ranges = texts.flatMap((text) => findRanges(text, side));
    CSS.highlights.set(name, new Highlight(...ranges));
  }
}

/**
 * The text as one string, since markup can split a word, and the offset at which each text node starts.
 * @param {Element} root
 */
function flatten(root) {
  let text = "";
  /** @type {{ node: Text, start: number }[]} */
  const pieces = [];
  /** @param {Node} node */
  function visit(node) {
    if (node instanceof Text) {
      pieces.push({ node, start: text.length });
      text += node.data;
    } else if (node instanceof Element && !node.matches(site.EDITOR_WIDGETS)) {
      const gap = node.matches(BLOCKS) ? "\n" : "";
      text += gap;
      node.childNodes.forEach(visit);
      text += gap;
    }
  }
  visit(root);
  return { text, pieces };
}

/**
 * @param {ReturnType<typeof flatten>} flattened
 * @param {import("../common/client.js").Evidence[]} evidence
 */
function findRanges({ text, pieces }, evidence) {
  let cursor = 0; // Matches come in order, so one pass over the pieces serves them all.
  /** @param {number} offset */
  function pieceAt(offset) {
    while (pieces[cursor + 1]?.start <= offset) cursor++;
    return pieces[cursor];
  }
  return findEvidence(text, evidence).map(({ start, end }) => {
    const [first, last] = [pieceAt(start), pieceAt(end - 1)];
    return new StaticRange({
      startContainer: first.node,
      startOffset: start - first.start,
      endContainer: last.node,
      endOffset: end - last.start,
    });
  });
}
