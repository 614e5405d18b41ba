/** Judges one part of a problem, with the rules and the words of autograder/judge/problems.py. */
import { CannotRead, lettersOf, readings } from "./reading";

/** So that an answer on the very edge of the tolerance is not lost to binary fractions. */
const SLACK = 1e-9;
/** The grader keeps no more of an answer than this. */
const KEPT = 300;

export interface Part {
  /** A problem's only part has no name. */
  name: string;
  options: string[];
  /** The number, or the index of the option. */
  right: number;
  within: number;
  mistakes?: [number, string][];
}

export interface Finding {
  status: "correct" | "wrong" | "error" | "not attempted";
  advice: string;
}

export const isBlank = (text = ""): boolean => /^[ .]*$/.test(text);

/** The text as it is judged and handed in. An option that would be cut short goes by its letter. */
export function asHandedIn({ options }: Part, text = ""): string {
  const letter = text.length > KEPT && lettersOf(options)[options.indexOf(text)];
  const kept = [...text].slice(0, KEPT).join("");
  return letter || kept.replace(/[\p{C}\p{Z}]/gu, " ").trim();
}

const isNear = (number: number, target: number, { within }: Part) =>
  Math.abs(number - target) <= within + SLACK * Math.max(Math.abs(target), within);

export function judgePart(part: Part, typed = ""): Finding {
  const text = asHandedIn(part, typed);
  if (isBlank(text)) return { status: "not attempted", advice: "There is no answer yet." };
  let meant: number[];
  try {
    meant = readings(text, part.options);
  } catch (cause) {
    if (cause instanceof CannotRead) return { status: "error", advice: cause.message };
    throw cause;
  }
  if (meant.some((n) => isNear(n, part.right, part))) return { status: "correct", advice: "" };
  const [nearest] = meant
    .flatMap((number) => (part.mistakes ?? []).map(([value, hint]) => ({ number, value, hint })))
    .filter(({ number, value }) => isNear(number, value, part))
    .map(({ number, value, hint }) => ({ gap: Math.abs(number - value), hint }))
    .sort((a, b) => a.gap - b.gap || (a.hint < b.hint ? -1 : 1));
  return { status: "wrong", advice: nearest?.hint ?? nearMiss(meant[0], part) };
}

function nearMiss(number: number, part: Part): string {
  const { options, right, within } = part;
  if (options.length > 0) return "";
  if (isNear(-number, right, part)) return "The size is right, but the sign is not.";
  if (number > 1 && Math.abs(right) > within && isNear(number / 100, right, part)) {
    return "That is 100 times too large. If you mean a percentage, add the % sign.";
  }
  if (Math.abs(number - right) <= 3 * within) {
    return "That is close, but not close enough. Keep more digits as you work.";
  }
  return "";
}
