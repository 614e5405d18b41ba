/** What the page and the worker say to each other. autograder/student/page.py reads a `Task`. */
export interface Task {
  action: "run" | "check";
  name: string;
  example: string;
  cells: { name: string; typed: string; code: string }[];
}

export interface Request {
  site: string;
  wheel: string;
  setup: string;
  task: Task;
}

export interface Reply {
  html: string;
  mark?: { status: string; credit: number };
}

export type News =
  { kind: "loading"; share: number } | { kind: "running" } | { kind: "printed"; text: string };

export type Message = News | { kind: "reply"; reply: Reply } | { kind: "failed"; why: string };
