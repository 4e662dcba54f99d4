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

export async function testConnection() {
  const { message, problem } = await chrome.runtime.sendMessage({ type: "status" });
  showStatus(message, problem ? "bad" : "good");
}
