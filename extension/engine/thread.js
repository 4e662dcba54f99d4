// Runs the Python core under Pyodide, one request at a time and with one model in memory.

import { failure } from "../common/client.js";
import { folders } from "../database.js";
import { MODEL_INDEX, RUNTIME } from "./built.js";
// biome-ignore lint/suspicious/noTsIgnore: the error is there only until the extension is built.
// @ts-ignore
import { loadPyodide } from "./runtime/pyodide.mjs";

/** @typedef {{ folderId: string | null, request: object }} Job */

const python = startPython();
/** @type {Job["folderId"] | undefined} */
let openFolderId;
let queue = Promise.resolve();

self.onmessage = ({ data }) => {
  queue = queue
    .then(() => run(data))
    .then(
      (answer) => postMessage({ answer }),
      // Only the kind of a Python error is passed on, since its text could quote the draft.
      (error) => postMessage({ crash: error.type ?? String(error) }),
    );
};

/** @param {Job} job */
async function run({ folderId, request }) {
  if (folderId !== openFolderId) {
    openFolderId = undefined;
    const fault = await openModel(await (folderId === null ? builtInFiles() : folders.get(folderId)));
    if (fault) return failure(fault, "options");
    openFolderId = folderId;
  }
  return JSON.parse((await python).bridge.answer(JSON.stringify(request)));
}

async function startPython() {
  const archive = download("packages.zip").then((response) => response.bytes());
  /** @type {import("pyodide").PyodideAPI} */
  const pyodide = await loadPyodide({ indexURL: RUNTIME.href, packageBaseUrl: RUNTIME.href });
  pyodide.unpackArchive(await archive, "zip", { extractDir: "/packages" });
  free(await archive);
  pyodide.runPython("import sys; sys.path.append('/packages')");
  return { files: pyodide.FS, bridge: pyodide.pyimport("bridge") };
}

/**
 * @param {{ path: string, content: Blob | Response }[] | undefined} folder
 * @returns {Promise<string | undefined>} What is wrong with it.
 */
async function openModel(folder) {
  if (!folder) return "The model folder is no longer stored in this browser. Choose it again in the options.";
  const [{ files, bridge }, ...contents] = await Promise.all([python, ...folder.map(({ content }) => content.bytes())]);
  for (const [index, { path }] of folder.entries()) {
    files.mkdirTree(`/models/${path.slice(0, path.lastIndexOf("/"))}`);
    files.writeFile(`/models/${path}`, contents[index], { canOwn: true });
  }
  const fault = bridge.open_model(`/models/${folder[0].path.split("/")[0]}`);
  contents.forEach(free);
  return fault;
}

/** @param {Uint8Array<ArrayBuffer>} bytes An idle thread collects no garbage, so it would keep them. */
function free(bytes) {
  bytes.buffer.transfer(0);
}

async function builtInFiles() {
  /** @type {string[]} */
  const paths = await (await fetch(MODEL_INDEX)).json();
  return Promise.all(paths.map(async (path) => ({ path, content: await download(path) })));
}

/** @param {string} path */
function download(path) {
  return fetch(new URL(path.split("/").map(encodeURIComponent).join("/"), RUNTIME));
}
