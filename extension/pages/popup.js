// The toolbar popup: the switch, the state of the model, and tags for the page's draft or a pasted question.

import { find } from "../common/dom.js";
import { askWorker } from "../common/messages.js";
import { Watcher } from "../common/watcher.js";
import { Panel } from "../content/panel.js";
import { loadSettings, onSettingsChanged, saveSettings } from "../settings.js";
import { showStatus } from "./page.js";

/** @import { Answer, Draft, TabRequest } from "../common/messages.js" */

const enabled = find("#enabled", HTMLInputElement);
const question = find("#question", HTMLTextAreaElement);
const work = find("#work", HTMLElement);
const panel = new Panel({ verb: "Copy", take: copy, setHidden, retry, redraw, leave: () => panel.root.focus() });

/** @type {{ page?: string, draft?: Draft | null, hidden: string[] }} What the active tab has told of itself. */
let tab = { hidden: [] };
/** @type {Watcher | undefined} None while Tagwise is off. */
let watcher;
/** @type {(Answer & { message?: string }) | undefined} None while it is being checked. */
let status;
/** @type {Answer | undefined} */
let lastAnswer;
let [starts, checks] = [0, 0];
let copied = "";

work.append(panel.root);
find("#options", HTMLButtonElement).onclick = () => chrome.runtime.openOptionsPage();
enabled.onchange = () => saveSettings({ enabled: enabled.checked });
question.oninput = () => watcher?.touch();
onSettingsChanged(start);
start();

async function start() {
  const number = ++starts;
  const [settings, told] = await Promise.all([loadSettings(), tellTab({ type: "read-draft" })]);
  if (number !== starts) return;
  watcher?.stop();
  watcher = undefined;
  tab = { ...told, hidden: told?.draft ? told.hidden : tab.hidden };
  enabled.checked = settings.enabled;
  work.hidden = !settings.enabled;
  find("#paste", HTMLElement).hidden = Boolean(tab.draft);
  if (!settings.enabled) return say("Tagwise is off. It reads no drafts.", "neutral");
  if (!tab.draft) question.focus();
  watcher = new Watcher(() => tab.draft ?? pastedDraft(), onAnswer, tab.page);
  retry();
}

function retry() {
  watcher?.refresh();
  checkStatus();
}

async function checkStatus() {
  const number = ++checks;
  status = undefined;
  redraw();
  const answer = await askWorker({ type: "status", page: tab.page });
  if (number === checks) status = answer;
  redraw();
}

function onAnswer() {
  const answer = watcher?.answer;
  if (answer !== lastAnswer) {
    copied = "";
    if (answer && !answer.problem && status?.problem) checkStatus(); // It has recovered.
  }
  lastAnswer = answer;
  redraw();
}

/** After the present event: in the middle of a focus event, the page can't tell yet where the focus goes. */
function redraw() {
  setTimeout(draw);
}

function draw() {
  if (!watcher) return;
  const problem = status && ((!watcher.isWaiting && watcher.answer?.problem) || status.problem);
  if (problem) say(problem.message, "bad");
  else if (status) say(status.message ?? "", "good");
  else say(watcher.isStarting ? "Starting the model…" : "Connecting…", "neutral");
  const anyProblem = watcher.answer?.problem ?? problem;
  panel.show(watcher, {
    chosen: tab.draft?.tags ?? [],
    hidden: tab.hidden,
    hint: "Click a tag to copy it.",
    remark: copied ? { message: `Copied \`${copied}\`.` } : undefined,
    problem: anyProblem && { ...anyProblem, message: "No suggestions for now." }, // The status above says why.
  });
}

/** @type {typeof showStatus} Leaves an equal message alone, so that a screen reader doesn't announce it again. */
function say(message, tone) {
  if (find("#status", HTMLElement).textContent !== message.replaceAll("`", "")) showStatus(message, tone);
}

/** @param {string[]} names */
async function copy(names) {
  await navigator.clipboard.writeText(names.join(" "));
  copied = names.join(" ");
  redraw();
}

/** @param {string[]} names */
function setHidden(names) {
  tab.hidden = names;
  if (tab.draft) tellTab({ type: "set-hidden", names });
  redraw();
}

/** @param {TabRequest} message Most tabs have no content script to answer. */
async function tellTab(message) {
  const [active] = await chrome.tabs.query({ active: true, currentWindow: true });
  return active?.id ? chrome.tabs.sendMessage(active.id, message).catch(() => undefined) : undefined;
}

/** @returns {Draft} */
function pastedDraft() {
  const [title, ...lines] = question.value.trim().split("\n");
  return { title, body: lines.join("\n"), format: "markdown", tags: [] };
}
