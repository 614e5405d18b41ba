/** Whether a result is out of date. Python says what it rests on; here, texts are only compared. */
import type { Exercise } from "./course";

/** From each exercise to its editor's text, in course order. */
export type Texts = Record<string, string>;

export interface Basis {
  /** As in an `Outcome`. A mark of format 1 has neither. */
  uses?: string[];
  helpers?: string[];
  /** The fingerprint of the code that was checked. */
  of: string;
}

/** A short hash (FNV-1a) of an exercise's cases and of the answers that are chosen. */
function fingerprint(texts: Texts, { edition }: Exercise, choose: (name: string) => boolean) {
  const parts = Object.entries(texts).flatMap(([name, text]) => (choose(name) ? [text] : []));
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify([edition, parts]))) {
    hash = Math.imul(hash ^ byte, 0x01000193);
  }
  return (hash >>> 0).toString(16);
}

const hasWord = (text = "", word: string) =>
  text.includes(word) && text.split(/[^\p{L}\p{N}_]+/u).includes(word);

export function basisOf(uses: string[], helpers: string[], texts: Texts, exercise: Exercise) {
  // Any editor that comes to hold a helper's name may now be the one that lends it.
  const matters = (name: string) =>
    uses.includes(name) || helpers.some((helper) => hasWord(texts[name], helper));
  return { uses, helpers, of: fingerprint(texts, exercise, matters) };
}

export const stillHolds = ({ uses, helpers = [], of }: Basis, texts: Texts, exercise: Exercise) =>
  uses !== undefined && basisOf(uses, helpers, texts, exercise).of === of;

const MAX_CANDIDATES = 8;
/** Version 1 ran other top-level lines differently, so a mark that met one needs a new check. */
const OTHER_LINE = /^(?!def |import |from \S+ import [^*]|[A-Z_]+ = |[#\s)\]}]|$)/m;

/** Format 1 did not list the answers behind its fingerprint. Looks for those that give it. */
export function basisOfFormat1(of: string, texts: Texts, exercise: Exercise): Basis | undefined {
  const named = new Set([exercise.name]);
  for (const name of named) {
    for (const other in texts) if (hasWord(texts[name], other)) named.add(other);
  }
  let choices = [[exercise.name]];
  for (const other of [...named].slice(1, 1 + MAX_CANDIDATES)) {
    choices = choices.flatMap((uses) => [uses, [...uses, other]]);
  }
  const basis = choices.map((uses) => basisOf(uses, [], texts, exercise)).find((b) => b.of === of);
  return basis?.uses.some((name) => OTHER_LINE.test(texts[name] ?? "")) ? undefined : basis;
}
