// What `npm run build` puts beside this file. A fresh clone has none of it.

export const RUNTIME = new URL("runtime/", import.meta.url);

/** The size of each file in `RUNTIME`, by its path. */
export const FILE_SIZES = new URL("files.json", RUNTIME);

let wasFound = false;

export async function isBuilt() {
  wasFound ||= await fetch(FILE_SIZES).then(
    ({ ok }) => ok,
    () => false,
  );
  return wasFound;
}
