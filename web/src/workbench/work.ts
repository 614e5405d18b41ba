/** The student's work as a whole: the answers, and where each stands. */
import { type Course, type Exercise, exercisesOf } from "./course";
import { type Basis, basisOf, stillHolds, type Texts } from "./freshness";
import type { Outcome } from "./messages";
import { ask, type Listener } from "./python";
import { answers, marks, type Trouble } from "./store";

export const answerTo = (exercise: Exercise): string =>
  answers.get(exercise.name)?.code ?? exercise.stub;

export const isStarted = (exercise: Exercise, code = answerTo(exercise)): boolean =>
  !["", exercise.stub].includes(code.trim());

export const currentTexts = (course: Course): Texts =>
  Object.fromEntries(exercisesOf(course).map((exercise) => [exercise.name, answerTo(exercise)]));

/** Puts other code in an answer's place, in a way that can be undone. */
export function replaceAnswer(exercise: Exercise, code: string): void {
  const replaced = isStarted(exercise) ? answerTo(exercise) : undefined;
  answers.set(exercise.name, { code, replaced });
}

export interface Standing {
  kind: "right" | "wrong" | "unchecked" | "notebook" | "written" | "new";
  label: string;
  score: number;
  warning?: string;
}

export function standing(texts: Texts, exercise: Exercise): Standing {
  const started = isStarted(exercise);
  if (exercise.needs.length > 0) {
    const label = started ? "Saved, not checked here" : "In the notebook";
    return { kind: "notebook", label, score: 0 };
  }
  if (!started) return { kind: "new", label: "Not started", score: 0 };
  const mark = marks.get(exercise.name);
  if (!mark || !stillHolds(mark, texts, exercise)) {
    return { kind: "unchecked", label: mark ? "Needs a new check" : "Not checked", score: 0 };
  }
  const { warning } = mark;
  const score = Math.round(exercise.points * mark.credit * 100) / 100;
  if (mark.status === "correct") {
    const label = warning ? "⚠ May fail when graded" : "✓ Right";
    return { kind: "right", label, score, warning };
  }
  return { kind: "wrong", label: score > 0 ? "✗ Partly right" : "✗ Not right yet", score, warning };
}

/** Runs or checks an answer. A check's mark is saved. */
export async function attempt(
  course: Course,
  exercise: Exercise,
  action: "run" | "check",
  listener: Listener,
  call?: string,
): Promise<Outcome & Basis> {
  const { name, example } = exercise;
  const texts = currentTexts(course);
  const outcome = await ask<Outcome>(
    course,
    { action, name, example, answers: texts, call },
    listener,
  );
  const basis = basisOf(outcome.uses, outcome.helpers, texts, exercise);
  if (outcome.mark) marks.set(name, { ...outcome.mark, ...basis, warning: outcome.warning });
  return { ...outcome, ...basis };
}

export const TROUBLES: Record<Trouble, string> = {
  blocked:
    "This browser does not let the site save anything. Download your work before you leave the page.",
  full: "Not saved: this browser's storage is full. Download your work before you leave the page.",
  unknown:
    "An answer is saved in a form that this version of the site cannot read, and we have left it " +
    "untouched. Try reloading. Until then, what you type in its place is kept only by downloading it.",
};
