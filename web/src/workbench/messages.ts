/** What the page and the worker say to each other. autograder/student/page.py reads a `Task`. */
import type { Attempt } from "./store";

export interface Press {
  action: "run" | "check" | "advise";
  name: string;
  example: string;
  /** The text of every editor, in course order. */
  answers: Record<string, string>;
  /** For "run": the call to make, if not the example's. */
  call?: string;
  /** For "advise": whether the answer had to be stopped, and so has no verdict. */
  stopped?: boolean;
}

/** A lesson's cell, and the earlier code that it needs. The reply is `{ error: string }`. */
export interface CellRun {
  action: "cell";
  name: string;
  earlier: string;
  code: string;
}

export type Task = Press | CellRun | { action: "load"; name: string };

export interface Request {
  site: string;
  wheel: string;
  task: Task;
  file?: Uint8Array;
  /** An object URL, which the page revokes to call the task off. */
  ticket?: string;
}

export interface Outcome {
  html: string;
  mark?: { status: string; credit: number };
  /** Whether the verdict leaves a line to look for. */
  unexplained?: boolean;
  /** The answers that were run, and the helpers that they looked for in other editors. */
  uses: string[];
  helpers: string[];
  /** Why a grader's Python may not run this code, if there is a reason. */
  warning: string;
}

export interface Findings {
  html: string;
  /** Each is an editor's name and a line in it. */
  lines: [string, number][];
}

export interface Loaded {
  answers: Record<string, string>;
  problems?: Record<string, Attempt>;
  written?: Record<string, string>;
  unreadable?: string;
}

/** The text of "waiting" and "running" names the exercise that Python is at work on. */
export type News =
  { kind: "loading"; share: number } | { kind: "waiting" | "running" | "printed"; text: string };

export type Message = News | { kind: "reply"; reply: unknown } | { kind: "failed"; why: string };
