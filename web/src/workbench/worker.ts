/** The worker: downloads Python, NumPy and the checker, then hands tasks to autograder.student.page. */
import type { loadPyodide } from "pyodide";
import type { Message, Request } from "./messages";

/** Set by python.mjs: the size in bytes of each large file beside this script. */
declare const SIZES: Record<string, number>;

type Relay = (kind: "running" | "printed", text: string) => void;
type Serve = (task: string, relay: Relay, isWanted: () => boolean, file?: Uint8Array) => string;

const tell = (message: Message) => postMessage(message);
const beside = (file: string) => new URL(file, location.href).href;

async function download(url: string, init: RequestInit, count = (_: number) => {}): Promise<Blob> {
  const response = await fetch(url, init);
  if (!response.ok) throw new Error(`${url.split("/").at(-1)}: error ${response.status}`);
  const counter = new TransformStream<Uint8Array>({
    transform(chunk, stream) {
      count(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}

async function start({ site, wheel }: Request): Promise<Serve> {
  const total = Object.values(SIZES).reduce((sum, size) => sum + size);
  let loaded = 0;
  const count = (bytes: number) => {
    loaded += bytes;
    tell({ kind: "loading", share: loaded / total });
  };
  count(0);
  const files = new Map<string, Blob>();
  const keep = async (url: string, ...how: [RequestInit, typeof count?]) =>
    files.set(url, await download(url, ...how));
  await Promise.all([
    ...Object.keys(SIZES).map((file) => keep(beside(file), {}, count)),
    // The checker keeps its file name when an exercise changes.
    keep(site + wheel, { cache: "no-cache" }),
  ]);

  // Pyodide reports no progress and hangs on a failed download, so it is handed what we fetched.
  const network = fetch;
  globalThis.fetch = async (url, init) => {
    const headers = { "Content-Type": "application/wasm" };
    const file = files.get(`${url}`);
    return file ? new Response(file, { headers }) : network(url, init);
  };
  const module: { loadPyodide: typeof loadPyodide } = await import(beside("pyodide.mjs"));
  const python = await module.loadPyodide({ indexURL: beside(".") });
  globalThis.fetch = network;
  // The checker takes a module from anywhere else for the student's own.
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const [url, file] of files) {
    if (url === beside("packages.zip") || url === site + wheel)
      python.unpackArchive(await file.arrayBuffer(), "zip", { extractDir });
  }
  // An exercise opens its chapter's data by the bare name.
  python.runPython(`import os, shutil
if os.path.isdir(data := "${extractDir}/autograder/practice/data"):
    shutil.copytree(data, ".", dirs_exist_ok=True)`);
  const page = python.pyimport("autograder.student.page");
  return (task, relay, isWanted, file) =>
    page.serve(task, relay, python.toPy(file ?? new Uint8Array()), isWanted);
}

const POLL_MS = 100;

/**
 * A busy worker gets no messages, and shared memory needs headers that a static host does not send.
 * But it can see whether an object URL still opens.
 */
function watch(ticket?: string): () => boolean {
  let next = 0;
  return () => {
    if (!ticket || performance.now() < next) return true;
    try {
      const request = new XMLHttpRequest();
      request.open("GET", ticket, false);
      request.send();
    } catch {
      return false;
    }
    next = performance.now() + POLL_MS;
    return true;
  };
}

let serve: Serve | undefined;

function explain(error: unknown): string {
  const detail = (error instanceof Error ? error.message : "").trim().split("\n").at(-1) ?? "";
  // Recursion through a generator fills the browser's stack before it meets Python's limit.
  if (/call stack|too much recursion/.test(detail)) {
    return "Your code went too deep into recursion. Does every call reach a base case?";
  }
  const why = serve
    ? "Python crashed while it ran your code, and will start again. Your code is still here."
    : "Python could not start. Check your connection, and try again.";
  return detail ? `${why} (${detail})` : why;
}

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    serve ??= await start(data);
    tell({ kind: "running", text: "" });
    const task = JSON.stringify({ ...data.task, site: data.site });
    const reply = serve(task, (kind, text) => tell({ kind, text }), watch(data.ticket), data.file);
    tell({ kind: "reply", reply: JSON.parse(reply) });
  } catch (error) {
    tell({ kind: "failed", why: explain(error) });
  }
};
