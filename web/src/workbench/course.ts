/** The course as web/extension/workbench.py describes it. Paths start at the site's root. */
export interface Exercise {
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

export interface Chapter {
  title: string;
  url: string;
  exercises: Exercise[];
  /** The workbook's last cell, which puts the answers to use. */
  finale: string;
}

export interface Course {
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

export async function fetchCourse(): Promise<Course> {
  const response = await fetch(siteUrl("_static/course.json"), { cache: "no-cache" });
  return response.json();
}
