// Says in words how things stand: what was found, why nothing was, or what went wrong.

/** @import { Problem, Suggestion } from "./common/client.js" */
import { find, setText, withCode } from "./common/dom.js";
import { currentDraft, hasText } from "./drafts.js";
import { threshold } from "./threshold.js";

const notice = find("#notice", HTMLElement);
const retry = find("#retry", HTMLButtonElement);
const unlock = find("#unlock", HTMLFormElement);
const clock = new Intl.DateTimeFormat("en", { timeStyle: "medium" });

/**
 * @param {Suggestion[]} tags
 * @param {number} room
 */
export function showOutcome(tags, room) {
  const suggested = Math.min(room, tags.filter((tag) => tag.confidence >= threshold()).length);
  if (!room) say("full", "That makes five tags.", "A question takes no more. Remove one to see others.");
  else if (suggested) say("found", `${suggested} suggested.`, "Click a tag to pick it.");
  else if (!hasText(currentDraft())) say("empty", "Tags appear here as you write.");
  else {
    const headline = `No ${currentDraft().tags.length ? "other " : ""}tag is confident enough.`;
    say("unsure", headline, tags.length ? "" : "Say more about the topic."); // A second line would move the slider.
  }
}

/** @param {boolean} isSlow Until then the wait is too short to speak of. */
export function showWaiting(isSlow) {
  say(isSlow ? "waiting" : "empty", isSlow ? "Waiting for the server…" : "");
}

/**
 * @param {Problem} problem
 * @param {Date} time Shown so that trying again visibly does something, even if it fails at once.
 */
export function showProblem({ message, status, remedy }, time) {
  if (status === 401) {
    say("empty", "Enter the API key to see tags.");
    setText("#key-note", message);
  } else if (remedy) say("failed", message, `Tried at ${clock.format(time)}.`);
  else say("unsure", message);
}

/** @param {boolean} isNeeded */
export function askForKey(isNeeded) {
  if (unlock.hidden !== isNeeded) return;
  const takesFocus = isNeeded ? document.activeElement === document.body : unlock.matches(":focus-within");
  unlock.hidden = !isNeeded;
  if (takesFocus) find(isNeeded ? "#key" : "#title", HTMLElement).focus();
}

/**
 * @param {"found" | "full" | "unsure" | "empty" | "waiting" | "failed"} kind
 * @param {string} headline
 */
function say(kind, headline, detail = "") {
  const strong = find("#headline", HTMLElement);
  if (strong.textContent !== headline.replaceAll("`", "")) strong.replaceChildren(...withCode(headline));
  setText("#detail", detail);
  notice.className = kind;
  const canRetry = kind === "waiting" || kind === "failed";
  if (!canRetry && retry.matches(":focus")) find("#results-heading", HTMLElement).focus();
  retry.hidden = !canRetry;
}
