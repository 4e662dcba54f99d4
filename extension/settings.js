// The user's settings. They hold the API key, so they are neither synced nor open to content scripts.

import { isLocal } from "./common/client.js";

const DEFAULTS = {
  version: 1,
  enabled: true,
  url: "http://127.0.0.1:8080",
  apiKey: "",
  /** The one origin beyond this computer that the user agreed to send drafts to. */
  agreedOrigin: "",
  amount: /** @type {"fewer" | "standard" | "more"} */ ("standard"),
  blockedTags: /** @type {string[]} */ ([]),
};

/** @typedef {typeof DEFAULTS} Settings */

/** @returns {Promise<Settings>} */
export async function loadSettings() {
  const { settings } = /** @type {{ settings?: Settings }} */ (await chrome.storage.local.get("settings"));
  // A newer format may mean other things by the same names. The defaults are safe: they keep drafts on this computer.
  return { ...DEFAULTS, ...(settings?.version === DEFAULTS.version && settings) };
}

/** @param {Partial<Settings>} changes */
export async function saveSettings(changes) {
  await chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" });
  await chrome.storage.local.set({ settings: { ...(await loadSettings()), ...changes } });
}

/**
 * Why drafts can't go to this address, or "" when they can.
 * @param {string} address
 */
export function addressFault(address) {
  const url = URL.parse(address);
  if (!url || !["http:", "https:"].includes(url.protocol))
    return "The function URL must start with https:// or http://.";
  if (url.username || url.password) return "The function URL can't hold a user name or password.";
  if (url.protocol === "http:" && !isLocal(url)) return "A function on another computer must use https://.";
  return "";
}
