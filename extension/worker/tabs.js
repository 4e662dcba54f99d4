// Keeps the content scripts on the user's sites, and open tabs current, since reloading one could cost its draft.

import { deleteUnusedFolders, loadSettings } from "../settings.js";
import { permissionFor, STACK_OVERFLOW } from "../sites.js";

const [{ matches: always = [], ...files }] = chrome.runtime.getManifest().content_scripts ?? [];
// Firefox's manifest gives whole URLs, which its own `scripting` then refuses.
const [js, css] = [files.js, files.css].map((urls = []) => urls.map((url) => new URL(url, location.origin).pathname));

/** Runs once after an install, update, reload or restart: session storage outlasts only the worker's sleep. */
export function joinAfterLoad() {
  return navigator.locks.request("tabs", async () => {
    if ((await chrome.storage.session.get("joined")).joined) return;
    await chrome.storage.session.set({ joined: true });
    await joinTabs();
  });
}

export function applySettings() {
  return navigator.locks.request("tabs", joinTabs);
}

/**
 * Whether a content script heard the message.
 * @param {number} tabId
 * @param {string} type
 */
export function tellTab(tabId, type) {
  return chrome.tabs.sendMessage(tabId, { type }).then(
    () => true,
    () => false,
  );
}

async function joinTabs() {
  const { sites } = await loadSettings();
  const added = Object.keys(sites).filter((site) => permissionFor(site) !== permissionFor(STACK_OVERFLOW));
  const matches = added.map((site) => `https://${site}/*`);
  await register(matches);
  // Every tab is told, since a removed site's address is no longer ours to see. One that sleeps isn't waited for.
  const ours = await chrome.tabs.query({ url: [...always, ...matches] });
  for (const { id } of await chrome.tabs.query({})) {
    const isOurs = ours.some((tab) => tab.id === id);
    if (id) updateTab(id, isOurs);
  }
  await deleteUnusedFolders();
}

/** @param {string[]} matches The pages beyond Stack Overflow that get content scripts as they load. */
async function register(matches) {
  const [registered] = await chrome.scripting.getRegisteredContentScripts();
  if (String(registered?.matches?.toSorted() ?? []) === String(matches.toSorted())) return;
  await chrome.scripting.unregisterContentScripts();
  if (!matches.length) return;
  await chrome.scripting.registerContentScripts([{ id: "sites", matches, js, css, runAt: "document_start" }]);
}

/**
 * @param {number} tabId
 * @param {boolean} isOurs Then it gets the content scripts, if it has none that listen.
 */
async function updateTab(tabId, isOurs) {
  if ((await tellTab(tabId, "settings-changed")) || !isOurs) return;
  try {
    await chrome.scripting.insertCSS({ target: { tabId }, files: css });
    await chrome.scripting.executeScript({ target: { tabId }, files: js });
  } catch {
    // Tabs close, sleep and show error pages.
  }
}
