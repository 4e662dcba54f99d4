// npm run zip: writes extension/, as last built, to dist/ as one package for each store.

import fs from "node:fs";
import AdmZip from "adm-zip";
import { filesBelow, inProject, runCommand } from "./support.js";

const MODEL = inProject("extension/engine/runtime/model/model.json");

/** @type {Record<string, (manifest: any) => void>} Each store objects to what only the other browser knows. */
const STORES = {
  chrome(manifest) {
    delete manifest.browser_specific_settings;
    delete manifest.background.scripts;
  },
  firefox(manifest) {
    delete manifest.minimum_chrome_version;
    delete manifest.background.service_worker;
    manifest.permissions = manifest.permissions.filter((/** @type {string} */ name) => name !== "offscreen");
  },
};

if (!fs.existsSync(MODEL)) await import("./build.js");

if (!process.exitCode) {
  await runCommand(async () => {
    const { version } = JSON.parse(fs.readFileSync(MODEL, "utf8"));
    fs.mkdirSync(inProject("dist"), { recursive: true });
    const zip = new AdmZip();
    zip.addLocalFile(inProject("LICENSE"));
    for (const file of filesBelow(inProject("extension"))) {
      zip.addFile(file, fs.readFileSync(inProject(`extension/${file}`)));
    }
    for (const [store, adapt] of Object.entries(STORES)) {
      const manifest = JSON.parse(fs.readFileSync(inProject("extension/manifest.json"), "utf8"));
      adapt(manifest);
      zip.updateFile("manifest.json", Buffer.from(JSON.stringify(manifest, null, 2)));
      fs.writeFileSync(inProject(`dist/tagwise-${store}.zip`), zip.toBuffer());
      console.log(`Wrote dist/tagwise-${store}.zip, with model ${version}.`);
    }
  });
}
