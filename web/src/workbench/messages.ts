/** What the page and the worker say to each other. autograder/student/page.py reads a `Task`. */
export interface Press {
  action: "run" | "check";
  name: string;
  example: string;
  /** The text of every editor, in course order. */
  answers: Record<string, string>;
}

export type Task = Press | { action: "load"; name: string };

export interface Request {
  site: string;
  wheel: string;
  task: Task;
  file?: Uint8Array;
}

export interface Outcome {
  html: string;
  mark?: { status: string; credit: number };
  /** The answers that were run, and the helpers that they looked for in other editors. */
  uses: string[];
  helpers: string[];
  /** Why a grader's Python may not run this code, if there is a reason. */
  warning: string;
}

export interface Loaded {
  answers: Record<string, string>;
  unreadable?: string;
}

/** The text of "waiting" and "running" names the exercise that Python is at work on. */
export type News =
  { kind: "loading"; share: number } | { kind: "waiting" | "running" | "printed"; text: string };

export type Message = News | { kind: "reply"; reply: unknown } | { kind: "failed"; why: string };
