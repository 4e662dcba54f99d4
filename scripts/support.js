// What the build and the packaging share.

import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @param {string} relative */
export function inProject(relative) {
  return fileURLToPath(new URL(`../${relative}`, import.meta.url));
}

/**
 * Paths with forward slashes, without hidden files such as .git and .DS_Store.
 * @param {string} folder
 * @returns {string[]}
 */
export function filesBelow(folder) {
  return fs
    .readdirSync(folder)
    .filter((name) => !name.startsWith(".") && name !== "__pycache__")
    .sort()
    .flatMap((name) => {
      const child = path.join(folder, name);
      return fs.statSync(child).isDirectory() ? filesBelow(child).map((file) => `${name}/${file}`) : [name];
    });
}

/** @param {() => Promise<void>} command If it fails, the user gets its message and no stack. */
export async function runCommand(command) {
  try {
    await command();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
