// The background worker: Chrome's service worker, and Firefox's event page. The browser may stop it at any time.

import { failure } from "../common/client.js";
import { onSettingsChanged } from "../settings.js";
import { STACK_OVERFLOW, siteOf } from "../sites.js";
import { welcomeForm } from "./forms.js";
import { currentSource, describe, status, suggest } from "./sources.js";
import { applySettings, joinAfterLoad, tellTab } from "./tabs.js";

chrome.runtime.onMessage.addListener((request, sender, respond) => {
  handle(request, sender).then(respond, (error) => {
    respond(request.type !== "is-enabled" && failure(`Tagwise failed: ${error.message}`, "retry"));
  });
  return true;
});
chrome.runtime.onConnect.addListener((port) => {
  if (port.name === "form" && port.sender) welcomeForm(port, siteFor(port.sender));
});
chrome.commands.onCommand.addListener((type, tab) => tab?.id && tellTab(tab.id, type));
chrome.permissions.onAdded.addListener(applySettings);
chrome.permissions.onRemoved.addListener(applySettings);
// Without listeners for these two, nothing would start the worker after an update or a restart.
chrome.runtime.onInstalled.addListener(joinAfterLoad);
chrome.runtime.onStartup.addListener(joinAfterLoad);
onSettingsChanged(applySettings);
joinAfterLoad();

/**
 * @param {import("../common/messages.js").Request | import("../pages/site-options.js").TestRequest} request
 * @param {chrome.runtime.MessageSender} sender
 */
async function handle(request, sender) {
  switch (request.type) {
    case "suggest":
      return suggest(siteFor(sender, request.page), request.draft);
    case "status":
      return status(siteFor(sender, request.page));
    case "test": // It names a URL, which only the extension's own pages may do.
      return isOwnPage(sender) && describe(request.site, request.source);
    case "is-enabled":
      return Boolean(await currentSource(siteFor(sender)));
    case "shortcut":
      return (await chrome.commands.getAll()).find(({ name }) => name === "add-first")?.shortcut ?? "";
    case "open-options":
      return chrome.runtime.openOptionsPage();
  }
}

/**
 * A content script speaks for its own page alone. The popup names the page that it is over, if Tagwise runs there.
 * @param {chrome.runtime.MessageSender} sender
 * @param {string} [page]
 */
function siteFor(sender, page) {
  if (!isOwnPage(sender)) return siteOf(sender.url ?? "");
  return page ? siteOf(page) : STACK_OVERFLOW;
}

/** @param {chrome.runtime.MessageSender} sender */
function isOwnPage(sender) {
  return sender.origin === location.origin;
}
