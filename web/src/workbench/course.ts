import type { Part } from "../questions/judge";

/** The course as web/extension/workbench.py describes it. Paths start at the site's root. */
export interface Exercise {
  kind: "exercise";
  name: string;
  points: number;
  needs: string[];
  stub: string;
  /** The statement's example: a call, and a comment with what it returns. */
  example: string;
  /** Changes when the exercise's cases do. */
  edition: string;
  url: string;
}

interface Titled {
  name: string;
  title: string;
  points: number;
  url: string;
}

export interface Problem extends Titled {
  kind: "problem";
  /** A variant's code changes with its statement. Only a `Shown` has the known mistakes. */
  variants: { code: string; parts: Part[] }[];
}

/** One variant in full. Its texts are HTML, and `hints` gives the HTML of each mistake's hint. */
export interface Shown {
  code: string;
  statement: string;
  working: string;
  parts: (Part & { ask: string; labels: string[]; hints: Record<string, string> })[];
}

export interface Written extends Titled {
  kind: "written" | "plot";
  prompt: string;
  rubric: string[];
}

export type Question = Exercise | Problem | Written;

export interface Quiz {
  url: string;
  /** From the name of each question's record to its right options. */
  right: Record<string, string[]>;
}

export interface Chapter {
  title: string;
  url: string;
  exercises: Exercise[];
  others: (Problem | Written)[];
  /** The names of both, as they come in the workbook. */
  order: string[];
  quiz: Quiz | null;
  /** The names of the files in notebooks/ that its exercises may read. */
  data: string[];
  /** The workbook's last cell, which puts the answers to use. */
  finale: string;
}

export interface Course {
  title: string;
  wheel: string;
  /** The first cell of a download. */
  setup: string;
  progress: string;
  chapters: Chapter[];
}

const root = new URL("..", (document.currentScript as HTMLScriptElement).src);

export const siteUrl = (path: string): string => new URL(path, root).href;

export const exercisesOf = (course: Course): Exercise[] =>
  course.chapters.flatMap((chapter) => chapter.exercises);

export const questionsIn = ({ exercises, others, order }: Chapter): Question[] =>
  [...exercises, ...others].sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));

export const questionsOf = (course: Course): Question[] => course.chapters.flatMap(questionsIn);

export const problemsOf = (course: Course): Problem[] =>
  questionsOf(course).filter((question) => question.kind === "problem");

export async function fetchVariant({ name }: Problem, number: number): Promise<Shown> {
  const path = `_static/problems/${name}-${number}.json`;
  return (await fetch(siteUrl(path), { cache: "no-cache" })).json();
}

export async function fetchCourse(): Promise<Course> {
  const response = await fetch(siteUrl("_static/course.json"), { cache: "no-cache" });
  return response.json();
}
