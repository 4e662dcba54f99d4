// What `npm run build` puts beside this file. A fresh clone has none of it.

export const RUNTIME = new URL("runtime/", import.meta.url);

/** The paths of the built-in model's files, below `RUNTIME`. */
export const MODEL_INDEX = new URL("model-files.json", RUNTIME);

let wasFound = false;

export async function isBuilt() {
  wasFound ||= await fetch(MODEL_INDEX).then(
    ({ ok }) => ok,
    () => false,
  );
  return wasFound;
}
