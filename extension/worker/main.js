// The service worker. It keeps no state, so Chrome may stop it at any time.

import { callFunction, failure, isLocal } from "../common/client.js";
import { MAX_TAGS } from "../common/messages.js";
import { addressFault, loadSettings } from "../settings.js";
import { announceSettings, joinOpenTabs } from "./tabs.js";

const THRESHOLDS = { fewer: 0.7, standard: undefined, more: 0.15 }; // Without one, the model uses its own.
const MAX_LIMIT = 20;

chrome.runtime.onMessage.addListener((request, sender, respond) => {
  handle(request, sender).then(respond);
  return true;
});
chrome.storage.local.onChanged.addListener(announceSettings);
joinOpenTabs();

/**
 * @param {import("../common/messages.js").Request} request
 * @param {chrome.runtime.MessageSender} sender
 */
async function handle(request, sender) {
  switch (request.type) {
    case "suggest":
      return suggest(request.draft);
    case "test": // It names a URL, which only the extension's own pages may do.
      return sender.origin === location.origin && ask(request.settings, {});
    case "is-enabled":
      return (await loadSettings()).enabled;
    case "open-options":
      return chrome.runtime.openOptionsPage();
  }
}

/** @param {import("../common/messages.js").Draft} draft */
async function suggest(draft) {
  const settings = await loadSettings();
  if (!settings.enabled) return { tags: [] };
  const answer = await ask(settings, {
    ...draft,
    threshold: THRESHOLDS[settings.amount],
    limit: Math.min(MAX_TAGS + settings.blockedTags.length, MAX_LIMIT),
    explain: true,
  });
  return { ...answer, tags: answer.tags.filter(({ name }) => !settings.blockedTags.includes(name)).slice(0, MAX_TAGS) };
}

/**
 * @param {import("../settings.js").Settings} settings
 * @param {object} request
 */
async function ask({ url: address, apiKey, agreedOrigin }, request) {
  const fault = addressFault(address);
  if (fault) return failure(fault, "options");
  const url = new URL(address);
  if (isLocal(url) || url.origin === agreedOrigin) return callFunction(url, request, { apiKey });
  return failure(`Nothing is sent to ${url.host} until you agree to it.`, "options");
}
