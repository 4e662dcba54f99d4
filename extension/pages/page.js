// What the options page and the popup share.

import { find, withCode } from "../common/dom.js";

/**
 * @param {string} message
 * @param {"good" | "bad" | "neutral"} tone
 */
export function showStatus(message, tone, status = find("#status", HTMLElement)) {
  status.className = `status ${tone}`;
  status.replaceChildren(...(message ? withCode(message) : []));
}
