// Runs the Python core under Pyodide, one request at a time and with one model in memory.

import { failure } from "../common/client.js";
import { folders } from "../database.js";
import { RUNTIME } from "./built.js";
import { builtFiles, free, readFiles } from "./files.js";
// biome-ignore lint/suspicious/noTsIgnore: the error is there only until the extension is built.
// @ts-ignore
import { loadPyodide } from "./runtime/pyodide.mjs";

/** @typedef {{ folderId: string | null, request: object }} Job */

const UNPACK = `
import os, shutil, sys
shutil.unpack_archive("/packages.zip", "/packages")
os.remove("/packages.zip")
sys.path.append("/packages")`;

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
    const fault = await openModel(await (folderId === null ? builtFiles("model/") : folders.get(folderId)));
    if (fault) return failure(fault, "options");
    openFolderId = folderId;
  }
  return JSON.parse((await python).bridge.answer(JSON.stringify(request)));
}

async function startPython() {
  const [pyodide, [archive]] = await Promise.all([
    loadPyodide({ indexURL: RUNTIME.href, packageBaseUrl: RUNTIME.href }),
    builtFiles("packages.zip").then(readFiles),
  ]);
  pyodide.FS.writeFile("/packages.zip", archive.bytes, { canOwn: true });
  pyodide.runPython(UNPACK);
  free(archive);
  return { fileSystem: pyodide.FS, bridge: pyodide.pyimport("bridge") };
}

/**
 * @param {import("./files.js").File[] | undefined} folder
 * @returns {Promise<string | undefined>} What is wrong with it.
 */
async function openModel(folder) {
  if (!folder) return "The model folder is no longer stored in this browser. Choose it again in the options.";
  const [{ fileSystem, bridge }, files] = await Promise.all([python, readFiles(folder)]);
  for (const { path, bytes } of files) {
    fileSystem.mkdirTree(`/models/${path.slice(0, path.lastIndexOf("/"))}`);
    fileSystem.writeFile(`/models/${path}`, bytes, { canOwn: true });
  }
  const fault = bridge.open_model(`/models/${files[0].path.split("/")[0]}`);
  files.forEach(free);
  return fault;
}
