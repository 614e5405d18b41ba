/**
 * The work on a problem, and what it is worth. The best attempt counts, on whichever variant, but
 * none that is made after that variant's working was opened. No mark is saved: it is worked out
 * from the attempt that goes into the download, so the two cannot disagree.
 */
import type { Problem } from "../workbench/course";
import { type Attempt, type ProblemWork, problemWork } from "../workbench/store";
import type { Standing } from "../workbench/work";
import { isBlank, judgePart } from "./judge";

/** Variants count from 1, and go round. */
export const wrapped = ({ variants }: Problem, number: number): number =>
  ((number - 1) % variants.length) + 1;

export const variantOf = (problem: Problem, number: number) =>
  problem.variants[wrapped(problem, number) - 1];

const blank = (problem: Problem, variant: number): Attempt => ({
  variant: wrapped(problem, variant),
  code: variantOf(problem, variant).code,
  typed: {},
});

export const workOn = (problem: Problem): ProblemWork =>
  problemWork.get(problem.name) ?? { now: blank(problem, 1), checked: false, worked: [] };

function change(problem: Problem, fields: Partial<ProblemWork>): void {
  problemWork.set(problem.name, { ...workOn(problem), ...fields });
}

const statuses = (problem: Problem, { variant, typed }: Attempt) =>
  variantOf(problem, variant).parts.map((part) => judgePart(part, typed[part.name]).status);

export function creditOf(problem: Problem, attempt: Attempt): number {
  const all = statuses(problem, attempt);
  return all.filter((status) => status === "correct").length / all.length;
}

/** Whether the problem has been rewritten since this attempt. */
export const isOutdated = (problem: Problem, { variant, code }: Attempt): boolean =>
  variantOf(problem, variant).code !== code;

/** Whether a check of what is in the fields could count. */
function counts({ now, worked }: ProblemWork): boolean {
  return !worked.includes(now.code) && !Object.values(now.typed).every((text) => isBlank(text));
}

export function isWaiting(problem: Problem): boolean {
  const work = workOn(problem);
  return !work.checked && counts(work);
}

export function type(problem: Problem, typed: Attempt["typed"]): void {
  const now = { ...blank(problem, workOn(problem).now.variant), typed };
  change(problem, { now, checked: false });
}

export function checkProblem(problem: Problem): void {
  const work = workOn(problem);
  const { now, best } = work;
  const isNoWorse = !best || creditOf(problem, now) >= creditOf(problem, best);
  change(problem, { checked: true, best: counts(work) && isNoWorse ? now : best });
}

export function openWorking(problem: Problem): void {
  if (isWaiting(problem)) checkProblem(problem);
  const { now, worked } = workOn(problem);
  const { code } = variantOf(problem, now.variant);
  if (!worked.includes(code)) change(problem, { now: { ...now, code }, worked: [...worked, code] });
}

/** To the next variant that can earn points. When none is left, they all can again. */
export function moveOn(problem: Problem): void {
  if (isWaiting(problem)) checkProblem(problem);
  const { now, worked } = workOn(problem);
  const later = problem.variants.map((_, step) => blank(problem, now.variant + step + 1));
  const others = later.filter(({ code }) => code !== now.code);
  const fresh = others.find(({ code }) => !worked.includes(code));
  change(problem, {
    now: fresh ?? others[0] ?? later[0],
    checked: false,
    worked: fresh ? worked : [],
  });
}

export function restore(problem: Problem, attempt: Attempt): void {
  change(problem, { now: attempt, best: attempt, checked: true });
}

export function problemStanding(problem: Problem): Standing {
  const { best, worked } = workOn(problem);
  const credit = best ? creditOf(problem, best) : 0;
  const score = Math.round(problem.points * credit * 100) / 100;
  if (credit === 1) return { kind: "right", label: "✓ Right", score };
  if (best && isOutdated(problem, best)) {
    return { kind: "wrong", label: "Changed since you answered", score };
  }
  if (credit > 0) return { kind: "wrong", label: "✗ Partly right", score };
  if (isWaiting(problem)) return { kind: "unchecked", label: "Not checked", score };
  if (!best) {
    return { kind: "new", label: worked.length > 0 ? "Working read" : "Not started", score };
  }
  return statuses(problem, best).includes("wrong")
    ? { kind: "wrong", label: "✗ Not right yet", score }
    : { kind: "unchecked", label: "Could not be read", score };
}
