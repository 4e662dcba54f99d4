// Finds examples that suit the model. None comes from its training questions, which may be private.

/** @import { Tag } from "./common/client.js" */
/** @typedef {{ label: string, tag: string, title: string, body: string }} Example */
import { searchTags, suggestMany } from "./server.js";
import { WRITTEN_EXAMPLES } from "./written-examples.js";

const FEWEST = 3;
const MOST = 5;
const TAGS_TRIED = 15;

/** @type {((topic: string) => [string, string])[]} */
const PATTERNS = [
  (topic) => [`What should I know about ${topic}?`, `I am new to ${topic}. Which mistakes do people make at first?`],
  (topic) => [`Where do I start with ${topic}?`, `What I have read on ${topic} disagrees. What matters most?`],
  (topic) => [`Have I misunderstood ${topic}?`, `I thought that I understood ${topic}, but now I am not so sure.`],
];

/**
 * The written examples that the model gets right, and if those are few, some made from its commonest tags.
 * `answer` is the model's to the first, which tells its version and threshold.
 * @param {AbortSignal} signal
 */
export async function findExamples(signal) {
  const { examples, answer, problem } = await tryOut(WRITTEN_EXAMPLES, signal);
  if (answer && examples.length < FEWEST) {
    const commonest = await searchTags("", TAGS_TRIED, signal);
    examples.push(...(await tryOut(commonest.map(exampleOn), signal)).examples);
  }
  return { examples: examples.slice(0, MOST), answer, problem };
}

/**
 * @param {Example[]} candidates
 * @param {AbortSignal} signal
 */
async function tryOut(candidates, signal) {
  const drafts = candidates.map(({ title, body }) => ({ title, body, format: "markdown" }));
  const { answers, problem } = await suggestMany(drafts, signal);
  const examples = candidates.filter(({ tag }, index) => answers[index]?.tags.some(({ name }) => name === tag));
  return { examples, answer: answers.at(0), problem };
}

/**
 * @param {Tag} tag
 * @param {number} index
 * @returns {Example}
 */
function exampleOn({ name }, index) {
  const topic = name.replaceAll("-", " ");
  const [title, body] = PATTERNS[index % PATTERNS.length](topic);
  return { label: `About ${topic}`, tag: name, title, body };
}
