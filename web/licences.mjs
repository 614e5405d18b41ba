// Gathers the licence of every npm package that went into a bundle, for the site's Licences page.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE = /^(.*node_modules\/((?:@[^/]+\/)?[^/]+))\//;

export function writeLicences(bundledFiles, target) {
  const licences = {};
  for (const [, folder, name] of bundledFiles.map((file) => file.match(PACKAGE) ?? [])) {
    if (!name || name in licences) continue;
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} is in a bundle, and comes without its licence.`);
    licences[name] = readFileSync(join(folder, file), "utf8");
  }
  writeFileSync(target, JSON.stringify(licences));
}
