// What content scripts and the extension's pages ask of the service worker.

/** @typedef {{ title: string, body: string, format: "html" | "markdown", tags: string[] }} Draft */
/** @typedef {import("./client.js").Answer} Answer */
/**
 * @typedef {{ type: "suggest", draft: Draft }
 *   | { type: "test", settings: import("../settings.js").Settings }
 *   | { type: "is-enabled" | "open-options" }} Request
 */

export const MAX_TAGS = 5;

/**
 * Sends twice if need be, since Chrome may stop the worker in mid-request.
 * @param {Request} request
 */
export async function tellWorker(request) {
  return chrome.runtime.sendMessage(request).catch(() => chrome.runtime.sendMessage(request));
}

/**
 * @param {Request} request
 * @returns {Promise<Answer>}
 */
export async function askWorker(request) {
  try {
    return await tellWorker(request);
  } catch {
    return chrome.runtime?.id
      ? { tags: [], problem: { message: "Tagwise was interrupted.", remedy: "retry" } }
      : { tags: [], problem: { message: "Tagwise was stopped. Suggestions resume when Chrome runs it again." } };
  }
}

/** Numbers requests, so that a late answer never replaces a newer one. */
export function inOrder() {
  let asked = 0;
  let delivered = 0;
  /**
   * @param {Answer | Promise<Answer>} pending
   * @param {(answer: Answer) => void} deliver
   */
  return async (pending, deliver) => {
    const number = ++asked;
    const answer = await pending;
    if (number < delivered) return;
    delivered = number;
    deliver(answer);
  };
}
