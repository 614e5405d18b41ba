// Runs precompile.py, and keeps what it makes until Pyodide, NumPy or the checker changes.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { setFlagsFromString } from "node:v8";
import { loadPyodide } from "pyodide";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const [SCRIPT, CHECKER] = [here("precompile.py"), here("../autograder")];
const STDLIB = here("node_modules/pyodide/python_stdlib.zip");
const CACHE = here("../_build/precompiled");

function digest(wheel) {
  const sources = readdirSync(CHECKER, { recursive: true }).filter((file) => file.endsWith(".py"));
  const hash = createHash("sha256");
  for (const file of [SCRIPT, STDLIB, wheel, ...sources.sort().map((f) => join(CHECKER, f))]) {
    hash.update(readFileSync(file));
  }
  return hash.digest("hex").slice(0, 12);
}

/** The folder that holds packages.zip and python_stdlib.zip. */
export async function precompiled(wheel) {
  const [folder, draft] = [join(CACHE, digest(wheel)), join(CACHE, "draft")];
  if (existsSync(folder)) return folder;
  rmSync(CACHE, { recursive: true, force: true });
  cpSync(STDLIB, join(draft, basename(STDLIB)));
  // Optimizing all but the hottest of Python's own code would take longer than it saves.
  setFlagsFromString("--wasm-tiering-budget=1000000000");
  const python = await loadPyodide();
  python.mountNodeFS("/wheel", dirname(wheel));
  python.mountNodeFS("/checker", CHECKER);
  python.mountNodeFS("/out", draft);
  python.runPython(readFileSync(SCRIPT, "utf8"));
  python.globals.get("precompile")(`/wheel/${basename(wheel)}`, "/checker", "/out");
  renameSync(draft, folder);
  return folder;
}
