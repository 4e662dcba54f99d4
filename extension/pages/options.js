import { isLocal } from "../common/client.js";
import { find } from "../common/dom.js";
import { addressFault, loadSettings, saveSettings } from "../settings.js";
import { showStatus, testConnection } from "./page.js";

const form = find("form", HTMLFormElement);
const { enabled, amount, blockedTags, url, agreed, apiKey } = form;
const stored = await loadSettings();
let { agreedOrigin } = stored;

enabled.checked = stored.enabled;
amount.value = stored.amount;
blockedTags.value = stored.blockedTags.join(" ");
url.value = stored.url;
apiKey.value = stored.apiKey;
checkAddress();

url.oninput = checkAddress;
agreed.onchange = () => {
  agreedOrigin = agreed.checked ? new URL(url.value).origin : "";
};
form.oninput = () => showStatus("Not saved yet.", "neutral");
form.onsubmit = async (event) => {
  event.preventDefault();
  await saveSettings(entered());
  if (remoteAddress() && !agreed.checked) showStatus("Saved. Nothing is sent until you agree above.", "neutral");
  else showStatus("Saved.", "good");
};
find("#test", HTMLButtonElement).onclick = () => form.reportValidity() && testConnection(entered());
form.inert = false;

function remoteAddress() {
  return addressFault(url.value) || isLocal(new URL(url.value)) ? null : new URL(url.value);
}

/** Agreement is for one origin, so another address clears the box. */
function checkAddress() {
  const remote = remoteAddress();
  url.setCustomValidity(addressFault(url.value));
  find("#consent", HTMLElement).hidden = !remote;
  find("#host", HTMLElement).textContent = remote?.host ?? "";
  agreed.checked = remote?.origin === agreedOrigin;
}

/** @returns {import("../settings.js").Settings} */
function entered() {
  return {
    version: stored.version,
    enabled: enabled.checked,
    url: url.value.trim(),
    apiKey: apiKey.value.trim(),
    agreedOrigin: agreed.checked ? agreedOrigin : "",
    amount: amount.value,
    blockedTags: blockedTags.value.toLowerCase().match(/[^\s,;[\]]+/g) ?? [],
  };
}
