import { button, element, find } from "../common/dom.js";
import { noticeFor, Watcher } from "../common/watcher.js";
import { percent } from "../common/wording.js";
import { loadSettings, saveSettings } from "../settings.js";
import { showStatus, testConnection } from "./page.js";

const enabled = find("#enabled", HTMLInputElement);
const question = find("#question", HTMLTextAreaElement);
const remark = find("#remark", HTMLElement);
const pageDraft = await readActiveTab();
const watcher = new Watcher(() => pageDraft ?? pastedDraft(), showTags);

find("#paste", HTMLElement).hidden = Boolean(pageDraft);
find("#options", HTMLButtonElement).onclick = () => chrome.runtime.openOptionsPage();
question.oninput = () => watcher.touch();
enabled.onchange = () => saveSettings({ enabled: enabled.checked }).then(start);
start();

async function start() {
  const settings = await loadSettings();
  enabled.checked = settings.enabled;
  find("#work", HTMLElement).hidden = !settings.enabled;
  if (!settings.enabled) return showStatus("Tagwise is off. Nothing is sent.", "neutral");
  watcher.refresh();
  testConnection(settings);
}

/** @returns {Promise<import("../common/messages.js").Draft | null>} */
async function readActiveTab() {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  return tab?.id ? chrome.tabs.sendMessage(tab.id, { type: "read-draft" }).catch(() => null) : null;
}

/** @returns {import("../common/messages.js").Draft} */
function pastedDraft() {
  const [title, ...lines] = question.value.trim().split("\n");
  return { title, body: lines.join("\n"), format: "markdown", tags: [] };
}

function showTags() {
  const { tags = [], problem } = watcher.answer ?? {};
  find("#tags", HTMLElement).replaceChildren(...tags.map(tagItem));
  if (problem) showStatus(problem.message, "bad");
  remark.textContent = tags.length
    ? "Click a tag to copy it."
    : noticeFor(problem ? undefined : watcher.answer, pageDraft?.tags ?? []).message;
}

/** @param {import("../common/client.js").Suggestion} tag */
function tagItem({ name, confidence }) {
  async function onclick() {
    await navigator.clipboard.writeText(name);
    remark.textContent = `Copied ${name}.`;
  }
  const properties = { ariaLabel: `Copy ${name}, ${percent(confidence)} likely`, onclick };
  return element("li", {}, button(properties, element("b", {}, name), " ", percent(confidence)));
}
