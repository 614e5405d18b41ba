/** The page's end of the worker that runs Python. It does one task at a time. */
import { type Course, siteUrl } from "./course";
import type { Message, News, Task } from "./messages";

export type Listener = (news: News) => void;

let worker: Worker | undefined;
let current: { name: string; abandon: (why: string) => void } | undefined;
/** Settles when the latest task has ended, in whatever way. */
let queue: Promise<unknown> = Promise.resolve();

/** Ending the worker is the only way to end a loop. The next task starts another. */
export function stop(why = "Stopped. Your code is still here."): void {
  if (!current) return;
  worker?.terminate();
  worker = undefined;
  current.abandon(why);
  current = undefined;
}

export function ask<Reply>(course: Course, task: Task, listener: Listener, file?: Uint8Array) {
  const perform = (resolve: (reply: Reply) => void, reject: (error: Error) => void) => {
    current = { name: task.name, abandon: (why) => reject(new Error(why)) };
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
    worker.postMessage({ site: siteUrl(""), wheel: course.wheel, task, file });
  };
  if (current) listener({ kind: "waiting", text: current.name });
  const reply = queue.then(() => new Promise(perform));
  queue = reply.catch(() => {});
  return reply;
}
