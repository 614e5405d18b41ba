// The fruit stall: three sounds, and a rule for each set of sounds that might mean "ripe".
import { argmin, sum } from "./arrays";

export type Melon = [sound: number, ripe: number];

export const SOUNDS = ["dull", "flat", "hollow"];
/** For each sound, the chance of meeting it in an unripe melon and in a ripe one. */
const CHANCES = [
  [0.24, 0.06],
  [0.16, 0.24],
  [0.03, 0.27],
];
/** In the order of the lesson's table. A tie goes to the first. */
export const MELON_RULES = [[], [0], [1], [2], [0, 1], [0, 2], [1, 2], [0, 1, 2]];

const mistakes = (table: number[][], rule: number[]) =>
  sum(table.map(([unripe, ripe], sound) => (rule.includes(sound) ? unripe : ripe)));

/** The melon that a uniform draw stands for. */
export function melonAt(uniform: number): Melon {
  const cells = CHANCES.flat();
  const cell = cells.findLastIndex((_, i) => sum(cells.slice(0, i)) <= uniform);
  return [Math.floor(cell / 2), cell % 2];
}

/** Both errors of every rule, and the place of the rule with the lowest training error. */
export function scoreRules(melons: Melon[]) {
  const counts = CHANCES.map(() => [0, 0]);
  for (const [sound, ripe] of melons) counts[sound][ripe]++;
  const eIn = MELON_RULES.map((rule) => mistakes(counts, rule) / melons.length);
  return { eIn, eOut: MELON_RULES.map((rule) => mistakes(CHANCES, rule)), chosen: argmin(eIn) };
}

/** Hoeffding's error bar for all the rules at once, at a risk of 5%. */
export const melonErrorBar = (n: number): number =>
  Math.sqrt(Math.log((2 * MELON_RULES.length) / 0.05) / (2 * n));
