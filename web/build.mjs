// Bundles each src/NAME/index.ts as NAME.js (and NAME.css, if it imports styles).
// The bundles go to _build/web, or to the folder given as an argument.
import { existsSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { writeLicences } from "./licences.mjs";
import { buildPython } from "./python.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const outdir = process.argv[2] ?? here("../_build/web");

await buildPython(`${outdir}/python`);
const { metafile } = await build({
  entryPoints: readdirSync(here("src"))
    .map((name) => ({ in: here(`src/${name}/index.ts`), out: name }))
    .filter((entry) => existsSync(entry.in)),
  outdir,
  bundle: true,
  minify: true,
  target: "es2023",
  metafile: true,
  logLevel: "warning",
});
writeLicences(Object.keys(metafile.inputs), `${outdir}/licences.json`);
