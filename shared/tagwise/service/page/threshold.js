// The slider. It stays out of sight until the model has told its own threshold, so that it never jumps.

import { find, setText } from "./common/dom.js";
import { percent } from "./common/wording.js";

const slider = find("#threshold", HTMLInputElement);
const reset = find("#threshold-reset", HTMLButtonElement);
const exact = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 4 });

let modelsOwn = 0;
/** @type {number | undefined} */
let chosen;

export function threshold() {
  return chosen ?? modelsOwn;
}

/** @param {number} value */
export function setModelThreshold(value) {
  modelsOwn = value;
  show();
}

/** @param {() => void} onChange */
export function watchThreshold(onChange) {
  /** @param {number | undefined} value */
  const choose = (value) => {
    chosen = value;
    show();
    onChange();
  };
  slider.addEventListener("input", () => choose(slider.valueAsNumber));
  reset.addEventListener("click", () => {
    slider.focus();
    choose(undefined);
  });
}

/**
 * A whole percentage, unless rounding would put it on the wrong side of the threshold.
 * @param {number} confidence
 */
export function confidenceText(confidence) {
  const passes = confidence >= threshold();
  const seemsToPass = Number.parseInt(percent(confidence), 10) / 100 >= threshold();
  if (passes === seemsToPass) return percent(confidence);
  return exact.format((passes ? Math.ceil : Math.floor)(confidence * 1000) / 1000);
}

function show() {
  slider.valueAsNumber = threshold();
  slider.ariaValueText = exact.format(threshold());
  setText("#threshold-value", slider.ariaValueText);
  reset.textContent = `Reset to ${exact.format(modelsOwn)}`;
  reset.hidden = threshold() === modelsOwn;
  find("#threshold-note", HTMLElement).hidden = !reset.hidden;
  find(".threshold", HTMLElement).hidden = false;
}
