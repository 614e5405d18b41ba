// Puts all that the page needs to run Python in one folder: Pyodide, NumPy and our worker.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { precompiled } from "./precompile.mjs";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const PYODIDE = here("node_modules/pyodide");
const COPIED = ["pyodide.asm.wasm", "pyodide.mjs", "pyodide.asm.mjs", "pyodide-lock.json"];
const LARGE = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.zip"];

/** The path of NumPy's wheel, which pip downloads once and checks by its hash. */
function numpyWheel() {
  const requirements = here("browser-requirements.txt");
  const [, hash] = readFileSync(requirements, "utf8").match(/sha256:(\w+)/);
  const { info } = JSON.parse(readFileSync(join(PYODIDE, "pyodide-lock.json"), "utf8"));
  const cache = here(`node_modules/.cache/numpy-${info.abi_version}-${hash.slice(0, 12)}`);
  if (!existsSync(cache) || readdirSync(cache).length === 0) {
    const download = ["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"];
    const platform = `--platform=pyemscripten_${info.abi_version}_wasm32`;
    const target = [platform, `--python-version=${info.python}`, `--dest=${cache}`];
    execFileSync("python", [...download, ...target, "-r", requirements], { stdio: "inherit" });
  }
  return join(cache, readdirSync(cache)[0]);
}

export async function buildPython(folder) {
  const libraries = await precompiled(numpyWheel());
  rmSync(folder, { recursive: true, force: true });
  for (const file of COPIED) cpSync(join(PYODIDE, file), join(folder, file));
  cpSync(libraries, folder, { recursive: true });
  const sizes = LARGE.map((file) => [file, statSync(join(folder, file)).size]);
  await build({
    entryPoints: [here("src/workbench/worker.ts")],
    outdir: folder,
    define: { SIZES: JSON.stringify(Object.fromEntries(sizes)) },
    format: "esm",
    minify: true,
    logLevel: "warning",
  });
}
