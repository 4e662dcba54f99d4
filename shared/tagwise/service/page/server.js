// Calls to the function that served this page.

/** @import { Answer, Problem, Tag } from "./common/client.js" */
import { callFunction, fetchJson } from "./common/client.js";

let apiKey = ""; // In memory only, so a reload asks again.

/** @param {string} key */
export function useKey(key) {
  apiKey = key;
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 */
export function suggest(request, signal) {
  return callFunction(new URL("./", location.href), request, { apiKey, signal });
}

/**
 * @param {object[]} drafts
 * @param {AbortSignal} signal
 * @returns {Promise<{ answers: Answer[], problem?: Problem }>}
 */
export async function suggestMany(drafts, signal) {
  const { reply, problem } = await fetchJson(new URL("batch", location.href), { drafts }, { apiKey, signal });
  return { answers: reply?.results ?? [], problem };
}

/**
 * The tags that match, or for an empty query the commonest. A failure gives none.
 * @param {string} query
 * @param {number} limit
 * @param {AbortSignal} signal
 * @returns {Promise<Tag[]>}
 */
export async function searchTags(query, limit, signal) {
  const url = new URL(`tags?${new URLSearchParams({ q: query, limit: String(limit) })}`, location.href);
  return (await fetchJson(url, undefined, { apiKey, signal })).reply?.tags ?? [];
}
