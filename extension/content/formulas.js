// MathJax holds a formula up to four times: as a preview, drawn, for screen readers, and as its source.

import * as site from "./selectors.js";

/**
 * Leaves each formula once, as the author typed it.
 * @param {Element} copy Of a body, never the page's own.
 */
export function restoreFormulas(copy) {
  for (const script of copy.querySelectorAll(site.FORMULA_SOURCE)) {
    script.replaceWith(delimited(script.textContent, script.matches(site.DISPLAYED_FORMULA)));
  }
  for (const formula of copy.querySelectorAll(site.FORMULA)) {
    // MathJax 3 keeps the source out of the page, and its MathML comes closest.
    const source =
      formula.querySelector("[data-latex]")?.getAttribute("data-latex") ?? formula.querySelector("math")?.textContent;
    formula.replaceWith(source ? delimited(source, formula.matches(site.DISPLAYED_FORMULA)) : "");
  }
}

/**
 * @param {string} source
 * @param {boolean} isDisplayed
 */
function delimited(source, isDisplayed) {
  return isDisplayed ? `$$${source}$$` : `$${source}$`;
}
