// Saves only what the user changed here, and follows what was changed elsewhere, such as the popup's switch.

import { find, setText } from "../common/dom.js";
import { tellWorker } from "../common/messages.js";
import { loadSettings, onSettingsChanged, saveSettings } from "../settings.js";
import { permissionFor, STACK_OVERFLOW, siteOf } from "../sites.js";
import { showStatus } from "./page.js";
import { SiteOptions } from "./site-options.js";

/** @import { Changes } from "../settings.js" */

const form = find("#settings", HTMLFormElement);
const address = find("#address", HTMLInputElement);
const { enabled, amount, blockedTags } = form;
/** @type {Map<string, SiteOptions>} */
const sections = new Map();
let stored = await loadSettings();

fill({});
onSettingsChanged(async () => {
  const latest = await loadSettings();
  const edits = changes();
  stored = latest;
  fill(edits);
});
form.oninput = showUnsaved;
form.onsubmit = (event) => {
  event.preventDefault();
  save().catch((error) => showStatus(`Not saved: ${error.message}`, "bad"));
};
addEventListener("beforeunload", (event) => hasChanges() && event.preventDefault());
address.oninput = () => address.setCustomValidity("");
find("#add-site", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  addSite(address.value.trim());
};
find("#change-shortcut", HTMLButtonElement).onclick = () =>
  // @ts-expect-error: only Firefox has it.
  chrome.commands.openShortcutSettings?.() ?? chrome.tabs.create({ url: "chrome://extensions/shortcuts" });
addEventListener("focus", showShortcut);
showShortcut();
find("main", HTMLElement).inert = false;

/** @param {Changes} edits Their fields keep what is typed, and the rest show what is stored. */
function fill(edits) {
  if (!("enabled" in edits)) enabled.checked = stored.enabled;
  if (!edits.amount) amount.value = stored.amount;
  if (!edits.blockedTags) blockedTags.value = stored.blockedTags.join(" ");
  for (const site of new Set([STACK_OVERFLOW, ...Object.keys(stored.sites), ...sections.keys()])) {
    const edited = edits.sites?.[site];
    if (stored.sites[site] && edited !== null) section(site).show({ ...stored.sites[site], ...edited });
    else if (!edited) removeSection(site);
  }
}

/** @returns {Changes} */
function changes() {
  const blocked = blockedTags.value.toLowerCase().match(/[^\s,;[\]]+/g) ?? [];
  /** @type {NonNullable<Changes["sites"]>} */
  const sites = {};
  for (const site of Object.keys(stored.sites)) if (!sections.has(site)) sites[site] = null;
  for (const [site, { source }] of sections) {
    const edited = difference(source, stored.sites[site] ?? {});
    if (Object.keys(edited).length) sites[site] = edited;
  }
  const general = difference({ enabled: enabled.checked, amount: amount.value, blockedTags: blocked }, stored);
  return Object.keys(sites).length ? { ...general, sites } : general;
}

/**
 * @param {Record<string, unknown>} entered
 * @param {Record<string, unknown>} saved
 */
function difference(entered, saved) {
  return Object.fromEntries(Object.entries(entered).filter(([name, value]) => String(value) !== String(saved[name])));
}

function hasChanges() {
  return Object.keys(changes()).length > 0;
}

function showUnsaved() {
  showStatus(hasChanges() ? "Not saved yet." : "", "neutral");
}

async function save() {
  const origins = [...sections.keys()].map(permissionFor);
  // It asks only for what is missing, and must come first, while the click still counts as the user's.
  if (!(await chrome.permissions.request({ origins }))) throw new Error("Tagwise needs access to each site above.");
  const unused = Object.keys(stored.sites)
    .map(permissionFor)
    .filter((origin) => !origins.includes(origin));
  await saveSettings(changes());
  if (unused.length) await chrome.permissions.remove({ origins: unused });
  const lacksAgreement = [...sections.values()].some((each) => each.lacksAgreement);
  if (lacksAgreement) showStatus("Saved. Nothing is sent until you agree above.", "neutral");
  else showStatus("Saved.", "good");
}

/** @param {string} typed */
function addSite(typed) {
  const site = siteOf(`https://${typed.replace(/^https?:\/\//i, "").replace(/^www\./i, "")}`);
  const examples = "such as superuser.com, devops.stackexchange.com or stackoverflowteams.com/c/my-team";
  address.setCustomValidity(site ? "" : `Enter the address of a Stack Exchange or Teams site, ${examples}.`);
  if (!address.reportValidity()) return;
  address.value = "";
  section(site).focus();
  showUnsaved();
}

/** @param {string} site */
function section(site) {
  const found = sections.get(site) ?? new SiteOptions(site, showUnsaved, () => removeByHand(site));
  if (!found.root.isConnected) find("#sites", HTMLElement).append(found.root);
  sections.set(site, found);
  return found;
}

/** @param {string} site */
function removeByHand(site) {
  removeSection(site);
  address.focus();
  showUnsaved();
}

/** @param {string} site */
function removeSection(site) {
  sections.get(site)?.root.remove();
  sections.delete(site);
}

async function showShortcut() {
  setText("#shortcut", (await tellWorker({ type: "shortcut" })) || "none");
}
