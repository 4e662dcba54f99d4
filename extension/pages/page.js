// What the options page and the popup share.

import { find, withCode } from "../common/dom.js";
import { askWorker, inOrder } from "../common/messages.js";

const latestTest = inOrder();

/**
 * @param {string} message
 * @param {"good" | "bad" | "neutral"} tone
 */
export function showStatus(message, tone) {
  const status = find("#status", HTMLElement);
  status.className = tone;
  status.replaceChildren(...withCode(message));
}

/**
 * Posts an empty draft, which tries the URL and the key at once.
 * @param {import("../settings.js").Settings} settings
 */
export function testConnection(settings) {
  showStatus("Connecting…", "neutral");
  return latestTest(askWorker({ type: "test", settings }), ({ problem, model }) => {
    if (problem) showStatus(problem.message, "bad");
    else showStatus(`Connected to ${new URL(settings.url).host}, model ${model}.`, "good");
  });
}
