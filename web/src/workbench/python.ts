/** The page's end of the worker that runs Python. It does one task at a time. */
import { type Course, siteUrl } from "./course";
import type { Message, News, Request, Task } from "./messages";

type Site = Pick<Course, "wheel">;
export type Listener = (news: News) => void;

let worker: Worker | undefined;
let current: { name: string; abandon: (why: string) => void } | undefined;
/** Settles when the latest task has ended, in whatever way. */
let queue: Promise<unknown> = Promise.resolve();

/** Asks the task that is running in the background, if any, to end. */
let giveWay: (() => void) | undefined;

/** How long a background task may take to give way, and to finish, before Python is ended. */
const [GRACE_MS, BACKGROUND_MS] = [3000, 60_000];
export const STOPPED = "Stopped. Your code is still here.";

/** Ending the worker is the only way to end a loop. The next task starts another. */
export function stop(why = STOPPED): void {
  if (!current) return;
  worker?.terminate();
  worker = undefined;
  current.abandon(why);
  current = undefined;
}

export function ask<Reply>(course: Site, task: Task, listener: Listener, file?: Uint8Array) {
  if (giveWay) giveWay();
  else if (current) listener({ kind: "waiting", text: current.name });
  return enqueue<Reply>(course, { task, file }, listener);
}

/** Does a task that yields to all others, and begins again after them. Null if it cannot finish. */
export async function askWhenIdle<Reply>(course: Site, task: Task, signal: AbortSignal) {
  for (;;) {
    const last = queue;
    await last;
    // Lets a series of tasks, such as a check of all answers, queue its next one first.
    await new Promise((resolve) => setTimeout(resolve));
    if (signal.aborted) return null;
    if (last !== queue) continue;
    const { reply, gaveWay } = await inBackground<Reply>(course, task, signal);
    if (reply || !gaveWay) return reply;
  }
}

async function inBackground<Reply>(course: Site, task: Task, signal: AbortSignal) {
  const ticket = URL.createObjectURL(new Blob(["wanted"]));
  let [gaveWay, isRunning, timer] = [false, false, 0];
  const setDeadline = () => {
    clearTimeout(timer);
    if (isRunning) timer = setTimeout(() => stop(), gaveWay ? GRACE_MS : BACKGROUND_MS);
  };
  const callOff = () => {
    if (gaveWay) return;
    gaveWay = true;
    URL.revokeObjectURL(ticket);
    setDeadline();
  };
  giveWay = callOff;
  signal.addEventListener("abort", callOff);
  try {
    const reply = await enqueue<Reply | null>(course, { task, ticket }, ({ kind }) => {
      if (kind !== "running" || isRunning) return;
      isRunning = true;
      setDeadline();
    });
    return { reply, gaveWay };
  } catch {
    return { reply: null, gaveWay: false };
  } finally {
    clearTimeout(timer);
    giveWay = undefined;
    signal.removeEventListener("abort", callOff);
    URL.revokeObjectURL(ticket);
  }
}

function enqueue<Reply>(course: Site, job: Omit<Request, "site" | "wheel">, listener: Listener) {
  const perform = (resolve: (reply: Reply) => void, reject: (error: Error) => void) => {
    current = { name: job.task.name, abandon: (why) => reject(new Error(why)) };
    worker ??= new Worker(siteUrl("_static/python/worker.js"), { type: "module" });
    worker.onerror = () => stop("Python could not start. Check your connection, and try again.");
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.kind === "failed") stop(data.why);
      else if (data.kind !== "reply") listener(data);
      else {
        current = undefined;
        resolve(data.reply as Reply);
      }
    };
    worker.postMessage({ site: siteUrl(""), wheel: course.wheel, ...job });
  };
  const reply = queue.then(() => new Promise(perform));
  queue = reply.catch(() => {});
  return reply;
}
