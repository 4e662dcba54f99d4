/** @import {Problem, Suggestion as Tag} from "./common/client.js" */
import { callFunction } from "./common/client.js";
import { find, setText } from "./common/dom.js";
import { EXAMPLES } from "./examples.js";
import { highlight } from "./highlight.js";
import { showEvidence, showTags } from "./results.js";

const PAUSE_MS = 200;
const ROWS = 6;

const title = find("#title", HTMLTextAreaElement);
const body = find("#body", HTMLTextAreaElement);
const format = find("#format", HTMLSelectElement);
const threshold = find("#threshold", HTMLInputElement);
const unlock = find("#unlock", HTMLFormElement);
const keyField = find("#key", HTMLInputElement);

/** @type {Tag[]} */
let tags = [];
let selectedName = "";
let key = "";
let thresholdSet = false;
let pending = new AbortController();
let pause = 0;

function render() {
  const selected = tags.find((tag) => tag.name === selectedName) ?? tags[0];
  showTags(tags, selected, threshold.valueAsNumber);
  showEvidence(selected);
  for (const field of [title, body]) {
    find(`#${field.id}-marks`, HTMLElement).replaceChildren(highlight(field.value, selected?.evidence ?? []));
  }
}

async function refresh() {
  pending.abort();
  pending = new AbortController();
  const { signal } = pending;
  /** @param {object} request */
  const ask = (request) =>
    callFunction(new URL("./", location.href), request, { apiKey: key, signal, timeoutSeconds: 20 });
  if (!thresholdSet) {
    const standard = (await ask({})).threshold;
    thresholdSet = standard !== undefined;
    threshold.valueAsNumber = standard ?? threshold.valueAsNumber;
  }
  // Asking for tags of any confidence lets the slider work without further requests.
  const draft = { title: title.value, body: body.value, format: format.value };
  const answer = await ask({ ...draft, threshold: 0, limit: ROWS, explain: true });
  if (signal.aborted) return;
  tags = answer.tags;
  if (answer.problem) {
    showProblem(answer.problem);
  } else {
    unlock.hidden = true;
    setText("#problem", "");
    setText("#model", `Model ${answer.model} ·`);
  }
  render();
}

/** @param {Problem} problem */
function showProblem({ message, status }) {
  const needsKey = status === 401;
  if (needsKey && unlock.hidden) {
    unlock.hidden = false;
    if (document.activeElement === document.body) keyField.focus();
  }
  setText("#key-note", needsKey ? message : "");
  setText("#problem", needsKey ? "" : message.replaceAll("`", ""));
}

for (const example of EXAMPLES) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: example.label });
  button.addEventListener("click", () => {
    [title.value, body.value, format.value] = [example.title, example.body, "markdown"];
    [tags, selectedName] = [tags.map((tag) => ({ ...tag, evidence: [] })), ""];
    render();
    refresh();
  });
  find("#examples", HTMLElement).append(button);
}

find("#draft", HTMLElement).addEventListener("input", () => {
  render();
  clearTimeout(pause);
  pause = window.setTimeout(refresh, PAUSE_MS);
});

title.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  body.focus();
});

find("#tags", HTMLElement).addEventListener("change", () => {
  selectedName = find("#tags :checked", HTMLInputElement).value;
  render();
});

threshold.addEventListener("input", () => {
  thresholdSet = true;
  render();
});

unlock.addEventListener("submit", async (event) => {
  event.preventDefault();
  key = keyField.value.trim();
  await refresh();
  if (unlock.hidden) title.focus();
});

refresh();
